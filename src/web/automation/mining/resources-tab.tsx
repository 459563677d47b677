import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Segments } from '../../ui/segments.tsx';
import { Table } from '../../ui/table.tsx';
import { numberText, timeOrDash } from './figures.ts';
import { CELL_BUTTON, Paged, SearchField, Share, useOffset } from './lists.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

const headOf = (titles: (string | false)[]) => titles.map((title) => title && <th key={title}>{title}</th>);

export function ResourcesTab(props: TabProps) {
  const { view, change } = useAnalysis();
  const list = view.list === 'handovers' ? 'handovers' : 'whoDoesWhat';
  return (
    <section aria-label={t.resources} className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <Segments
          label={t.resources}
          value={list}
          choices={(['whoDoesWhat', 'handovers'] as const).map((value) => ({ value, label: t[value] }))}
          onChange={(next) => change({ list: next === 'handovers' ? next : undefined, q: undefined })}
        />
        {list === 'whoDoesWhat' && <SearchField label={filters.search} />}
      </div>
      {list === 'handovers' ? <Handovers {...props} /> : <Resources {...props} />}
    </section>
  );
}

function Resources({ scope, mined: { timing, cases: allCases } }: TabProps) {
  const { view, addFilter } = useAnalysis();
  const query = useAnswer('GET /api/mining/resources', { ...scope, q: view.q, offset: useOffset() });
  const [hasTimes, hasWork] = [timing !== 'none', timing === 'both' || timing === 'starts'];
  const head = headOf([
    t.resource,
    mining.steps,
    mining.cases,
    hasTimes && (hasWork ? t.work : t.sinceBefore),
    hasWork && t.allWork,
    mining.activities,
  ]);
  return (
    <Paged query={query}>
      {(rows) => (
        <Table className="text-right [&_tr>:is(:first-child,:last-child)]:text-left" head={head}>
          {rows.map(({ name, count, cases, time, activities }) => (
            <tr key={name} className="align-top">
              <th>
                <button
                  type="button"
                  title={filters.only}
                  className={CELL_BUTTON}
                  onClick={() => addFilter({ by: 'resource', values: [name] })}
                >
                  {name}
                </button>
              </th>
              <td>{numberText(count)}</td>
              <td>
                <Share count={cases} of={allCases} />
              </td>
              {hasTimes && <td>{timeOrDash(time?.median)}</td>}
              {hasWork && <td>{timeOrDash(time?.total)}</td>}
              <td className="w-1/2 min-w-80">
                <ul className="flex flex-wrap gap-1 text-xs">
                  {activities.map((activity, index) => (
                    <li key={index} className="flex gap-1.5 rounded-sm bg-panel px-1.5 py-0.5">
                      <span className="max-w-48 truncate">{activity.name}</span>
                      <span className="text-muted">
                        {numberText(activity.count)}×
                        {activity.median !== undefined && ` · ${duration(activity.median)}`}
                      </span>
                    </li>
                  ))}
                </ul>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}

function Handovers({ scope, mined }: TabProps) {
  const { addFilter } = useAnalysis();
  const query = useAnswer('GET /api/mining/handovers', { ...scope, offset: useOffset() });
  const hasTimes = mined.timing !== 'none';
  return (
    <Paged query={query} empty={t.noHandovers}>
      {(rows) => (
        <Table
          className="text-right [&_tr>:first-child]:text-left"
          head={headOf([
            t.handover,
            mining.count,
            mining.cases,
            hasTimes && (mined.timing === 'both' ? t.wait : t.sinceBefore),
          ])}
        >
          {rows.map(({ from, to, count, cases, time }, index) => (
            <tr key={index}>
              <th>
                <button
                  type="button"
                  title={filters.only}
                  className={CELL_BUTTON}
                  onClick={() => addFilter({ by: 'handover', from, to })}
                >
                  {from} → {to}
                </button>
              </th>
              <td>{numberText(count)}</td>
              <td>
                <Share count={cases} of={mined.cases} />
              </td>
              {hasTimes && <td>{timeOrDash(time?.median)}</td>}
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
