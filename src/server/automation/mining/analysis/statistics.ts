import type { Times } from '../../../../contract/automation/mining.ts';
import { timesOf } from '../../../platform/statistics.ts';

export { timesOf };

/** Lists of times that share one array, so that a million of them cost no more than their bytes. */
export class TimeLists {
  readonly #values: Float64Array;
  readonly #firsts: Int32Array;
  readonly #next: Int32Array;

  /** `room` says how many times each list gets at most. */
  constructor(room: Int32Array) {
    this.#firsts = new Int32Array(room.length);
    let size = 0;
    for (let list = 0; list < room.length; list++) {
      this.#firsts[list] = size;
      size += room[list] as number;
    }
    this.#next = this.#firsts.slice();
    this.#values = new Float64Array(size);
  }

  /** A time that is not known is NaN, and is left out. */
  add(list: number, time: number): void {
    if (!Number.isNaN(time)) this.#values[(this.#next[list] as number)++] = time;
  }

  valuesOf(list: number): Float64Array {
    return this.#values.subarray(this.#firsts[list], this.#next[list]);
  }

  timesOf(list: number): Times | undefined {
    return timesOf(this.valuesOf(list));
  }
}

export const most = <Item>(items: Iterable<Item>, countOf: (item: Item) => number, limit: number) =>
  [...items].toSorted((a, b) => countOf(b) - countOf(a)).slice(0, limit);

/** The places whose count is not 0, highest count first. Equal counts keep their order. */
export function ranked(counts: Int32Array): number[] {
  const byCount = new Map<number, number[]>();
  for (let place = 0; place < counts.length; place++) {
    const count = counts[place] as number;
    if (count > 0 && !byCount.get(count)?.push(place)) byCount.set(count, [place]);
  }
  return ([] as number[]).concat(...[...byCount].toSorted(([a], [b]) => b - a).map(([, places]) => places));
}

/** What `filter` gives, which is many times as slow on typed arrays. */
export function passing(numbers: Int32Array, passes: (number: number) => boolean): Int32Array {
  const kept = new Int32Array(numbers.length);
  let size = 0;
  for (let place = 0; place < numbers.length; place++)
    if (passes(numbers[place] as number)) kept[size++] = numbers[place] as number;
  return kept.subarray(0, size);
}

/** Of the values at these places. */
export function sumAt(values: Float64Array | Int32Array, places: Int32Array): number {
  let sum = 0;
  for (let place = 0; place < places.length; place++) sum += values[places[place] as number] as number;
  return sum;
}
