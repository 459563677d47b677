import { Link } from '@tanstack/react-router';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { CASE_ORDERS } from '../../../contract/automation/mining-views.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Table } from '../../ui/table.tsx';
import { CaseView, OpenBadge } from './case-view.tsx';
import { isInUtc, momentText, numberText, timeOrDash, valueText } from './figures.ts';
import { CELL_BUTTON, Paged, SearchField, useOffset } from './lists.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

const SHOWN_ATTRIBUTES = 4;

export function CasesTab(props: TabProps) {
  const key = useAnalysis().view.case;
  return key === undefined ? <CaseList {...props} /> : <CaseView key={key} {...props} caseKey={key} />;
}

function CaseList({ scope, mined }: TabProps) {
  const { view, change } = useAnalysis();
  // In the address, a minus before the order turns it round.
  const isDescending = view.order?.startsWith('-') ?? false;
  const order = CASE_ORDERS.find((each) => each === view.order?.replace('-', '')) ?? 'start';
  const query = useAnswer('GET /api/mining/cases', {
    ...scope,
    q: view.q,
    order,
    descending: String(isDescending),
    offset: useOffset(),
  });
  const hasTimes = mined.timing !== 'none';
  const Arrow = isDescending ? ArrowDown : ArrowUp;
  const sortable = (by: typeof order, title: string) => (
    <th aria-sort={by === order ? (isDescending ? 'descending' : 'ascending') : undefined}>
      <button
        type="button"
        className="flex items-center gap-1 hover:text-ink"
        onClick={() =>
          change({ order: (by === order ? !isDescending : by === 'duration' || by === 'steps') ? `-${by}` : by })
        }
      >
        {title}
        {by === order && <Arrow className="size-3" />}
      </button>
    </th>
  );
  return (
    <section aria-label={mining.cases} className="flex flex-col gap-2">
      <SearchField label={t.findCase} />
      <Paged query={query}>
        {(rows) => {
          const names = [...new Set(rows.flatMap(({ attributes }) => attributes.map(({ name }) => name)))].slice(
            0,
            SHOWN_ATTRIBUTES,
          );
          const head = (
            <>
              {sortable('name', t.case)}
              {hasTimes && sortable('start', t.started)}
              {hasTimes && sortable('duration', t.duration)}
              {sortable('steps', mining.steps)}
              {[t.lastStep, ...names].map((name, index) => (
                <th key={index}>{name}</th>
              ))}
            </>
          );
          return (
            <Table className="text-left" head={head}>
              {rows.map(({ key, name, start, duration, steps, last, isOpen, attributes }) => (
                <tr key={key}>
                  <th>
                    <span className="flex items-center gap-2">
                      <Link to="/analysis" search={{ ...view, case: key, page: undefined }} className={CELL_BUTTON}>
                        {name}
                      </Link>
                      {isOpen && <OpenBadge />}
                    </span>
                  </th>
                  {start !== undefined && <td>{momentText(start, scope.source)}</td>}
                  {hasTimes && <td>{isOpen ? t.soFar({ time: timeOrDash(duration) }) : timeOrDash(duration)}</td>}
                  <td>{numberText(steps)}</td>
                  <td className="max-w-56 truncate">{last}</td>
                  {names.map((column) => {
                    const attribute = attributes.find((each) => each.name === column);
                    return (
                      <td key={column} className="max-w-48 truncate">
                        {attribute && valueText(attribute, scope.source)}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </Table>
          );
        }}
      </Paged>
      {hasTimes && isInUtc(scope.source) && <p className="text-xs text-muted">{t.inUtc}</p>}
    </section>
  );
}
