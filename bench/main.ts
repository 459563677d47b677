import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { documents } from './documents.ts';
import { fanOut } from './fan-out.ts';
import { firstToken } from './first-token.ts';
import { folders } from './folders.ts';
import { largeRepository } from './large-repository.ts';
import { longAnswer } from './long-answer.ts';
import type { Options, Result } from './measure.ts';
import { mining } from './mining.ts';
import { officeScene } from './office-scene.ts';
import { eventToScreen } from './office.ts';
import { pdf } from './pdf.ts';
import { history } from './peer/history.ts';
import { installCloudCli } from './peer/install-cloudcli.ts';
import { hasOnlyLoopback, isolate } from './peer/isolation.ts';
import { processes } from './processes.ts';
import { recalculation } from './recalculation.ts';
import { hasFailed, holds, table } from './report.ts';
import { runs } from './runs.ts';
import { tenfold } from './scale.ts';
import { terminal } from './terminal.ts';
import { workers } from './workers.ts';
import { workspaces } from './workspaces.ts';

const BENCHMARKS: Record<string, (options: Options) => Promise<Result[]>> = {
  history,
  scale: tenfold,
  'first-token': firstToken,
  'fan-out': fanOut,
  'long-answer': longAnswer,
  office: async () => [...(await eventToScreen()), ...(await officeScene())],
  runs,
  workers,
  processes,
  workspaces,
  terminal,
  documents,
  recalculation,
  pdf,
  mining,
  folders,
  'large-repository': largeRepository,
};

const { values, positionals } = parseArgs({
  options: {
    json: { type: 'boolean' },
    peer: { type: 'boolean', default: false },
    scale: { type: 'string', default: '1' },
    only: { type: 'string' },
  },
  allowPositionals: true,
});

const options: Options = {
  peer: values.peer,
  scale: Number(values.scale),
  wants: (work) => work.toLowerCase().includes(values.only?.toLowerCase() ?? ''),
};
if (!(options.scale > 0 && Number.isFinite(options.scale))) throw new Error('--scale takes a positive number.');

// `scale` indexes gigabytes, `workers` needs Temporal and `processes` installs its peer, so they run only when they are named.
const usual = Object.keys(BENCHMARKS).filter((name) => !['scale', 'workers', 'processes'].includes(name));
// The others cannot skip single rows, so --only without a name would run them for nothing.
const unnamed = values.only === undefined ? usual : ['history'];
const groups = (positionals.length > 0 ? positionals : unnamed).map((name) => {
  const run = BENCHMARKS[name];
  if (!run) throw new Error(`There is no benchmark "${name}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  return { name, run };
});

if (options.peer) {
  const rerun = hasOnlyLoopback() ? undefined : isolate();
  installCloudCli();
  if (rerun) process.exit(await rerun());
}

if (!values.json) console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
const results: Result[] = [];
for (const { name, run } of groups) {
  console.error(`Measuring ${name}…`);
  const rows = (await run(options)).filter(({ work }) => options.wants(work));
  if (!values.json && rows.length > 0) console.log(`\n## ${name}\n\n${table(rows)}\n`);
  results.push(...rows);
}

if (results.length === 0) throw new Error(`No row's name contains "${values.only}".`);
if (values.json) console.log(JSON.stringify(results.map((result) => ({ ...result, holds: holds(result) }))));
if (results.some(hasFailed)) process.exitCode = 1;
