import { setTimeout as sleep } from 'node:timers/promises';

/** `timesLower` and `timesHigher` are against the row's baseline. The others are in the row's unit. */
export type Target = { timesLower: number } | { timesHigher: number } | { atMost: number } | { atLeast: number };

/** One row of the report: Madang, against a baseline from the same run if there is one. */
export interface Result {
  work: string;
  unit: 'ms' | 's' | 'MiB' | 'kB' | 'words' | 'frames' | 'files';
  /** NaN if the measurement failed, as is `baseline`. */
  ours: number;
  baseline?: number;
  baselineName?: string;
  target?: Target;
}

/** What the command line asks of a group. */
export interface Options {
  peer: boolean;
  scale: number;
  /** Whether a row of this name is to be measured. */
  wants(work: string): boolean;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(samples: number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * fraction))] ?? NaN;
}

/** The medians of two measurements, taken in turns so that a busy machine slows both alike. */
export async function compare(rounds: number, ours: () => Promise<number>, baseline: () => Promise<number>) {
  const samples: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 === 0 ? ([0, 1] as const) : ([1, 0] as const))
      samples[side].push(await (side === 0 ? ours : baseline)());
  }
  return { ours: percentile(samples[0], 0.5), baseline: percentile(samples[1], 0.5) };
}

export const median = (samples: number[]): number => percentile(samples, 0.5);

export async function repeat<T>(rounds: number, measure: () => Promise<T>): Promise<T[]> {
  const samples: T[] = [];
  while (samples.length < rounds) samples.push(await measure());
  return samples;
}

export const medianOf = async (rounds: number, measure: () => Promise<number>) => median(await repeat(rounds, measure));

/** Asks again and again until the answer is yes. `what` completes "Gave up waiting for". */
export async function until(
  what: string,
  test: () => boolean | Promise<boolean>,
  { everyMs = 5, withinMs = 120_000 } = {},
) {
  for (const deadline = performance.now() + withinMs; !(await test()); await sleep(everyMs)) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}
