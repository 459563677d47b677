import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, openAsBlob } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LAUNCHER, sandboxEnvironment, startMadang } from '../demo/sandbox.ts';
import { SHAPES, writeLog } from './generated-logs.ts';
import { type Options, type Result, median, repeat, timed } from './measure.ts';
import { RUST_READER, differences, installPm4py } from './peer/pm4py.ts';

const [FEW, MANY] = [20_000, 1_000_000];
const ROUNDS = 3;
/** A run of more than this is not repeated. */
const LONG_MS = 20_000;
const TIMES_FASTER = { csv: 4, xes: 8 };
const TELL_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
const MADANG = [process.execPath, '--import', TELL_PEAK, LAUNCHER, 'mine', '--json'];

/** A whole process, which prints its figures and, as its last error line, its peak memory. */
async function measure(command: string[], log: string, home: string) {
  const start = performance.now();
  // A process inherits the peak of the one that it was forked from, so a small shell comes between.
  const { stdout, stderr } = await promisify(execFile)('sh', ['-c', '"$@"; exit', 'sh', ...command, log], {
    env: { PATH: process.env.PATH, HOME: home },
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - start;
  return { ms, mib: Number(stderr.trim().split('\n').at(-1)) / 1024, figures: JSON.parse(stdout) };
}

/** The commands take turns, so that a busy machine slows them alike. */
async function medians(commands: string[][], log: string, home: string) {
  const runs = commands.map(() => [] as Awaited<ReturnType<typeof measure>>[]);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, own] of runs.entries())
      if (own.every(({ ms }) => ms < LONG_MS)) own.push(await measure(commands[index] ?? [], log, home));
  const [ours, ...theirs] = runs.map(([first]) => first?.figures);
  const [difference] = theirs.flatMap((figures) => differences(ours, figures));
  if (difference) throw new Error(`The results for ${log} differ. ${difference}`);
  return runs.map((own) => ({ ms: median(own.map(({ ms }) => ms)), mib: median(own.map(({ mib }) => mib)) }));
}

/** Through the server: from the upload to the first figures, and then filters that it has not seen. */
async function filtering(log: string, home: string): Promise<Result> {
  const server = await startMadang(sandboxEnvironment(home, 'http://127.0.0.1:1'));
  async function call(path: string, query: Record<string, string>, body?: Blob) {
    const init = { method: body ? 'POST' : 'GET', body, headers: { authorization: `Bearer ${server.token}` } };
    const response = await fetch(`${server.url}/api/mining${path}?${new URLSearchParams(query)}`, init);
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as { source: string; steps: { id: string; cases: number }[] };
  }
  try {
    const start = performance.now();
    const { source } = await call('/log', { name: 'log.csv' }, await openAsBlob(log));
    const { steps } = await call('', { source });
    const baseline = performance.now() - start;
    const commonest = steps.toSorted((a, b) => b.cases - a.cases);
    const filters = await repeat(7, () => {
      const filter = JSON.stringify([{ by: 'activity', rule: 'has', values: [commonest.shift()?.id] }]);
      return timed(() => call('', { source, filter }));
    });
    const against = { baseline, baselineName: 'its import', target: { timesLower: 10 } };
    return { work: 'Filter a million events', unit: 'ms', ours: median(filters), ...against };
  } finally {
    await server.stop();
  }
}

/** `madang mine` beside pm4py, as it is installed and with its fastest optional parts. */
export async function mining({ wants }: Options): Promise<Result[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'madang-bench-'));
  const commands = [MADANG, await installPm4py(), await installPm4py(RUST_READER)];
  const results: Result[] = [];
  for (const format of ['csv', 'xes'] as const) {
    const log = join(folder.path, `log.${format}`);
    // Each program compiles its code when it first runs.
    await writeLog(log, 'orders', 1000);
    for (const command of commands) await measure(command, log, folder.path);

    for (const [shape, events] of [['orders', FEW] as const, ...SHAPES.map((each) => [each, MANY] as const)]) {
      const work = `${events.toLocaleString('en')} events of ${shape}, ${format.toUpperCase()}`;
      if (!wants(work)) continue;
      await writeLog(log, shape, events);
      const [ours, ...peers] = await medians(commands, log, folder.path);
      for (const [index, peer] of peers.entries()) {
        const baselineName = index === 0 ? 'pm4py' : 'pm4py with r4pm';
        const aim = (timesLower: number) => (events === MANY && index === 0 ? { target: { timesLower } } : {});
        results.push(
          { work, unit: 'ms', ours: ours?.ms ?? NaN, baseline: peer.ms, baselineName, ...aim(TIMES_FASTER[format]) },
          {
            work: `${work}: peak memory`,
            unit: 'MiB',
            ours: ours?.mib ?? NaN,
            baseline: peer.mib,
            baselineName,
            ...aim(2),
          },
        );
      }
    }
  }
  if (!wants('Filter a million events')) return results;
  await writeLog(join(folder.path, 'log.csv'), 'orders', MANY);
  return [...results, await filtering(join(folder.path, 'log.csv'), folder.path)];
}
