import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { COLUMN_ROLES, type LogOptions } from '../../../contract/automation/mining.ts';
import { type Conversation, casesOfCalls } from './call-times.ts';
import { asCsv, asXes } from './export.ts';
import type { Log, OwnCases } from './log.ts';
import { mine } from './mine.ts';
import { logOfCases } from './own-log.ts';
import { type LogFile, headerOf, readLog } from './read.ts';

export type Input = LogFile | OwnCases | { name: string; conversations: Conversation[] };

async function logOf(input: Input): Promise<Log> {
  if ('path' in input) return readLog(input);
  return logOfCases('cases' in input ? input : casesOfCalls(input.name, input.conversations));
}

/** All that is done with events. It runs apart from the server. */
export const WORK = {
  mine: async (input: Input) => mine(await logOf(input)),

  async export(input: Input, format: 'csv' | 'xes', to: string): Promise<void> {
    const log = await logOf(input);
    await pipeline(format === 'csv' ? asCsv(log) : asXes(log), createWriteStream(to, { mode: 0o600 }));
  },

  async columns(file: LogFile): Promise<{ names: string[]; chosen: LogOptions }> {
    const { names = [], places } = (await headerOf(file)) ?? {};
    const found = COLUMN_ROLES.map((role) => [role, names[places?.[role] ?? -1]]);
    return { names: names.filter(Boolean), chosen: { ...Object.fromEntries(found), dates: file.options.dates } };
  },
};
