import { CONSTRAINT } from '../../../../contract/automation/constraints.ts';
import type { StepLoad } from '../../../../contract/automation/improvement.ts';
import { DAY_MS, LIMITS } from '../../../../contract/platform/limits.ts';
import type { Selection } from './selection.ts';
import { most } from './statistics.ts';
import { describe } from './step-times.ts';

/** The time for which anyone worked on these events, and how many did at once. One person's work overlaps only once. */
function busyWith({ log, table }: Selection, events: number[], isByPeople: boolean) {
  const beginOf = (event: number) => (log.ends[event] as number) - (table.worked[event] as number);
  const [begins, ends, busyUntil] = [[] as number[], [] as number[], new Map<number, number>()];
  for (const event of events.toSorted((a, b) => beginOf(a) - beginOf(b))) {
    const person = isByPeople ? (log.resource?.codes[event] ?? -1) : -1;
    const [begin, end] = [Math.max(beginOf(event), busyUntil.get(person) ?? -Infinity), log.ends[event] as number];
    if (begin >= end) continue;
    begins.push(begin);
    ends.push(end);
    if (person >= 0) busyUntil.set(person, end);
  }
  const [opening, closing] = [Float64Array.from(begins).toSorted(), Float64Array.from(ends).toSorted()];
  let [time, atOnce, ended] = [0, 0, 0];
  for (const [begun, begin] of opening.entries()) {
    while ((closing[ended] as number) <= begin) ended++;
    atOnce = Math.max(atOnce, begun + 1 - ended);
    time += (closing[begun] as number) - begin;
  }
  return { time, atOnce };
}

/** A timer or a message is awaited too, but more hands would not shorten that. */
function queuedFor({ log, table }: Selection, event: number): number {
  const spans = log.spans.get(event)?.filter(({ kind }) => kind === 'queue' || kind === 'review');
  if (spans) return spans.reduce((sum, { from, to }) => sum + to - from, 0);
  return (table.took[event] as number) - (table.worked[event] as number) || 0;
}

/** How strained each step is. Its capacity is what it would do if as many as ever worked on it at once never paused. */
export function loadsOf(selection: Selection): StepLoad[] {
  const { log, table, cases, isOpen } = selection;
  if (log.timing !== 'both') return [];
  const steps = log.activities.map(() => ({ arrived: 0, done: [] as number[], cases: 0, lastCase: -1, queued: 0 }));
  let [from, to, leadTimes] = [Infinity, -Infinity, 0];
  for (const ofCase of cases) {
    const [begin, leadTime] = [table.begins[ofCase] as number, table.leadTimes[ofCase] as number];
    [from, to] = [Math.min(from, begin), Math.max(to, begin + leadTime)];
    if (!isOpen[ofCase]) leadTimes += leadTime;
    let queuedUntil = -Infinity;
    for (let event = log.firsts[ofCase] as number; event < (log.firsts[ofCase + 1] as number); event++) {
      const step = steps[log.activityOf[event] as number] as (typeof steps)[number];
      step.arrived++;
      if (log.unfinished.has(event)) continue;
      step.done.push(event);
      if (step.lastCase !== ofCase) step.cases++;
      step.lastCase = ofCase;
      // Rounds that wait side by side hold the case up only once.
      const end = (log.ends[event] as number) - (table.worked[event] as number);
      const since = log.rounds?.has(event) ? Math.max(end - queuedUntil, 0) : Infinity;
      if (!isOpen[ofCase]) step.queued += Math.min(queuedFor(selection, event), since);
      queuedUntil = log.rounds?.has(event) ? Math.max(queuedUntil, end) : end;
    }
  }

  const known = [...steps.entries()].filter(([, step]) => step.cases >= CONSTRAINT.cases && from < to);
  const loads = most(known, ([, { arrived }]) => arrived, LIMITS.shownActivities).map(([activity, step]): StepLoad => {
    const { id, name, by } = describe(log, activity);
    const { time, atOnce } = busyWith(selection, step.done, by === 'human');
    const arrivals = (step.arrived / (to - from)) * DAY_MS;
    const capacity = time > 0 ? ((step.done.length * atOnce) / time) * DAY_MS : undefined;
    const [load, waiting] = [capacity && arrivals / capacity, leadTimes && step.queued / leadTimes];
    const isConstraint = (load ?? 0) >= CONSTRAINT.load || waiting >= CONSTRAINT.waiting;
    return { id, name, arrivals, capacity, load, waiting, isConstraint };
  });
  return most(
    loads,
    ({ load = 0, waiting }) => Math.max(load / CONSTRAINT.load, waiting / CONSTRAINT.waiting),
    Infinity,
  );
}
