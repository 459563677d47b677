import type { ReactNode } from 'react';
import type { Conformance } from '../../../contract/automation/conformance.ts';
import type { Comparison } from '../../../contract/automation/mining-filter.ts';
import { t } from '../../i18n/conformance.ts';
import { Choice } from '../../ui/choice.tsx';
import { cn } from '../../ui/cn.ts';
import { useAnalysis } from './use-analysis.ts';

/** No task has these for a name, since a name's line breaks become spaces. */
const [NO_TASK, LEFT_OUT] = ['\nnone', '\nout'];

/** The names on which the log and the diagram differ, and what to make of each. */
export function Matches({ report, comparison }: { report: Conformance; comparison: Comparison }) {
  const { change } = useAnalysis();
  const { matches = {}, unrecorded = [] } = comparison;
  const [byHand, open] = [new Map(Object.entries(matches)), report.unmatchedCount + report.unseen.length];
  const activities = [...new Set([...byHand.keys(), ...report.unmatched])].toSorted();
  const tasks = [...new Set([...unrecorded, ...report.unseen])].toSorted();
  if (activities.length + tasks.length === 0) return null;

  function matchTo(activity: string, task: string) {
    if (task === NO_TASK) byHand.delete(activity);
    else byHand.set(activity, task === LEFT_OUT ? '' : task);
    change({ byHand: { matches: Object.fromEntries(byHand), unrecorded } }, true);
  }
  function record(task: string, isRecorded: boolean) {
    const others = unrecorded.filter((each) => each !== task);
    change({ byHand: { matches, unrecorded: isRecorded ? others : [...others, task] } }, true);
  }
  const choices = [
    { value: NO_TASK, label: t.notInModel },
    { value: LEFT_OUT, label: t.leaveOut },
    ...[...new Set([...report.unseen, ...report.tasks])].map((name) => ({ value: name, label: name })),
  ];
  const states = [
    { value: 'recorded', label: t.expected },
    { value: 'unrecorded', label: t.unrecorded },
  ];
  return (
    <details
      className={cn('rounded-lg border px-3 py-2 text-[13px]', open > 0 ? 'border-warn/30 bg-warn/6' : 'bg-panel')}
    >
      <summary className="cursor-pointer wrap-anywhere">
        {open > 0
          ? t.unmatched({
              count: open,
              names: [...report.unmatched, ...report.unseen].slice(0, 5).join(', ') + (open > 5 ? ', …' : ''),
            })
          : t.matched}
      </summary>
      <div className="mt-2 grid gap-x-8 gap-y-3 md:grid-cols-2">
        <Names title={t.onlyInLog} names={activities}>
          {(name) => (
            <Choice
              label={name}
              value={byHand.has(name) ? byHand.get(name) || LEFT_OUT : NO_TASK}
              choices={choices}
              onChange={(task) => matchTo(name, task)}
            />
          )}
        </Names>
        <Names title={t.onlyInModel} names={tasks}>
          {(name) => (
            <Choice
              label={name}
              value={unrecorded.includes(name) ? 'unrecorded' : 'recorded'}
              choices={states}
              onChange={(state) => record(name, state === 'recorded')}
            />
          )}
        </Names>
      </div>
    </details>
  );
}

function Names({ title, names, children }: { title: string; names: string[]; children(name: string): ReactNode }) {
  if (names.length === 0) return null;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <h3 className="text-xs text-muted">{title}</h3>
      {names.map((name) => (
        <div key={name} className="flex items-center justify-between gap-2">
          <span className="min-w-0 flex-1 wrap-anywhere">{name}</span>
          {children(name)}
        </div>
      ))}
    </div>
  );
}
