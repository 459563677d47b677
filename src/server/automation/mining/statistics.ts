import type { Times } from '../../../contract/automation/mining.ts';

/** Moves the values below `pivot` to the front, and returns where the others begin. With no branch in it, it is twice as fast. */
function partition(values: Float64Array, low: number, high: number, pivot: number): number {
  let border = low;
  for (let index = low; index < high; index++) {
    const value = values[index] as number;
    values[index] = values[border] as number;
    values[border] = value;
    border += +(value < pivot);
  }
  return border;
}

/** The same for the values that equal `least`, where none is smaller. */
function gather(values: Float64Array, low: number, high: number, least: number): number {
  let border = low;
  for (let index = low; index < high; index++) {
    if (values[index] !== least) continue;
    values[index] = values[border] as number;
    values[border++] = least;
  }
  return border;
}

/** Moves the value of that rank to `rank`, with none greater before it and none smaller after it. */
function select(values: Float64Array, rank: number, low: number): void {
  for (let high = values.length; high - low > 1;) {
    const pivot = values[low + Math.floor(Math.random() * (high - low))] as number;
    const border = partition(values, low, high, pivot);
    if (rank < border) high = border;
    else low = border > low ? border : gather(values, low, high, pivot);
    if (rank < low) return;
  }
}

/** Between the two nearest values, as spreadsheets do it. The values before `low` are known to be the smallest. */
function quantile(values: Float64Array, share: number, low = 0): number {
  const place = (values.length - 1) * share;
  const rank = Math.floor(place);
  select(values, rank, low);
  const value = values[rank] as number;
  if (place === rank) return value;
  let next = Infinity;
  for (let index = rank + 1; index < values.length; index++)
    if ((values[index] as number) < next) next = values[index] as number;
  return value + (next - value) * (place - rank);
}

/** Undefined if there are no values. It reorders them. */
export function timesOf(values: Float64Array): Times | undefined {
  if (values.length === 0) return undefined;
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] as number;
  const median = quantile(values, 0.5);
  const p80 = Math.round(quantile(values, 0.8, (values.length - 1) >> 1));
  return { median, p80, mean: total / values.length, total };
}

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
