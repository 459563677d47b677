import { FlowGraph } from '../../../../contract/automation/flow-graph.ts';
import type { Comparison, DeviationKind, Filter } from '../../../../contract/automation/mining-filter.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { CaseTable } from '../analysis/case-table.ts';
import { type Alignment, align } from './align.ts';
import { LEFT_OUT, type Matching, match } from './matching.ts';
import { problems } from './problems.ts';
import { States } from './states.ts';

/**
 * Steps of search for one variant, and for a whole log. They are counted and not timed, so that the answer is the same
 * on any machine. After that, a variant gets only enough for each event to be found if it simply fits.
 */
const EFFORT = { variant: 2_000_000, log: 60_000_000, lastResort: 50 };

/** A comparison with the steps that its model compiles to. */
export type Model = Omit<Comparison, 'model'> & { steps: Step[] };

export interface AlignedStep {
  name: string;
  deviation?: DeviationKind;
  /** The model expects it here, and the case does not have it here. */
  isMissing: boolean;
  /** The elements of the model that it stands for. */
  elements: string[];
}

export interface Verdict {
  cost: number;
  /** The cost if nothing matched. */
  worstCost: number;
  deviations: (AlignedStep & { deviation: DeviationKind })[];
}

/** Says how each case of one log goes against one model. Cases that went alike are aligned once. */
export class Judge {
  readonly matching: Matching;
  readonly #table: CaseTable;
  readonly #states: States;
  /** How many tasks the shortest way through the model has. */
  readonly #shortest: number | undefined;
  readonly #verdicts = new Map<number | string, Verdict | undefined>();
  /** The cases with a step that did not end, which does not count as done. */
  readonly #interrupted = new Set<number>();

  constructor(table: CaseTable, { steps, ...byHand }: Model) {
    const { log } = (this.#table = table);
    const counts = new Int32Array(log.activities.length);
    for (const activity of log.activityOf) (counts[activity] as number)++;
    const activities = log.activities.map((id, activity) => ({
      id,
      name: table.nameOf(activity),
      events: counts[activity] as number,
    }));
    this.matching = match(new FlowGraph(steps), activities, byHand);
    this.#states = new States(this.matching);
    const empty = align(this.#states, [], false, EFFORT.variant);
    if (empty === 'endless') throw problems.noWayToEnd();
    this.#shortest = empty === 'unknown' ? undefined : empty.cost;
    let ofCase = 0;
    for (const event of Int32Array.from(log.unfinished).toSorted()) {
      while ((log.firsts[ofCase + 1] as number) <= event) ofCase++;
      this.#interrupted.add(ofCase);
    }
  }

  /** Cases with the same key have the same verdict. */
  keyOf(ofCase: number, isOpen: boolean): number | string {
    if (this.#interrupted.has(ofCase)) return `${isOpen} ${this.#traceOf(ofCase).join()}`;
    return (this.#table.variants.of[ofCase] as number) * 2 + Number(isOpen);
  }

  /** Undefined if the search gave up. */
  verdictOf(ofCase: number, isOpen: boolean): Verdict | undefined {
    const key = this.keyOf(ofCase, isOpen);
    if (this.#verdicts.has(key)) return this.#verdicts.get(key);
    const trace = this.#traceOf(ofCase);
    const effort = this.#states.effort < EFFORT.log ? EFFORT.variant : (trace.length + 1) * EFFORT.lastResort;
    const found = this.#align(trace, isOpen, effort);
    const verdict = found && {
      cost: found.cost,
      worstCost: trace.length + (isOpen ? 0 : (this.#shortest ?? Number.NaN)),
      deviations: found.cost > 0 ? this.#inWords(trace, found).filter((step) => step.deviation) : [],
    };
    this.#verdicts.set(key, verdict as Verdict | undefined);
    return verdict as Verdict | undefined;
  }

  /** The whole alignment of a case whose verdict is known. */
  stepsOf(ofCase: number, isOpen: boolean): AlignedStep[] {
    const trace = this.#traceOf(ofCase);
    const found = this.#align(trace, isOpen, EFFORT.variant);
    return found ? this.#inWords(trace, found) : [];
  }

  #traceOf(ofCase: number): number[] {
    const [{ log }, { labelOf }] = [this.#table, this.matching];
    const first = log.firsts[ofCase] as number;
    return Array.from(this.#table.stepsOf(ofCase)).filter(
      (activity, place) => labelOf[activity] !== LEFT_OUT && !log.unfinished.has(first + place),
    );
  }

  /** An activity that no task stands for is extra wherever it comes, so the search is spared it. */
  #align(trace: number[], isOpen: boolean, effort: number): Alignment | undefined {
    const labels = trace.map((activity) => this.matching.labelOf[activity] as number);
    const places = [...labels.keys()].filter((place) => (labels[place] as number) >= 0);
    const found = align(
      this.#states,
      places.map((place) => labels[place] as number),
      isOpen,
      effort,
    );
    if (typeof found === 'string') return undefined;
    const pairings = [
      ...[...labels.keys()]
        .filter((place) => (labels[place] as number) < 0)
        .map((place) => ({ side: 'log' as const, place })),
      ...found.pairings.map((pairing) => ({ ...pairing, place: places[pairing.place] ?? trace.length })),
    ];
    return {
      cost: found.cost + trace.length - places.length,
      pairings: pairings.toSorted((a, b) => a.place - b.place),
    };
  }

  /** A task that is missing in one place and extra in another was done out of order. */
  #inWords(trace: number[], { pairings }: Alignment): AlignedStep[] {
    const { tasks, labelOf } = this.matching;
    const labels = pairings.map((each) =>
      each.side === 'log' ? (labelOf[trace[each.place] as number] as number) : each.move.label,
    );
    const counts = new Map(labels.map((label) => [label, { both: 0, log: 0, model: 0 }]));
    const countOf = (index: number) => counts.get(labels[index] as number) as Record<'both' | 'log' | 'model', number>;
    for (const [index, { side }] of pairings.entries()) countOf(index)[side]++;
    const told = new Map<string, number>();

    return pairings.map((pairing, index) => {
      const [{ side }, task, count] = [pairing, tasks[labels[index] as number], countOf(index)];
      const name = task?.name ?? this.#table.nameOf(trace[pairing.place] as number);
      const elements =
        pairing.side === 'log' ? (task?.elements ?? []).map(({ id }) => id) : [pairing.move.element?.id ?? ''];
      const key = `${side} ${labels[index]}`;
      const earlier = told.get(key) ?? 0;
      told.set(key, earlier + 1);
      const isMoved = earlier < Math.min(count.log, count.model);
      const surplus = task && count.both + earlier > 0 ? 'repeated' : 'extra';
      const deviation = side === 'both' ? undefined : isMoved ? 'order' : side === 'model' ? 'skipped' : surplus;
      return { name, deviation, isMissing: side === 'model', elements };
    });
  }
}

const judges = new WeakMap<CaseTable, { key: string; judge: Judge }[]>();
const KEPT_JUDGES = 3;

/** A filter that follows a comparison finds its alignments made. */
export function judgeOf(table: CaseTable, { steps, matches = {}, unrecorded = [] }: Model): Judge {
  const [key, kept] = [JSON.stringify([steps, matches, unrecorded]), judges.get(table) ?? []];
  const judge = kept.find((each) => each.key === key)?.judge ?? new Judge(table, { steps, matches, unrecorded });
  judges.set(table, [{ key, judge }, ...kept.filter((each) => each.key !== key)].slice(0, KEPT_JUDGES));
  return judge;
}

export function conformanceTest(
  table: CaseTable,
  isOpen: Uint8Array,
  filter: Extract<Filter, { by: 'conformance' }>,
  steps?: Step[],
) {
  if (!steps) throw problems.noModel();
  const { result, name } = filter;
  const judge = judgeOf(table, { ...filter, steps });
  return (ofCase: number): boolean => {
    const verdict = judge.verdictOf(ofCase, isOpen[ofCase] !== 0);
    if (!verdict || result === 'unknown') return !verdict && result === 'unknown';
    if (result === 'fits' || result === 'deviates') return (verdict.cost === 0) === (result === 'fits');
    return verdict.deviations.some((step) => step.deviation === result && (name === undefined || step.name === name));
  };
}
