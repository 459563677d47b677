import { LogOptions, type ReadColumn, type Reading } from '../contract/automation/log-reading.ts';
import type { TableNote } from '../contract/content/tables.ts';
import { UserError, parseInput } from '../server/platform/errors.ts';

const USES: Record<ReadColumn['use'], string> = {
  case: 'Case',
  activity: 'Activity',
  start: 'Start',
  startClock: 'Start, time of day',
  time: 'Time, or end',
  clock: 'Time of day',
  duration: 'Duration',
  resource: 'Resource',
  lifecycle: 'Lifecycle',
  caseAttribute: 'Attributes of cases',
  eventAttribute: 'Attributes of events',
  leftOut: 'Left out',
};

const NOTES: Record<TableNote['what'], string> = {
  sheet: 'Other sheets left out',
  title: 'Rows above the table left out',
  heading: 'Repeated headings left out',
  total: 'Totals left out',
  remark: 'Rows of one cell left out',
  kept: 'Rows that you kept',
  noEvents: 'Cases without events left out',
  none: 'Read as empty',
  zero: 'Read as 0',
  clock: 'Times of day left out',
};

export const optionsOf = (flags: { 'start-clock'?: string }) =>
  parseInput(LogOptions, { ...flags, startClock: flags['start-clock'] });

/** A question about the file, with each answer as the flag that gives it. */
export function withFlags(error: unknown): never {
  if (!(error instanceof UserError) || error.problem !== 'tableQuestion') throw error;
  throw new UserError(error.status, error.message.replace(/\b(encoding|sheet|dates|years)=/g, '--$1 '));
}

const minuteOf = (time: number) => new Date(time).toJSON().slice(0, 16).replace('T', ' ');

export function readingLines({ columns, isNewestFirst, period, repeats, notes }: Reading): string[] {
  const uses = Object.entries(USES).flatMap(([use, label]) => {
    const own = columns.filter((column) => column.use === use);
    const names = own.map(({ name, kind = 'text' }) => (kind === 'text' ? name : `${name} (${kind})`));
    return names.length > 0 ? `${label}: ${names.join(', ')}` : [];
  });
  return [
    ...uses,
    period ? `Period: ${period.map(minuteOf).join(' to ')} UTC` : 'No times, so only the order of the rows counts',
    ...(isNewestFirst ? ['The newest rows come first'] : []),
    ...(repeats > 0 ? [`Events that repeat the one before at the same time, and count as rework: ${repeats}`] : []),
    ...notes.map(({ what, column, count, examples }) => {
      const some = examples.slice(0, 3).map(({ line, text }) => (line ? `row ${line} "${text}"` : `"${text}"`));
      return `${NOTES[what]}${column ? ` in ${column}` : ''} (${count}): ${some.join(', ')}`;
    }),
  ];
}
