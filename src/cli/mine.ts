import { resolve } from 'node:path';
import { LogOptions } from '../contract/automation/mining.ts';
import { loadMiner } from '../server/automation/mining/index.ts';
import { UserError, parseInput } from '../server/platform/errors.ts';
import { plain } from './terminal-text.ts';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;
const SHOWN_VARIANTS = 5;

function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= each) ?? ['s', 1000];
  return `${Number((ms / size).toFixed(1))} ${unit}`;
}

export async function mine([name, ...rest]: string[], flags: { json: boolean; export?: string }) {
  if (!name || rest.length > 0) throw new UserError(400, 'Usage: madang mine LOG');
  const [miner, file] = [await loadMiner(), { name, path: resolve(name), options: parseInput(LogOptions, flags) }];
  if (flags.export && resolve(flags.export) === file.path) throw new UserError(400, '--export must name another file.');
  const mined = await miner.mine(file);
  if (flags.export) await miner.export(file, /\.xes$/i.test(flags.export) ? 'xes' : 'csv', flags.export);
  if (flags.json) return console.log(JSON.stringify(mined));

  const { cases, events, activities, variants, leadTime, steps, topVariants } = mined;
  const row = (...cells: (string | number)[]) =>
    cells.map((cell, index) => (index < 4 ? String(cell).padStart(9) : `  ${cell}`)).join('');
  const lines = [
    `${cases} cases, ${events} events, ${activities} activities, ${variants} variants`,
    ...(leadTime ? [`Lead time: median ${duration(leadTime.median)}, p80 ${duration(leadTime.p80)}`] : []),
    '',
    row('count', 'median', 'p80', 'of time', 'activity'),
    ...steps.map((step) =>
      row(
        step.count,
        duration(step.time.median),
        duration(step.time.p80),
        `${Math.round(step.heat * 100)}%`,
        step.name,
      ),
    ),
    '',
    ...topVariants
      .slice(0, SHOWN_VARIANTS)
      .map((variant) => `${String(variant.cases).padStart(9)}  ${variant.steps.join(' → ')}`),
  ];
  console.log(lines.map(plain).join('\n'));
}
