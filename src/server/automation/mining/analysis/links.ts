import { type Log, beginOf } from '../log.ts';

/** Of so many steps that run side by side, the oldest is no longer looked at. */
const SIDE_BY_SIDE = 100;
/** A step's overlaps are noted with so many before it. */
const NOTED_OVERLAPS = 20;

/** Pairs of events. Those of case `c` lie from `firsts[c]` up to, but without, `firsts[c + 1]`. */
export class Pairs {
  readonly firsts: Int32Array;
  from: Int32Array;
  to: Int32Array;
  size = 0;

  constructor(cases: number, room: number) {
    this.firsts = new Int32Array(cases + 1);
    this.from = new Int32Array(room + 1);
    this.to = new Int32Array(room + 1);
  }

  add(from: number, to: number): void {
    if (this.size === this.from.length) [this.from, this.to] = [doubled(this.from), doubled(this.to)];
    this.from[this.size] = from;
    this.to[this.size++] = to;
  }
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

/**
 * An event follows another if it began once that one had ended, and no third lies wholly between them. So where no
 * steps overlap, each follows the one before it. An overlap is a pair whose second began while the first went on.
 */
export function linksOf(log: Log): { links: Pairs; overlaps: Pairs } {
  const { firsts, unfinished } = log;
  // Nothing follows a step that has not ended.
  const ends = unfinished.size > 0 ? log.ends.slice() : log.ends;
  for (const event of unfinished) ends[event] = Infinity;
  const cases = firsts.length - 1;
  const [links, overlaps] = [new Pairs(cases, ends.length), new Pairs(cases, 0)];
  // The events that a later one may still follow, in the order in which they began.
  const front = new Int32Array(SIDE_BY_SIDE + 1);
  for (let ofCase = 0; ofCase < cases; ofCase++) {
    let size = 0;
    for (let event = firsts[ofCase] as number; event < (firsts[ofCase + 1] as number); event++) {
      const begin = beginOf(log, event);
      let lastEnded = size - 1;
      while (lastEnded >= 0 && (ends[front[lastEnded] as number] as number) > begin) lastEnded--;
      const hiddenUpTo = lastEnded > 0 ? beginOf(log, front[lastEnded] as number) : -Infinity;
      let kept = 0;
      for (let place = 0; place < size; place++) {
        const other = front[place] as number;
        if (place < lastEnded && (ends[other] as number) <= hiddenUpTo) continue;
        if ((ends[other] as number) <= begin) links.add(other, event);
        else if (size - place <= NOTED_OVERLAPS) overlaps.add(other, event);
        front[kept++] = other;
      }
      front[kept] = event;
      // The first stays, since all branches of a wide split follow it.
      if (kept === SIDE_BY_SIDE) front.copyWithin(1, 2);
      size = Math.min(kept + 1, SIDE_BY_SIDE);
    }
    links.firsts[ofCase + 1] = links.size;
    overlaps.firsts[ofCase + 1] = overlaps.size;
  }
  return { links, overlaps };
}

/** Gives the wait between two events, or NaN. A log that has only starts knows the time from one start to the next. */
export function timerOf(log: Log): (from: number, to: number) => number {
  const { timing, ends } = log;
  if (timing === 'none') return () => Number.NaN;
  if (timing === 'ends') return (from, to) => (ends[to] as number) - (ends[from] as number);
  if (timing === 'starts') return (from, to) => beginOf(log, to) - beginOf(log, from);
  return (from, to) => beginOf(log, to) - (ends[from] as number);
}
