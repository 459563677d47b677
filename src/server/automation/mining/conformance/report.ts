import type { Conformance, Deviation } from '../../../../contract/automation/conformance.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { Selection } from '../analysis/selection.ts';
import { most, timesOf } from '../analysis/statistics.ts';
import { keyOfVariant } from '../analysis/variants.ts';
import { causeFinder } from './causes.ts';
import { type Judge, type Model, type Verdict, judgeOf } from './judge.ts';
import { UNMATCHED } from './matching.ts';

const SHOWN = { deviations: 50, variants: 10, steps: 100 };

/** Cases that went alike. */
interface Judged {
  cases: number[];
  isOpen: boolean;
  verdict: Verdict;
}

const casesIn = (groups: { cases: number[] }[]) => groups.flatMap(({ cases }) => cases);
const sumOf = (groups: Judged[], of: (verdict: Verdict) => number) =>
  groups.reduce((sum, { cases, verdict }) => sum + cases.length * of(verdict), 0);
const countOf = (groups: Judged[]) => sumOf(groups, () => 1);

function deviationsIn({ log, table }: Selection, { matching }: Judge, judged: Judged[]): Deviation[] {
  const found = new Map<string, Pick<Deviation, 'kind' | 'name'> & { elements: Set<string>; groups: Judged[] }>();
  for (const group of judged)
    for (const { deviation: kind, name, elements } of group.verdict.deviations) {
      const entry = found.get(`${kind} ${name}`) ?? { kind, name, elements: new Set(), groups: [] };
      found.set(`${kind} ${name}`, entry);
      for (const element of elements) entry.elements.add(element);
      if (entry.groups.at(-1) !== group) entry.groups.push(group);
    }
  if (found.size === 0) return [];

  const medianOf = (groups: Judged[]) => {
    const finished = log.timing === 'none' ? [] : casesIn(groups.filter(({ isOpen }) => !isOpen));
    return timesOf(Float64Array.from(finished, (ofCase) => table.leadTimes[ofCase] as number))?.median;
  };
  const [usual, causesOf] = [
    medianOf(judged.filter(({ verdict }) => verdict.cost === 0)),
    causeFinder(table, matching.labelOf, casesIn(judged)),
  ];
  const counted = [...found.values()].map((entry) => ({ ...entry, cases: countOf(entry.groups) }));
  return most(counted, ({ cases }) => cases, SHOWN.deviations).map(({ groups, elements, ...deviation }) => {
    const median = medianOf(groups);
    const extraTime = median === undefined || usual === undefined ? undefined : median - usual;
    return { ...deviation, elements: [...elements], extraTime, causes: causesOf(casesIn(groups)) };
  });
}

function namesIn({ table }: Selection, { matching: { labelOf, tasks, names } }: Judge) {
  const counts = new Int32Array(labelOf.length);
  for (const activity of table.log.activityOf) (counts[activity] as number)++;
  const unmatched = [...labelOf.keys()].filter((activity) => labelOf[activity] === UNMATCHED);
  return {
    unmatched: most(unmatched, (activity) => counts[activity] as number, LIMITS.shownActivities).map((activity) =>
      table.nameOf(activity),
    ),
    unmatchedCount: unmatched.length,
    unseen: tasks.filter(({ events, isUnrecorded }) => events === 0 && !isUnrecorded).map(({ name }) => name),
    tasks: names,
  };
}

/** How the chosen cases go against a model. */
export function conformanceOf(selection: Selection, model: Model): Conformance {
  const { table, cases, isOpen } = selection;
  const judge = judgeOf(table, model);
  const alike = Map.groupBy(cases, (ofCase) => judge.keyOf(ofCase, isOpen[ofCase] !== 0));
  // The commonest first, since the search may not last for all.
  const judged = most(alike.values(), ({ length }) => length, Infinity).flatMap((group): Judged[] => {
    const first = group[0] as number;
    const verdict = judge.verdictOf(first, isOpen[first] !== 0);
    return verdict ? [{ cases: group, isOpen: isOpen[first] !== 0, verdict }] : [];
  });
  const [fitting, deviating] = [
    judged.filter(({ verdict }) => verdict.cost === 0),
    judged.filter(({ verdict }) => verdict.cost > 0),
  ];
  const [cost, worstCost] = [sumOf(judged, (verdict) => verdict.cost), sumOf(judged, (verdict) => verdict.worstCost)];
  return {
    cases: cases.length,
    fitting: countOf(fitting),
    deviating: countOf(deviating),
    unknown: cases.length - countOf(judged),
    fittingSoFar: countOf(fitting.filter((group) => group.isOpen)),
    fitness: judged.length === 0 || Number.isNaN(worstCost) ? undefined : 1 - (cost && cost / worstCost),
    deviations: deviationsIn(selection, judge, judged),
    variants: deviating.slice(0, SHOWN.variants).map(({ cases: [first = 0], ...group }, index) => ({
      key: keyOfVariant(table.variants, table.variants.of[first] as number),
      cases: deviating[index]?.cases.length ?? 0,
      cost: group.verdict.cost,
      isOpen: group.isOpen,
      steps: judge
        .stepsOf(first, group.isOpen)
        .slice(0, SHOWN.steps)
        .map(({ name, deviation, isMissing }) => ({ name, deviation, isMissing })),
    })),
    ...namesIn(selection, judge),
  };
}
