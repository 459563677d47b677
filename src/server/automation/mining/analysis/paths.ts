import type { Path, Paths } from '../../../../contract/automation/improvement.ts';
import type { Times } from '../../../../contract/automation/mining.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { type Log, beginOf } from '../log.ts';
import { IS_REWORK } from './case-table.ts';
import { ORDERED } from './mine.ts';
import type { Selection } from './selection.ts';
import { most, timesOf } from './statistics.ts';
import { describe, waitAndWork } from './step-times.ts';

const SHOWN_PATHS = 10;
/** With fewer cases than `least`, a path's own order may be chance. More than `most` add nothing. */
const EVIDENCE = { least: 10, most: 2000 };
/** So many events back, a step looks for the one that it waited for. */
const LOOK_BACK = 100;

/** By activity, its first event in the case. */
function firstEventsOf({ firsts, activityOf }: Log, number: number): Map<number, number> {
  const found = new Map<number, number>();
  for (let event = firsts[number] as number; event < (firsts[number + 1] as number); event++)
    if (!found.has(activityOf[event] as number)) found.set(activityOf[event] as number, event);
  return found;
}

function sampleOf(log: Log, cases: ArrayLike<number>): Map<number, number>[] {
  const length = Math.min(cases.length, EVIDENCE.most);
  return Array.from({ length }, (_, index) =>
    firstEventsOf(log, cases[Math.floor((index * cases.length) / length)] as number),
  );
}

function comesBefore(log: Log, sample: Map<number, number>[], earlier: number, later: number): boolean {
  let [both, inOrder] = [0, 0];
  for (const events of sample) {
    const [a, b] = [events.get(earlier), events.get(later)];
    if (a === undefined || b === undefined) continue;
    both++;
    if (a < b && (log.ends[a] as number) <= beginOf(log, b)) inOrder++;
  }
  return inOrder >= both * ORDERED;
}

/** The path's activities in their usual order, each with all that it waits for and the nearest of those. */
function orderOf(log: Log, cases: number[], ofAll: Map<number, number>[]) {
  const sample = sampleOf(log, cases);
  const places = new Map<number, number>();
  for (const events of sample)
    for (const [place, activity] of [...events.keys()].entries())
      places.set(activity, (places.get(activity) ?? 0) + place);
  const order = new Map<number, { after: Set<number>; nearest: number[] }>();
  for (const [activity] of [...places].toSorted(([, a], [, b]) => a - b)) {
    const { beside } = describe(log, activity);
    const waitsFor = (other: number) =>
      !beside?.includes(log.activities[other] as string) &&
      comesBefore(log, sample, other, activity) &&
      (beside !== undefined || cases.length >= EVIDENCE.least || comesBefore(log, ofAll, other, activity));
    const own = { after: new Set<number>(), nearest: [] as number[] };
    for (const [other, { after }] of [...order].toReversed()) {
      if (own.after.has(other) || !waitsFor(other)) continue;
      own.nearest.push(other);
      own.after = own.after.union(after).add(other);
    }
    order.set(activity, own);
  }
  return order;
}

function pathOf({ log, table }: Selection, cases: number[], ofAll: Map<number, number>[]): Path {
  const order = orderOf(log, cases, ofAll);
  const areInSequence = (a: number, b: number) => a === b || order.get(a)?.after.has(b) || order.get(b)?.after.has(a);
  const newTimes = () => ({ all: new Float64Array(cases.length), once: new Float64Array(cases.length), waited: 0 });
  const times = new Map([...order.keys()].map((activity) => [activity, newTimes()]));

  for (const [place, number] of cases.entries()) {
    const [first, seen] = [log.firsts[number] as number, new Map<number, number>()];
    for (let event = first; event < (log.firsts[number + 1] as number); event++) {
      const [activity, begin] = [log.activityOf[event] as number, beginOf(log, event)];
      // A step beside it did not hold it up, so its wait counts from the end of those before both.
      let ready = table.begins[number] as number;
      for (let other = Math.max(first, event - LOOK_BACK); other < event; other++)
        if (areInSequence(activity, log.activityOf[other] as number))
          ready = Math.max(ready, Math.min(log.ends[other] as number, begin));
      const [{ wait, work }, own] = [
        waitAndWork(log, event, ready),
        times.get(activity) as ReturnType<typeof newTimes>,
      ];
      // Rounds that run side by side count once.
      const [end, endBefore = -Infinity] = [log.ends[event] as number, seen.get(activity)];
      const took = Math.min(wait + work, Math.max(end - endBefore, 0));
      (own.all[place] as number) += took;
      own.waited += took && (took * wait) / (wait + work);
      if (!((table.marks[event] as number) & IS_REWORK)) (own.once[place] as number) += took;
      seen.set(activity, Math.max(end, endBefore));
    }
  }

  return {
    cases: cases.length,
    leadTime: timesOf(Float64Array.from(cases, (number) => table.leadTimes[number] as number)) as Times,
    steps: [...times].map(([activity, { all, once, waited }]) => {
      const { id, name, by } = describe(log, activity);
      const time = timesOf(all) as Times;
      return {
        id,
        name,
        by,
        dependsOn: (order.get(activity)?.nearest ?? []).map((other) => log.activities[other] as string),
        time,
        firstRound: timesOf(once) as Times,
        waiting: waited && waited / time.total,
      };
    }),
  };
}

/**
 * The commonest paths of the finished cases or, while there are none, of the open ones. Cases are on one path if they did the same activities, in any order and
 * any number of times. So no path has branches that exclude each other, and steps in parallel do not split it.
 */
export function pathsIn(selection: Selection): Paths {
  const { log, isOpen } = selection;
  const finished = selection.cases.filter((number) => !isOpen[number]);
  const cases = finished.length > 0 ? finished : selection.cases;
  const groups = Map.groupBy(cases, (number) => Int32Array.from(firstEventsOf(log, number).keys()).toSorted().join());
  const drawable = [...groups].filter(([key]) => key.split(',').length <= LIMITS.processElements);
  const ofAll = sampleOf(log, cases);
  return {
    cases: cases.length,
    paths: most(drawable, ([, group]) => group.length, SHOWN_PATHS).map(([, group]) => pathOf(selection, group, ofAll)),
  };
}
