import { LIMITS } from '../../../../contract/platform/limits.ts';
import { FOLLOWS, IS_AGAIN, IS_FOLLOWED, IS_REWORK } from './case-table.ts';
import { type Pairs, timerOf } from './links.ts';
import type { Selection } from './selection.ts';
import { TimeLists, ranked } from './statistics.ts';

/** Counts a case once for a slot, however often it comes there. */
export class CaseCounts {
  readonly counts: Int32Array;
  readonly #lastCases: Int32Array;

  constructor(slots: number) {
    this.counts = new Int32Array(slots);
    this.#lastCases = new Int32Array(slots).fill(-1);
  }

  /** Returns whether it was counted now. */
  add(slot: number, ofCase: number): boolean {
    if (this.#lastCases[slot] === ofCase) return false;
    this.#lastCases[slot] = ofCase;
    (this.counts[slot] as number)++;
    return true;
  }
}

function countActivities({ log: { firsts, activityOf, activities }, cases }: Selection): Int32Array {
  const counts = new Int32Array(activities.length);
  for (let place = 0; place < cases.length; place++) {
    const end = firsts[(cases[place] as number) + 1] as number;
    for (let event = firsts[cases[place] as number] as number; event < end; event++)
      (counts[activityOf[event] as number] as number)++;
  }
  return counts;
}

/** What the chosen cases say of each activity. All lists go by the activity's number. */
export class ActivityTally {
  readonly counts: Int32Array;
  /** In how many cases it is done, comes first, comes last, and is done again. */
  readonly cases: Int32Array;
  readonly starts: CaseCounts;
  readonly ends: CaseCounts;
  readonly redone: CaseCounts;
  /** In how many open cases it comes last. */
  readonly open: CaseCounts;
  /** The sum of its places among the different activities of each case. */
  readonly places: Float64Array;
  /** Of each case, all rounds together. */
  readonly times: TimeLists;
  /** Of each round. */
  readonly work: TimeLists;
  /** The commonest, which are all that is shown. */
  readonly shown: number[];
  readonly #selection: Selection;
  /** Of the case in hand: its activities, and their times so far. */
  readonly #seen: Int32Array;
  readonly #sums: Float64Array;

  constructor(selection: Selection) {
    const { log, cases } = (this.#selection = selection);
    const size = log.activities.length;
    this.counts = countActivities(selection);
    this.shown = ranked(this.counts).slice(0, LIMITS.shownActivities);
    [this.cases, this.#seen] = [new Int32Array(size), new Int32Array(size)];
    [this.starts, this.ends, this.redone] = [new CaseCounts(size), new CaseCounts(size), new CaseCounts(size)];
    this.open = new CaseCounts(size);
    [this.places, this.#sums] = [new Float64Array(size), new Float64Array(size)];
    this.times = new TimeLists(this.counts);
    this.work = new TimeLists(log.timing === 'ends' ? new Int32Array(size) : this.counts);
    for (let place = 0; place < cases.length; place++) this.#add(cases[place] as number);
  }

  #add(ofCase: number): void {
    const { firsts, activityOf, starts, timing } = this.#selection.log;
    const { marks, took, worked } = this.#selection.table;
    const seen = this.#seen;
    const sums = this.#sums;
    const knowsWork = timing !== 'ends';
    let different = 0;
    for (let event = firsts[ofCase] as number; event < (firsts[ofCase + 1] as number); event++) {
      const activity = activityOf[event] as number;
      const mark = marks[event] as number;
      const time = took[event] as number;
      if (!(mark & FOLLOWS)) this.starts.add(activity, ofCase);
      if (!(mark & IS_FOLLOWED) && this.ends.add(activity, ofCase) && this.#selection.isOpen[ofCase])
        this.open.add(activity, ofCase);
      if (knowsWork && !Number.isNaN(time + (starts[event] as number)))
        this.work.add(activity, worked[event] as number);
      if (mark & IS_AGAIN) {
        if (mark & IS_REWORK) this.redone.add(activity, ofCase);
        if (!Number.isNaN(time)) sums[activity] = (sums[activity] || 0) + time;
      } else {
        (this.cases[activity] as number)++;
        (this.places[activity] as number) += different;
        seen[different++] = activity;
        sums[activity] = time;
      }
    }
    for (let place = 0; place < different; place++)
      this.times.add(seen[place] as number, sums[seen[place] as number] as number);
  }
}

/** What they say of each pair of the `shown` activities. A pair's slot is `from * shown.length + to`, by their places there. */
export class EdgeTally {
  readonly counts: Int32Array;
  readonly cases: CaseCounts;
  readonly times: TimeLists;
  /** How often the second began before the first had ended. */
  readonly overlaps: Int32Array;
  /** By activity, its place among the shown, or -1. */
  readonly placeOf: Int32Array;

  constructor(selection: Selection, shown: number[]) {
    const { log, table } = selection;
    this.placeOf = new Int32Array(log.activities.length).fill(-1);
    for (const [place, activity] of shown.entries()) this.placeOf[activity] = place;
    const { counts, slots } = slotted(selection, table.links, this.placeOf, shown.length);
    this.counts = counts;
    this.overlaps = slotted(selection, table.overlaps, this.placeOf, shown.length).counts;
    this.cases = new CaseCounts(counts.length);
    this.times = new TimeLists(counts);
    timeLinks(selection, slots, this.cases, this.times);
  }
}

/** The slot of each pair of the chosen cases, or -1, and how many pairs each slot has. */
function slotted({ log: { activityOf }, cases }: Selection, pairs: Pairs, placeOf: Int32Array, size: number) {
  const { firsts, from: froms, to: tos } = pairs;
  const [counts, slots] = [new Int32Array(size * size), new Int32Array(pairs.size)];
  for (let place = 0; place < cases.length; place++) {
    const end = firsts[(cases[place] as number) + 1] as number;
    for (let pair = firsts[cases[place] as number] as number; pair < end; pair++) {
      const from = placeOf[activityOf[froms[pair] as number] as number] as number;
      const to = placeOf[activityOf[tos[pair] as number] as number] as number;
      if (from < 0 || to < 0) slots[pair] = -1;
      else (counts[(slots[pair] = from * size + to)] as number)++;
    }
  }
  return { counts, slots };
}

function timeLinks({ log, table, cases }: Selection, slots: Int32Array, inCases: CaseCounts, times: TimeLists): void {
  const { firsts, from, to } = table.links;
  const timeBetween = timerOf(log);
  for (let place = 0; place < cases.length; place++) {
    const ofCase = cases[place] as number;
    const end = firsts[ofCase + 1] as number;
    for (let link = firsts[ofCase] as number; link < end; link++) {
      const slot = slots[link] as number;
      if (slot < 0) continue;
      inCases.add(slot, ofCase);
      times.add(slot, timeBetween(from[link] as number, to[link] as number));
    }
  }
}
