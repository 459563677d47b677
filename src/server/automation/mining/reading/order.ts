/** A file is taken to run from the newest to the oldest if so many of its steps in time go back. */
const MOSTLY = 0.9;

export interface Order {
  /** The rows of case `c` are those from `rows[firsts[c]]` up to, but without, `rows[firsts[c + 1]]`. */
  firsts: Int32Array;
  rows: Int32Array;
}

/** Each case's rows in the order of the file. */
export function byCase(caseOf: Int32Array, cases: number): Order {
  const firsts = new Int32Array(cases + 1);
  for (let row = 0; row < caseOf.length; row++) (firsts[(caseOf[row] as number) + 1] as number)++;
  for (let number = 0; number < cases; number++) (firsts[number + 1] as number) += firsts[number] as number;
  const [next, rows] = [firsts.slice(), new Int32Array(caseOf.length)];
  for (let row = 0; row < caseOf.length; row++) rows[(next[caseOf[row] as number] as number)++] = row;
  return { firsts, rows };
}

export function isNewestFirst({ firsts, rows }: Order, times: Float64Array): boolean {
  let [forward, back] = [0, 0];
  for (let number = 0; number + 1 < firsts.length; number++)
    for (let place = (firsts[number] as number) + 1; place < (firsts[number + 1] as number); place++) {
      const step = (times[rows[place] as number] as number) - (times[rows[place - 1] as number] as number);
      if (step > 0) forward++;
      else if (step < 0) back++;
    }
  if (forward + back > 0) return back >= (forward + back) * MOSTLY;
  // Every case lies within one day, say, so only the file as a whole can tell.
  return times[0] !== times.at(-1) && times.every((time, row) => row === 0 || time <= (times[row - 1] as number));
}

/** Sorts each case's rows by when they began, and then by when they ended. Equal ones stay as they are. */
export function sortByTime({ firsts, rows }: Order, begins: Float64Array, ends: Float64Array): void {
  const compare = (a: number, b: number) =>
    (begins[a] as number) - (begins[b] as number) || (ends[a] as number) - (ends[b] as number) || 0;
  for (let number = 0; number + 1 < firsts.length; number++) {
    const end = firsts[number + 1] as number;
    let place = (firsts[number] as number) + 1;
    while (place < end && compare(rows[place - 1] as number, rows[place] as number) <= 0) place++;
    // oxlint-disable-next-line unicorn/no-array-sort -- in place, through the view
    if (place < end) rows.subarray(firsts[number], end).sort(compare);
  }
}

export function reverseCases({ firsts, rows }: Order): void {
  for (let number = 0; number + 1 < firsts.length; number++)
    // oxlint-disable-next-line unicorn/no-array-reverse -- in place, through the view
    rows.subarray(firsts[number], firsts[number + 1]).reverse();
}
