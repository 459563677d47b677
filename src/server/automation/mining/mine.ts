import type { Activity, Mined } from '../../../contract/automation/mining.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { flowsIn } from './flows.ts';
import type { Log } from './log.ts';
import { most, spreadOf } from './statistics.ts';
import { Tally, type Variant } from './tally.ts';

const SHOWN = { edges: 200, variants: 20, variantSteps: 100 };
const STUDIED_VARIANTS = 1000;
/** One activity waits for another if it comes after it in so many of the cases that have both. */
const ORDERED = 0.9;

function isAfter(
  variants: { firsts: Map<number, number>; cases: number }[],
  later: number,
  earlier: number,
  overlaps = 0,
): boolean {
  let [both, after] = [0, -overlaps];
  for (const { firsts, cases } of variants) {
    const [a, b] = [firsts.get(earlier), firsts.get(later)];
    if (a === undefined || b === undefined) continue;
    both += cases;
    after += a < b ? cases : 0;
  }
  return both > 0 && after >= both * ORDERED;
}

function stepsOf(log: Log, tally: Tally, variants: Variant[]): (Activity & { number: number })[] {
  const whole = tally.activities.reduce((sum, { total }) => sum + total, 0);
  const shown = most(tally.activities.entries(), ([, { count }]) => count, LIMITS.shownActivities)
    .filter(([, { count }]) => count > 0)
    .toSorted(([, a], [, b]) => a.places / a.times.length - b.places / b.times.length);
  const orders = variants.map(({ steps, leadTimes }) => ({
    firsts: new Map([...new Set(steps)].map((step, place) => [step, place])),
    cases: leadTimes.length,
  }));
  const idOf = (number: number) => log.activities[number] ?? '';
  return shown.map(([number, { count, starts, ends, redone, waited, total, times }], index) => {
    const {
      name = idOf(number),
      by = 'human',
      dependsOn,
    } = Object.hasOwn(log.steps, idOf(number)) ? (log.steps[idOf(number)] ?? {}) : {};
    const earlier = () =>
      shown
        .slice(0, index)
        .flatMap(([other]) =>
          isAfter(orders, number, other, tally.overlaps.get(other * tally.activities.length + number))
            ? idOf(other)
            : [],
        );
    const shares = { waiting: total && waited / total, heat: whole && total / whole };
    return {
      number,
      id: idOf(number),
      name,
      by,
      count,
      cases: times.length,
      starts,
      ends,
      redone,
      time: spreadOf(times),
      ...shares,
      dependsOn: dependsOn ?? earlier(),
    };
  });
}

export function mine(log: Log): Mined {
  const tally = new Tally(log);
  const variants = most(tally.variants.values(), ({ leadTimes }) => leadTimes.length, STUDIED_VARIANTS);
  const [steps, leadTime, size] = [stepsOf(log, tally, variants), spreadOf(tally.leadTimes), tally.activities.length];
  const shown = new Map(steps.map((step) => [step.number, step]));
  const nameOf = (number: number) => shown.get(number)?.name ?? log.activities[number] ?? '';
  const edges = [...tally.edges].flatMap(([key, times]) => {
    const [from, to] = [shown.get(Math.floor(key / size)), shown.get(key % size)];
    return from && to ? { from: from.id, to: to.id, times } : [];
  });
  return {
    cases: tally.leadTimes.length,
    events: log.recorded.reduce((sum, count) => sum + count, 0),
    activities: size,
    variants: tally.variants.size,
    medianLeadTimeSeconds: leadTime.median / 1000,
    leadTime,
    split: tally.split,
    hasStartTimes: log.starts.some((start) => !Number.isNaN(start)),
    firstPass: tally.firstPass && tally.firstPass / tally.leadTimes.length,
    steps: steps.map(({ number: _number, ...step }) => step),
    edges: most(edges, ({ times }) => times.length, SHOWN.edges).map(({ times, ...edge }) => ({
      ...edge,
      count: times.length,
      median: spreadOf(times).median,
    })),
    topVariants: variants.slice(0, SHOWN.variants).map((variant) => ({
      steps: variant.steps.slice(0, SHOWN.variantSteps).map(nameOf),
      cases: variant.leadTimes.length,
      median: spreadOf(variant.leadTimes).median,
    })),
    flows: flowsIn(
      variants.map((variant) => ({ steps: [...new Set(variant.steps)].map(nameOf), cases: variant.leadTimes.length })),
    ).slice(0, SHOWN.variants),
  };
}
