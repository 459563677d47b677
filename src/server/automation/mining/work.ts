import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { View } from '../../../contract/automation/mining-filter.ts';
import { type Conversation, casesOfCalls } from './call-times.ts';
import { asCsv, asXes } from './export.ts';
import type { LogFile } from './file.ts';
import type { Log, OwnCases } from './log.ts';
import { mine } from './mine.ts';
import { logOfCases } from './own-log.ts';
import { QUESTIONS, type Question } from './questions.ts';
import { columnsOf, readLog } from './read.ts';
import { type Selection, selectorOf } from './selection.ts';

export type Input = LogFile | OwnCases | { name: string; conversations: Conversation[] };

async function logOf(input: Input): Promise<Log> {
  if ('path' in input) return readLog(input);
  return logOfCases('cases' in input ? input : casesOfCalls(input.name, input.conversations));
}

/** The log that was last asked about, so that the next question need not read it again. */
let kept: { key: string; select: ReturnType<typeof selectorOf> } | undefined;

async function selectionOf(input: Input, view: View): Promise<Selection> {
  if (!('path' in input)) return selectorOf(await logOf(input), false)(view);
  const { path, options } = input;
  const { ino, size, mtimeNs } = (await stat(path, { bigint: true }).catch(() => undefined)) ?? {};
  const key = JSON.stringify([path, options, `${ino} ${size} ${mtimeNs}`]);
  if (kept?.key !== key) {
    kept = undefined;
    kept = { key, select: selectorOf(await logOf(input), true) };
  }
  return kept.select(view);
}

/** All that is done with events. It runs apart from the server. */
export const WORK = {
  mine: async (input: Input, view: View = {}) => mine(await selectionOf(input, view)),

  ask: async (input: Input, view: View, question: Question, details: unknown[]): Promise<unknown> =>
    Reflect.apply(QUESTIONS[question], undefined, [await selectionOf(input, view), ...details]),

  async export(input: Input, format: 'csv' | 'xes', to: string, view: View = {}): Promise<void> {
    const { log, cases } = await selectionOf(input, view);
    await pipeline((format === 'csv' ? asCsv : asXes)(log, cases), createWriteStream(to, { mode: 0o600 }));
  },

  columns: columnsOf,
};
