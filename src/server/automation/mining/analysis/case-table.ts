import { type Span, TIME_KINDS, type TimeKind, splitTime, without } from '../../../../contract/automation/lead-time.ts';
import { type Log, beginOf } from '../log.ts';
import { type Pairs, linksOf } from './links.ts';
import { type Variants, variantsOf } from './variants.ts';

/** What an event is in its case: it follows another, another follows it, and its activity was done before. */
export const FOLLOWS = 1;
export const IS_FOLLOWED = 2;
export const IS_AGAIN = 4;
/** It was done before, and not as one of several rounds by design. */
export const IS_REWORK = 8;

const isWait = ({ kind }: Span) => kind === 'queue' || kind === 'review' || kind === 'idle';

/** All that no filter changes, worked out once for each case and event of a log. */
export class CaseTable {
  readonly log: Log;
  readonly size: number;
  readonly variants: Variants;
  readonly links: Pairs;
  readonly overlaps: Pairs;

  /** By case. */
  readonly begins: Float64Array;
  readonly leadTimes: Float64Array;
  readonly split: Record<TimeKind, Float64Array>;
  readonly hasRework: Int32Array;

  /** By event. */
  readonly marks: Uint8Array;
  /** From when it could begin to its end, or NaN where the log does not tell. */
  readonly took: Float64Array;
  /** The part of that which was work. */
  readonly worked: Float64Array;

  constructor(log: Log) {
    this.log = log;
    this.size = log.firsts.length - 1;
    this.variants = variantsOf(log);
    ({ links: this.links, overlaps: this.overlaps } = linksOf(log));
    const byCase = () => new Float64Array(this.size);
    [this.begins, this.leadTimes] = [byCase(), byCase()];
    this.split = Object.fromEntries(TIME_KINDS.map((kind) => [kind, byCase()])) as CaseTable['split'];
    this.hasRework = new Int32Array(this.size);
    this.marks = new Uint8Array(log.ends.length);
    [this.took, this.worked] = [new Float64Array(log.ends.length), new Float64Array(log.ends.length)];
    const lastCaseOf = new Int32Array(log.activities.length).fill(-1);
    for (let ofCase = 0; ofCase < this.size; ofCase++) {
      this.#mark(ofCase, lastCaseOf);
      if (log.timing !== 'none') this.#time(ofCase);
    }
    if (log.timing === 'none') for (const times of [this.took, this.leadTimes]) times.fill(Number.NaN);
    for (const event of log.unfinished) this.took[event] = Number.NaN;
  }

  /** The activities of a case, by their numbers and in their order. */
  stepsOf(ofCase: number): Int32Array {
    return this.log.activityOf.subarray(this.log.firsts[ofCase], this.log.firsts[ofCase + 1]);
  }

  /** An activity as people know it. */
  nameOf(activity: number): string {
    const { activities, steps } = this.log;
    const id = activities[activity] ?? '';
    return (Object.hasOwn(steps, id) && steps[id]?.name) || id;
  }

  #mark(ofCase: number, lastCaseOf: Int32Array): void {
    const { marks, links, log } = this;
    for (let link = links.firsts[ofCase] as number; link < (links.firsts[ofCase + 1] as number); link++) {
      (marks[links.from[link] as number] as number) |= IS_FOLLOWED;
      (marks[links.to[link] as number] as number) |= FOLLOWS;
    }
    for (let event = log.firsts[ofCase] as number; event < (log.firsts[ofCase + 1] as number); event++) {
      const activity = log.activityOf[event] as number;
      if (lastCaseOf[activity] === ofCase) {
        (marks[event] as number) |= IS_AGAIN;
        if (log.rounds?.has(event)) continue;
        (marks[event] as number) |= IS_REWORK;
        this.hasRework[ofCase] = 1;
      }
      lastCaseOf[activity] = ofCase;
    }
  }

  #time(ofCase: number): void {
    const { log, links, marks, took, worked } = this;
    const first = log.firsts[ofCase] as number;
    const last = (log.firsts[ofCase + 1] as number) - 1;
    const bounds = log.bounds.size > 0 ? log.bounds.get(ofCase) : undefined;
    const start = bounds ? bounds[0] : beginOf(log, first);
    let latest = start;
    let link = links.firsts[ofCase] as number;
    for (let event = first; event <= last; event++) {
      let ready = start;
      for (; link < links.size && links.to[link] === event; link++)
        ready = Math.max(ready, log.ends[links.from[link] as number] as number);
      const begin = beginOf(log, event);
      const end = log.ends[event] as number;
      took[event] = end - Math.min(ready, begin);
      if (begin < end) worked[event] = end - begin;
      latest = Math.max(latest, end);
    }
    const end = bounds ? Math.max(bounds[1], start) : latest;
    this.begins[ofCase] = start;
    this.leadTimes[ofCase] = end - start;

    const hasOverlaps = this.overlaps.firsts[ofCase] !== this.overlaps.firsts[ofCase + 1];
    if (bounds || hasOverlaps || log.spans.size > 0 || log.pauses.size > 0) this.#splitBySpans(ofCase, start, end);
    else this.#splitInSequence(ofCase);
    // Nothing says since when the first step was awaited, or until when the last went on.
    if (!bounds && Number.isNaN(log.starts[first]) && !log.spans.has(first)) took[first] = Number.NaN;
    if (log.timing === 'starts' && !((marks[last] as number) & IS_FOLLOWED)) took[last] = Number.NaN;
  }

  /** The same as `#splitBySpans` gives for one step after another, many times as fast. */
  #splitInSequence(ofCase: number): void {
    const { log, marks, took, worked, split } = this;
    let rework = 0;
    let human = 0;
    for (let event = log.firsts[ofCase] as number; event < (log.firsts[ofCase + 1] as number); event++) {
      if (!((marks[event] as number) & IS_AGAIN)) human += worked[event] as number;
      else rework += (Number.isNaN(log.starts[event]) ? took[event] : worked[event]) as number;
    }
    split.rework[ofCase] = rework;
    split.human[ofCase] = human;
    split.queue[ofCase] = (this.leadTimes[ofCase] as number) - rework - human;
  }

  #splitBySpans(ofCase: number, start: number, end: number): void {
    const { log, took, worked } = this;
    const all: Span[] = [];
    for (let event = log.firsts[ofCase] as number; event < (log.firsts[ofCase + 1] as number); event++) {
      const spans = log.spans.get(event) ?? this.#spansOf(event);
      took[event] = worked[event] = 0;
      for (const span of spans) {
        all.push(span);
        (took[event] as number) += span.to - span.from;
        if (!isWait(span) && !Number.isNaN(log.starts[event])) (worked[event] as number) += span.to - span.from;
      }
    }
    const split = splitTime(start, end, all);
    for (const kind of TIME_KINDS) this.split[kind][ofCase] = split[kind];
  }

  /** A step of an imported log queues from the last end before it. With no start, that is all that is known of it. */
  #spansOf(event: number): Span[] {
    const { log } = this;
    const [begin, end] = [beginOf(log, event), log.ends[event] as number];
    const isAgain = (this.marks[event] as number) & IS_AGAIN;
    const kind = isAgain && Number.isNaN(log.starts[event]) ? 'rework' : 'queue';
    const spans: Span[] = [{ kind, from: end - (this.took[event] as number), to: begin }];
    if (begin < end) spans.push({ kind: isAgain ? 'rework' : 'human', from: begin, to: end });
    const pauses = log.pauses.get(event);
    return pauses ? spans.flatMap((span) => without(span, pauses)) : spans;
  }
}
