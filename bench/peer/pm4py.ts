import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempDisposableSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Mined } from '../../src/contract/automation/mining.ts';
import { LIMITS } from '../../src/contract/platform/limits.ts';
import { CACHE } from '../history/cached.ts';

const run = promisify(execFile);
const PM4PY_VERSION = '2.7.23.11';
/** With these beside it, pm4py reads XES with a library written in Rust. */
export const RUST_READER = ['r4pm==0.6.2', 'polars', 'pyarrow'];

export interface Figures extends Pick<Mined, 'cases' | 'events' | 'variants'> {
  medianLeadTimeSeconds: number;
  steps: Record<string, { count: number; starts: number; ends: number }>;
  edges: { from: string; to: string; count: number; median: number }[];
  topVariants: { steps: string[]; cases: number }[];
}

/**
 * Installs pm4py outside the checkout, unless an earlier run has, and returns the command that prints a log's figures.
 * Its licence is the AGPL, so it is only ever run.
 */
export async function installPm4py(extras: string[] = []): Promise<string[]> {
  const packages = [`pm4py==${PM4PY_VERSION}`, ...extras];
  const folder = join(CACHE, packages.join('-').replaceAll('==', '-'));
  if (!existsSync(folder)) {
    console.error(`Installing ${packages.join(', ')} in ${folder}…`);
    // It gets its name only when it is whole, since two tests may install at once.
    mkdirSync(CACHE, { recursive: true });
    using part = mkdtempDisposableSync(`${folder}.`);
    const own = join(part.path, 'env');
    await run('python3', ['-m', 'venv', own]);
    // Python compiles the few modules that it loads when it first runs, which is much less work.
    const flags = ['--quiet', '--no-compile', '--only-binary', ':all:'];
    await run(join(own, 'bin', 'python'), ['-m', 'pip', 'install', ...flags, ...packages]);
    if (!existsSync(folder)) renameSync(own, folder);
  }
  return [join(folder, 'bin', 'python'), join(import.meta.dirname, 'pm4py-figures.py')];
}

/** What Madang says of a log that pm4py does not. Times may differ by the rounding of a millisecond. */
export function differences(ours: Mined, theirs: Figures): string[] {
  const found: string[] = [];
  function check(what: string, mine = Number.NaN, other = Number.NaN) {
    if (!(Math.abs(mine - other) < 0.51)) found.push(`${what}: ${mine}, and ${other} in pm4py`);
  }
  for (const count of ['cases', 'events', 'variants'] as const) check(count, ours[count], theirs[count]);
  check('activities', ours.activities, Object.keys(theirs.steps).length);
  check('median lead time', (ours.medianLeadTimeSeconds ?? Number.NaN) * 1000, theirs.medianLeadTimeSeconds * 1000);
  for (const step of ours.steps)
    for (const count of ['count', 'starts', 'ends'] as const)
      check(`${count} of ${step.id}`, step[count], theirs.steps[step.id]?.[count]);

  // Madang lists the commonest edges and variants, so the same places must have the same counts too.
  const shown = new Set(ours.steps.map(({ id }) => id));
  const edges = theirs.edges
    .filter(({ from, to }) => shown.has(from) && shown.has(to))
    .toSorted((a, b) => b.count - a.count);
  for (const [place, { from, to, count, median }] of ours.edges.entries()) {
    const same = edges.find((edge) => edge.from === from && edge.to === to);
    check(`count of ${from} → ${to}`, count, same?.count);
    check(`median of ${from} → ${to}`, median, same?.median);
    if (place < LIMITS.shownEdges) check(`count of edge ${place + 1}`, count, edges[place]?.count);
  }
  for (const [place, { steps, cases }] of ours.topVariants.entries()) {
    const same = theirs.topVariants.find((variant) => variant.steps.join() === steps.join());
    if (cases > 1) check(`cases of ${steps.join(' → ')}`, cases, same?.cases);
    check(`cases of variant ${place + 1}`, cases, theirs.topVariants[place]?.cases);
  }
  return found;
}
