import { execFile } from 'node:child_process';
import { createWriteStream, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { LAUNCHER } from '../demo/sandbox.ts';
import { type Result, timed } from './measure.ts';

const [FEW, MANY] = [250_000, 1_000_000];
const STEPS_PER_CASE = 10;
const TELL_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** Cases run into each other, as in a real log, and choose among three activities at each step. */
function* rows(events: number): Generator<string> {
  yield 'case,activity,timestamp,resource\n';
  for (let event = 0; event < events; event++) {
    const step = Math.floor(event / 1000) % STEPS_PER_CASE;
    const order = Math.floor(event / (1000 * STEPS_PER_CASE)) * 1000 + (event % 1000);
    const choice = Math.floor(order / 3 ** step) % 3;
    yield `order-${order},Step ${step}${'abc'[choice]},${new Date(1.7e12 + event * 30_000).toJSON()},Desk ${order % 40}\n`;
  }
}

/** `madang mine` on a CSV log, from its start to its end. */
export async function mining(): Promise<Result[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'madang-bench-'));
  async function measure(events: number) {
    const log = join(folder.path, 'log.csv');
    await pipeline(rows(events), createWriteStream(log));
    const env = { PATH: process.env.PATH, HOME: folder.path };
    let mib = NaN;
    const ms = await timed(async () => {
      const { stdout, stderr } = await promisify(execFile)(
        process.execPath,
        ['--import', TELL_PEAK, LAUNCHER, 'mine', log, '--json'],
        { env },
      );
      if (JSON.parse(stdout).events !== events) throw new Error('Not every event was mined.');
      mib = Number(stderr) / 1024;
    });
    return { ms, mib };
  }
  const [few, many] = [await measure(FEW), await measure(MANY)];
  const linear = { baselineName: '250,000 events', target: { timesHigher: MANY / FEW } };
  return [
    { work: 'Mine a million events', unit: 'ms', ours: many.ms, baseline: few.ms, ...linear },
    { work: 'Peak memory for that', unit: 'MiB', ours: many.mib, baseline: few.mib, ...linear },
  ];
}
