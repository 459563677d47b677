import { resolve } from 'node:path';
import type { Conformance } from '../contract/automation/conformance.ts';
import type { Choices } from '../contract/automation/mining-views.ts';
import type { Mined } from '../contract/automation/mining.ts';
import { loadMiner } from '../server/automation/mining/index.ts';
import { UserError } from '../server/platform/errors.ts';
import { type ModelFlags, conformanceLines, modelOf } from './mine-conformance.ts';
import { type FilterFlags, viewOf } from './mine-filters.ts';
import { optionsOf, readingLines, withFlags } from './mine-reading.ts';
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

function openCases({ open: { cases, midway, medianWithMidway, endings = [] } }: Mined): string {
  const reasons = [
    cases > midway && `${cases - midway} with a step that has not ended`,
    midway > 0 && `${midway} without an end activity (${endings.join(', ')})`,
  ];
  const median =
    medianWithMidway === undefined
      ? ''
      : ` If any activity ended a case, the median would be ${duration(medianWithMidway)}.`;
  return `Open cases, left out of the lead time: ${reasons.filter(Boolean).join(', and ')}.${median}`;
}

export async function mine(
  [name, ...rest]: string[],
  flags: FilterFlags & ModelFlags & { json: boolean; export?: string; 'start-clock'?: string },
) {
  if (!name || rest.length > 0) throw new UserError(400, 'Usage: madang mine LOG');
  const [miner, file] = [await loadMiner(), { name, path: resolve(name), options: optionsOf(flags) }];
  if (flags.export && resolve(flags.export) === file.path) throw new UserError(400, '--export must name another file.');
  const [view, model] = [viewOf(flags), await modelOf(flags)];
  const mined = await miner.mine(file, view).catch(withFlags);
  if (flags.export) await miner.export(file, /\.xes$/i.test(flags.export) ? 'xes' : 'csv', flags.export, view);
  const conformance = model && ((await miner.ask(file, view, 'conformance', [model])) as Conformance);
  if (flags.json) return console.log(JSON.stringify({ ...mined, conformance }));

  const { reading } = (await miner.ask(file, view, 'choices', [])) as Choices;
  const { cases, allCases, open, events, activities, variants, leadTime, steps, topVariants } = mined;
  const row = (...cells: (string | number)[]) =>
    cells.map((cell, index) => (index < 4 ? String(cell).padStart(9) : `  ${cell}`)).join('');
  const lines = [
    `${cases < allCases ? `${cases} of ${allCases}` : cases} cases, ${events} events, ${activities} activities, ${variants} variants`,
    ...(leadTime ? [`Lead time: median ${duration(leadTime.median)}, p80 ${duration(leadTime.p80)}`] : []),
    ...(open.cases > 0 ? [openCases(mined)] : []),
    ...(open.inDoubt > 0
      ? [`Counted as finished, though others go on from where they stop: ${open.inDoubt} (see --ending)`]
      : []),
    '',
    ...(reading ? readingLines(reading) : []),
    '',
    row('count', 'median', 'p80', 'of time', 'activity'),
    ...steps.map((step) =>
      row(
        step.count,
        ...[duration(step.time.median), duration(step.time.p80), `${Math.round(step.heat * 100)}%`].map((cell) =>
          step.timed > 0 ? cell : '–',
        ),
        step.name,
      ),
    ),
    '',
    ...topVariants
      .slice(0, SHOWN_VARIANTS)
      .map(
        (variant) =>
          `${String(variant.cases).padStart(9)}  ${variant.steps.map((step, place) => (place === 0 ? '' : variant.beside.includes(place) ? ' ‖ ' : ' → ') + step).join('')}`,
      ),
    ...(conformance ? conformanceLines(conformance, duration) : []),
  ];
  console.log(lines.map(plain).join('\n'));
}
