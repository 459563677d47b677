import { type Span, TIME_KINDS, noTime, splitTime, without } from '../../../contract/automation/lead-time.ts';
import { type Log, beginOf } from './log.ts';

export interface Variant {
  steps: number[];
  leadTimes: number[];
}

/** So many steps back are looked at. */
const SIDE_BY_SIDE = 20;

const newActivity = () => ({
  count: 0,
  starts: 0,
  ends: 0,
  redone: 0,
  waited: 0,
  total: 0,
  places: 0,
  times: [] as number[],
});

/** All that is counted in one pass over a log's cases. */
export class Tally {
  readonly leadTimes: number[] = [];
  readonly split = noTime();
  readonly activities: ReturnType<typeof newActivity>[];
  /** By `from * activities.length + to`, the time from the one's end to the other's. */
  readonly edges = new Map<number, number[]>();
  /** By the same key, how often the second began before the first had ended. */
  readonly overlaps = new Map<number, number>();
  readonly variants = new Map<string, Variant>();
  firstPass = 0;
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
    this.activities = log.activities.map(newActivity);
    const all = log.activityOf.map((_, event) => event);
    for (const number of log.caseNames.keys())
      this.#add(all.subarray(log.firsts[number], log.firsts[number + 1]), log.bounds.get(number));
  }

  #add(events: Int32Array, bounds: [number, number] | undefined): void {
    const log = this.#log;
    const steps = Array.from(events, (event) => log.activityOf[event] as number);
    const start = bounds?.[0] ?? beginOf(log, events[0] as number);
    const [spans, times] = [[] as Span[], new Map<number, number>()];
    let [latest, redone] = [start, new Set<number>()];

    for (const [index, event] of events.entries()) {
      const [step, end] = [steps[index] as number, log.ends[event] as number];
      const [activity, isAgain] = [this.activities[step] as Tally['activities'][number], times.has(step)];
      const hasNoStart = Number.isNaN(log.starts[event]);
      const ready = Math.max(start, this.#readyAt(events, index));
      const own =
        log.spans.get(event) ??
        spansOf(ready, beginOf(log, event), end, isAgain, hasNoStart).flatMap((span) =>
          log.pauses.has(event) ? without(span, log.pauses.get(event) ?? []) : span,
        );
      let took = 0;
      for (const span of own) {
        spans.push(span);
        took += span.to - span.from;
        if (hasNoStart || span.kind === 'queue' || span.kind === 'review' || span.kind === 'idle')
          activity.waited += span.to - span.from;
      }
      if (isAgain) redone.add(step);
      else activity.places += times.size;
      activity.count++;
      activity.total += took;
      times.set(step, (times.get(step) ?? 0) + took);
      if (index > 0)
        this.#follow(
          steps[index - 1] as number,
          step,
          Math.max(end - (log.ends[events[index - 1] as number] as number), 0),
        );
      latest = Math.max(latest, end);
    }

    const end = Math.max(bounds?.[1] ?? latest, start);
    const split = splitTime(start, end, spans);
    for (const kind of TIME_KINDS) this.split[kind] += split[kind];
    for (const [step, time] of times) {
      const activity = this.activities[step] as Tally['activities'][number];
      activity.times.push(time);
      activity.starts += Number(step === steps[0]);
      activity.ends += Number(step === steps.at(-1));
      activity.redone += Number(redone.has(step));
    }
    this.firstPass += Number(redone.size === 0);
    this.leadTimes.push(end - start);
    const key = steps.join();
    const variant = this.variants.get(key) ?? { steps, leadTimes: [] };
    this.variants.set(key, variant);
    variant.leadTimes.push(end - start);
  }

  /** The last end before it began. Those that had not ended ran beside it. */
  #readyAt(events: Int32Array, index: number): number {
    const { ends, activityOf } = this.#log;
    const event = events[index] as number;
    const begin = beginOf(this.#log, event);
    let ready = -Infinity;
    for (let place = Math.max(index - SIDE_BY_SIDE, 0); place < index; place++) {
      const other = events[place] as number;
      if ((ends[other] as number) <= begin) ready = Math.max(ready, ends[other] as number);
      else {
        const key = (activityOf[other] as number) * this.activities.length + (activityOf[event] as number);
        this.overlaps.set(key, (this.overlaps.get(key) ?? 0) + 1);
      }
    }
    return ready;
  }

  #follow(from: number, to: number, time: number): void {
    const key = from * this.activities.length + to;
    const times = this.edges.get(key);
    if (times) times.push(time);
    else this.edges.set(key, [time]);
  }
}

/** A step of an imported log queues from the last end before it. With no start, that is all that is known of it. */
function spansOf(ready: number, begin: number, end: number, isAgain: boolean, hasNoStart: boolean): Span[] {
  const wait: Span = { kind: isAgain && hasNoStart ? 'rework' : 'queue', from: Math.min(ready, begin), to: begin };
  return begin < end ? [wait, { kind: isAgain ? 'rework' : 'human', from: begin, to: end }] : [wait];
}
