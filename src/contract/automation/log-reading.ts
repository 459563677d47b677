import { z } from 'zod';
import { TableAnswers, TableNote, TablePreview } from '../content/tables.ts';

/** `clock` and `startClock` hold the time of day, where `time` and `start` hold only the date. */
export const COLUMN_ROLES = [
  'case',
  'activity',
  'time',
  'clock',
  'start',
  'startClock',
  'resource',
  'lifecycle',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** A column's name, or null for none. Where it is absent, the reader looks for a column. */
const Choice = z.string().nullable().optional();

/** What a log's reader cannot tell by itself. */
export const LogOptions = TableAnswers.omit({ decimal: true, cross: true }).extend({
  case: Choice,
  activity: Choice,
  time: Choice,
  clock: Choice,
  start: Choice,
  startClock: Choice,
  resource: Choice,
  lifecycle: Choice,
});
export type LogOptions = z.infer<typeof LogOptions>;

const ReadColumn = z.object({
  name: z.string(),
  /** What has no role is kept as an attribute, and is left out only if it holds nothing that a column can. */
  use: z.enum([...COLUMN_ROLES, 'duration', 'caseAttribute', 'eventAttribute', 'leftOut']),
  kind: z.enum(['text', 'number', 'time']).optional(),
});
export type ReadColumn = z.infer<typeof ReadColumn>;

/** How a file was read. */
export const Reading = z.object({
  columns: z.array(ReadColumn),
  isNewestFirst: z.boolean(),
  /** The first and the last time, by which a date that was read in the wrong order shows. */
  period: z.tuple([z.number(), z.number()]).optional(),
  /** The events that have the activity, the time and the resource of the one before. They count like any other. */
  repeats: z.number(),
  /** What holds no event, such as a title, and what was not taken literally. */
  notes: z.array(TableNote),
});
export type Reading = z.infer<typeof Reading>;

export const Columns = z.object({
  /** What can be chosen for a role. */
  names: z.array(z.string()),
  /** What was said, and that with what was recognised or is suggested. */
  given: LogOptions,
  chosen: LogOptions,
  preview: TablePreview,
  /** Absent while the file cannot be read in this way. */
  reading: Reading.optional(),
});
export type Columns = z.infer<typeof Columns>;
