import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { View } from '../../../contract/automation/mining-filter.ts';
import { mine } from './analysis/mine.ts';
import { type Selection, selectorOf } from './analysis/selection.ts';
import { asCsv, asXes } from './export.ts';
import type { OwnCases } from './log.ts';
import type { Conversation } from './own-work/call-times.ts';
import { logOfCases } from './own-work/own-log.ts';
import { QUESTIONS, type Question } from './questions.ts';
import type { LogFile } from './reading/file.ts';
import { columnsOf, readLog } from './reading/read.ts';

export type Input = LogFile | OwnCases | { name: string; conversations: Conversation[] };

/** Beside the one that is being read, logs are kept up to this many events. Each counts as at least a tenth of that. */
const KEPT_EVENTS = 2_000_000;
/** The logs that were last asked about, the latest last, so that the next question need not read them again. */
const kept = new Map<string, { size: number; select: ReturnType<typeof selectorOf> }>();

async function readAndPrepare(file: LogFile) {
  let size = 0;
  for (const [key, other] of [...kept].toReversed()) if ((size += other.size) > KEPT_EVENTS) kept.delete(key);
  const log = await readLog(file);
  return { size: Math.max(log.ends.length, KEPT_EVENTS / 10), select: selectorOf(log, true) };
}

async function selectionOf(input: Input, view: View): Promise<Selection> {
  if (!('path' in input)) {
    // The readers of transcripts load only when they are needed.
    const cases =
      'cases' in input
        ? input
        : (await import('./own-work/call-times.ts')).casesOfCalls(input.name, input.conversations);
    return selectorOf(logOfCases(cases), false)(view);
  }
  const { path, options } = input;
  const { ino, size, mtimeNs } = (await stat(path, { bigint: true }).catch(() => undefined)) ?? {};
  const key = JSON.stringify([path, options, `${ino} ${size} ${mtimeNs}`]);
  const prepared = kept.get(key) ?? (await readAndPrepare(input));
  kept.delete(key);
  kept.set(key, prepared);
  return prepared.select(view);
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
