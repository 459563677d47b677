import type { Activity, Mined } from '../../../../contract/automation/mining.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { flowsIn } from './flows.ts';
import { leadTimesOf } from './lead-times.ts';
import type { Selection } from './selection.ts';
import { ranked, sumAt } from './statistics.ts';
import { ActivityTally, EdgeTally } from './tally.ts';
import { VariantList } from './variant-list.ts';

const SHOWN_VARIANTS = 20;
const STUDIED_VARIANTS = 1000;
/** One activity waits for another if it comes after it in so many of the cases that have both. */
export const ORDERED = 0.9;

/** The commonest variants, each with its different activities in the order in which they first come. */
type Studied = { steps: number[]; cases: number }[];

/** Returns whether one of the shown activities waits for another, by their places among them. */
function orderIn(studied: Studied, { placeOf, overlaps }: EdgeTally, size: number) {
  const before = new Int32Array(size * size);
  for (const { steps, cases } of studied) {
    const places = steps.map((activity) => placeOf[activity] as number).filter((place) => place >= 0);
    for (let later = 1; later < places.length; later++)
      for (let earlier = 0; earlier < later; earlier++)
        (before[(places[earlier] as number) * size + (places[later] as number)] as number) += cases;
  }
  return (later: number, earlier: number) => {
    const slot = earlier * size + later;
    const both = (before[slot] as number) + (before[later * size + earlier] as number);
    return both > 0 && (before[slot] as number) - (overlaps[slot] as number) >= both * ORDERED;
  };
}

const sumOf = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0);

function stepsOf(
  { log }: Selection,
  tally: ActivityTally,
  shown: number[],
  waitsFor: ReturnType<typeof orderIn>,
): Activity[] {
  const times = shown.map((activity) => tally.times.timesOf(activity));
  const isShown = new Set(shown);
  let whole = times.reduce((sum, time) => sum + (time?.total ?? 0), 0);
  for (const activity of log.activities.keys())
    if (!isShown.has(activity)) whole += sumOf(tally.times.valuesOf(activity));
  const ids = shown.map((activity) => log.activities[activity] as string);
  return shown.map((activity, place) => {
    const id = ids[place] as string;
    const known = Object.hasOwn(log.steps, id) ? log.steps[id] : undefined;
    const time = times[place] ?? { median: 0, p80: 0, mean: 0, total: 0 };
    const work = tally.work.timesOf(activity);
    return {
      id,
      name: known?.name ?? id,
      by: known?.by ?? 'human',
      count: tally.counts[activity] as number,
      cases: tally.cases[activity] as number,
      starts: tally.starts.counts[activity] as number,
      ends: tally.ends.counts[activity] as number,
      redone: tally.redone.counts[activity] as number,
      open: tally.open.counts[activity] as number,
      timed: tally.times.valuesOf(activity).length,
      time,
      work,
      waiting: time.total && (time.total - (work?.total ?? 0)) / time.total,
      heat: whole && time.total / whole,
      dependsOn: known?.dependsOn ?? ids.filter((_, other) => other < place && waitsFor(place, other)),
    };
  });
}

/** The commonest. Each activity keeps its commonest way in and out, so that the map stays whole. */
function edgesOf({ counts, cases, times }: EdgeTally, steps: Activity[]): Mined['edges'] {
  const [left, entered] = [new Set<number>(), new Set<number>()];
  return ranked(counts).flatMap((slot, rank) => {
    const [from, to] = [Math.floor(slot / steps.length), slot % steps.length];
    if (rank >= LIMITS.shownEdges && left.has(from) && entered.has(to)) return [];
    if (from !== to) {
      left.add(from);
      entered.add(to);
    }
    const ends = { from: steps[from]?.id ?? '', to: steps[to]?.id ?? '' };
    return { ...ends, count: counts[slot] as number, cases: cases.counts[slot] as number, ...times.timesOf(slot) };
  });
}

export function mine(selection: Selection): Mined {
  const { log, table, cases, view } = selection;
  const tally = new ActivityTally(selection);
  const usualPlace = (activity: number) => (tally.places[activity] as number) / (tally.cases[activity] as number);
  const shown = tally.shown.toSorted((a, b) => usualPlace(a) - usualPlace(b));
  const [edges, variants] = [new EdgeTally(selection, shown), new VariantList(selection)];
  const studied: Studied = variants.order
    .slice(0, STUDIED_VARIANTS)
    .map((variant) => ({ steps: [...new Set(variants.stepsOf(variant))], cases: variants.counts[variant] as number }));
  const steps = stepsOf(selection, tally, shown, orderIn(studied, edges, shown.length));
  const named = () =>
    studied.map((variant) => ({ ...variant, steps: [...new Set(variant.steps.map((step) => table.nameOf(step)))] }));
  return {
    cases: cases.length,
    allCases: table.size,
    events: sumAt(log.recorded, cases),
    activities: tally.counts.filter(Boolean).length,
    variants: variants.order.length,
    timing: log.timing,
    attributes: [...log.caseAttributes, ...log.eventAttributes].map(({ name }) => name),
    hasStartTimes: log.timing === 'starts' || log.timing === 'both',
    ...leadTimesOf(selection),
    steps,
    edges: edgesOf(edges, steps),
    topVariants: variants.page(0, SHOWN_VARIANTS),
    // A flow is offered for a whole source.
    flows: view.filter?.length ? [] : flowsIn(named()).slice(0, SHOWN_VARIANTS),
  };
}
