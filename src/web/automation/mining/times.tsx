import type { TimeKind } from '../../../contract/automation/lead-time.ts';
import type { Activity, Mined } from '../../../contract/automation/mining.ts';
import { duration, percent } from '../../i18n/format.ts';
import { t } from '../../i18n/mining.ts';
import { cn } from '../../ui/cn.ts';
import { Section } from '../../ui/page.tsx';
import { Table } from '../../ui/table.tsx';
import { numberText } from './figures.ts';

const COLORS: Record<TimeKind, string> = {
  human: 'bg-good/55',
  agent: 'bg-accent',
  rework: 'bg-danger',
  review: 'bg-warn',
  queue: 'bg-warn/40',
  idle: 'bg-muted/30',
};
const KINDS = Object.keys(COLORS) as TimeKind[];

export function TimeSplit({ mined }: { mined: Mined }) {
  const { split, firstPass, hasStartTimes } = mined;
  const cases = mined.cases - mined.open.cases || mined.cases;
  const whole = KINDS.reduce((sum, kind) => sum + split[kind], 0) || 1;
  const notes = [
    cases > 1 && t.perCase,
    hasStartTimes
      ? t.valueStream({ work: percent((split.human + split.agent) / whole), first: percent(firstPass) })
      : t.noStarts,
  ];
  return (
    <Section title={t.split}>
      <div className="flex h-5 gap-px overflow-hidden rounded-md">
        {KINDS.map(
          (kind) =>
            split[kind] > 0 && (
              <div key={kind} title={t[kind]} className={COLORS[kind]} style={{ flex: split[kind] / whole }} />
            ),
        )}
      </div>
      <ul className="grid grid-cols-2 gap-x-4 gap-y-1 text-[13px] sm:grid-cols-3 lg:grid-cols-6">
        {KINDS.map((kind) => (
          <li key={kind}>
            <span className={cn('mr-1.5 inline-block size-2.5 rounded-xs', COLORS[kind])} />
            {t[kind]}
            <span className="block pl-4 text-xs text-muted tabular-nums">
              {split[kind] > 0 ? `${duration(split[kind] / cases)} · ${percent(split[kind] / whole)}` : '–'}
            </span>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">{notes.filter(Boolean).join(' ')}</p>
    </Section>
  );
}

export function StepTable({ steps, hasTimes }: { steps: Activity[]; hasTimes: boolean }) {
  return (
    <Section title={t.steps}>
      <Table
        className="text-right [&_tr>:first-child]:text-left"
        head={[t.step, t.count, t.cases, ...(hasTimes ? [t.median, 'p80', t.waiting] : []), t.rework].map((title) => (
          <th key={title}>{title}</th>
        ))}
      >
        {steps.map(({ id, name, count, cases, redone, timed, time, waiting }) => (
          <tr key={id}>
            <th className="max-w-64 truncate">{name}</th>
            {[
              numberText(count),
              numberText(cases),
              ...(hasTimes
                ? [duration(time.median), duration(time.p80), percent(waiting)].map((cell) => (timed > 0 ? cell : '–'))
                : []),
              percent(redone / cases),
            ].map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
