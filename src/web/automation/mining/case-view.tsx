import { Link } from '@tanstack/react-router';
import { ArrowLeft } from 'lucide-react';
import type { RouteReply } from '../../../contract/api.ts';
import type { AttributeValue, CaseEvent } from '../../../contract/automation/mining-views.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { isInUtc, momentText, timeOrDash, valueText } from './figures.ts';
import { CELL_BUTTON, Pager, useOffset } from './lists.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

type Case = RouteReply<'GET /api/mining/case'>;

export function OpenBadge() {
  return <span className="rounded-sm bg-warn/10 px-1.5 text-xs font-normal text-warn">{t.open}</span>;
}

export function CaseView({ scope, caseKey }: TabProps & { caseKey: string }) {
  const { change, addFilter } = useAnalysis();
  const query = useAnswer('GET /api/mining/case', { ...scope, filter: undefined, key: caseKey, offset: useOffset() });
  const shown = query.data;
  return (
    <section aria-label={t.case} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <IconButton icon={ArrowLeft} label={t.allCases} onClick={() => change({ case: undefined })} />
        {shown && (
          <>
            <h2 className="min-w-0 truncate font-semibold">{t.caseNamed(shown)}</h2>
            {shown.isOpen && <OpenBadge />}
            <span className="flex-1" />
            <Button
              size="small"
              onClick={() => addFilter({ by: 'variant', values: [shown.variant] }, { q: undefined })}
            >
              {t.alike}
            </Button>
          </>
        )}
        {shown?.runId && (
          <Button size="small" asChild>
            <Link to="/runs/$runId" params={{ runId: shown.runId }}>
              {t.openRun}
            </Link>
          </Button>
        )}
      </div>
      <Loaded query={query}>{(data) => <Details source={scope.source} shown={data} />}</Loaded>
    </section>
  );
}

function Details({ source, shown }: { source: string; shown: Case }) {
  const { addFilter } = useAnalysis();
  const { start, duration, isOpen, events, attributes } = shown;
  const moment = (time: number | undefined) => (time === undefined ? '–' : momentText(time, source));
  const filterButton = ({ name, kind, value }: AttributeValue) => (
    <button
      type="button"
      title={filters.only}
      className={CELL_BUTTON}
      onClick={() =>
        addFilter(
          { by: 'attribute', name, ...(typeof value === 'string' ? { values: [value] } : { min: value, max: value }) },
          { q: undefined },
        )
      }
    >
      {valueText({ kind, value }, source)}
    </button>
  );
  const facts = [
    ...(start === undefined
      ? []
      : [
          [t.started, moment(start)],
          [t.duration, isOpen ? t.soFar({ time: timeOrDash(duration) }) : timeOrDash(duration)],
        ]),
    ...attributes.map((attribute) => [attribute.name, filterButton(attribute)]),
  ];
  const has = (field: keyof CaseEvent) => events.some((event) => event[field] !== undefined);
  const names = [...new Set(events.flatMap((event) => event.attributes.map(({ name }) => name)))];
  const titles = [
    mining.activity,
    start !== undefined && t.timeline,
    has('start') && t.started,
    has('end') && t.ended,
    has('resource') && t.resource,
    ...names,
  ];
  return (
    <>
      <dl className="flex flex-wrap gap-x-6 gap-y-2 text-[13px] empty:hidden">
        {facts.map(([name, value], index) => (
          <div key={index} className="min-w-0">
            <dt className="text-xs text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Table className="text-left" head={titles.map((title, index) => title && <th key={index}>{title}</th>)}>
        {events.map((event, index) => (
          <tr key={index}>
            <th className="max-w-64 truncate">
              {event.activity} {event.isUnfinished && <OpenBadge />}
            </th>
            {start !== undefined && (
              <td className="w-1/3 min-w-52">
                <Bar event={event} from={start} length={duration || 1} />
              </td>
            )}
            {has('start') && <td>{moment(event.start)}</td>}
            {has('end') && <td>{moment(event.end)}</td>}
            {has('resource') && <td className="max-w-48 truncate">{event.resource}</td>}
            {names.map((name) => {
              const attribute = event.attributes.find((each) => each.name === name);
              return <td key={name}>{attribute && filterButton(attribute)}</td>;
            })}
          </tr>
        ))}
      </Table>
      <Pager total={shown.steps} />
      {start !== undefined && (
        <p className="text-xs text-muted">
          {t.timelineText} {isInUtc(source) && t.inUtc}
        </p>
      )}
    </>
  );
}

/** A step's place in the time of its case. */
function Bar({ event, from, length }: { event: CaseEvent; from: number; length: number }) {
  const start = event.start ?? event.end ?? from;
  const { ready = start, end = start } = event;
  const share = (ms: number) => `${(Math.max(ms, 0) / length) * 100}%`;
  return (
    <span className="flex items-center gap-2">
      <span className="flex h-3 flex-1">
        <span style={{ width: share(ready - from) }} />
        <span className="bg-warn/40" style={{ width: share(start - ready) }} />
        <span className="min-w-0.5 bg-accent" style={{ width: share(end - start) }} />
      </span>
      <span className="w-16 text-right text-xs text-muted">{event.ready !== undefined && timeOrDash(end - ready)}</span>
    </span>
  );
}
