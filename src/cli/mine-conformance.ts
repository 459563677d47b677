import { readFile } from 'node:fs/promises';
import type { Cause, Conformance } from '../contract/automation/conformance.ts';
import { modelOfFile } from '../server/automation/processes/index.ts';
import { UserError, messageOf } from '../server/platform/errors.ts';

export interface ModelFlags {
  model?: string;
  match?: string[];
  unrecorded?: string[];
}

const SHOWN_DEVIATIONS = 15;
const WORDS = { skipped: 'skipped', extra: 'extra', order: 'out of order', repeated: 'repeated' };

/** What `--model` and its flags say. */
export async function modelOf({ model, match = [], unrecorded }: ModelFlags) {
  if (model === undefined) {
    if (match.length > 0 || unrecorded) throw new UserError(400, '--match and --unrecorded need --model FILE.');
    return undefined;
  }
  const bytes = await readFile(model).catch((error: unknown) => {
    throw new UserError(400, `--model must name a BPMN file: ${messageOf(error)}`);
  });
  const pairs = match.map((text) => {
    const [, activity, task = ''] = /^(.+?)=(.*)$/s.exec(text) ?? [];
    if (!activity) throw new UserError(400, '--match must be ACTIVITY=TASK, or ACTIVITY= to leave it out.');
    return [activity, task.trim()] as const;
  });
  return { steps: (await modelOfFile(bytes)).steps, matches: Object.fromEntries(pairs), unrecorded };
}

const percent = (share: number) => `${Number((share * 100).toFixed(1))}%`;

function causeText({ attribute, kind, value, min, max = 0, share, otherShare }: Cause): string {
  const bound = kind === 'time' ? new Date(min ?? max).toJSON() : (min ?? max);
  const test = value === undefined ? `${min === undefined ? '<=' : '>='} ${bound}` : `= ${value}`;
  return `${percent(share)} where ${attribute} ${test}, else ${percent(otherShare)}`;
}

export function conformanceLines(report: Conformance, duration: (ms: number) => string): string[] {
  const { cases, fitting, fittingSoFar, unknown, fitness, unmatched, unseen, deviations } = report;
  const soFar = fittingSoFar > 0 ? `, ${fittingSoFar} of them open and only so far` : '';
  return [
    '',
    `${fitting} of ${cases} cases fit the model${soFar}. Fitness: ${fitness === undefined ? 'not known' : fitness.toFixed(4)}`,
    ...(unknown > 0 ? [`Not known for ${unknown} cases, because the model allows too many ways to try them all.`] : []),
    ...(unmatched.length > 0 ? [`Only in the log (see --match): ${unmatched.join(', ')}`] : []),
    ...(unseen.length > 0 ? [`Only in the model (see --unrecorded): ${unseen.join(', ')}`] : []),
    ...deviations.slice(0, SHOWN_DEVIATIONS).map(({ kind, name, extraTime, causes, ...deviation }) => {
      const time = extraTime ? `${duration(Math.abs(extraTime))} ${extraTime > 0 ? 'longer' : 'shorter'}` : [];
      const notes = [time, causes.map(causeText)].flat().join('; ');
      return `${String(deviation.cases).padStart(9)}  ${WORDS[kind]}: ${name}${notes && ` (${notes})`}`;
    }),
  ];
}
