import { z } from 'zod';
import { CSV_ENCODINGS } from './document-formats.ts';

/** Whether the day or the month comes first in a date such as 03/04/2026. */
export const DateOrder = z.enum(['dmy', 'mdy']);
export type DateOrder = z.infer<typeof DateOrder>;

export const COLUMN_KINDS = ['text', 'number', 'date', 'time', 'datetime', 'yes/no'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

/** What a person says where a file can be read in two ways. Its fields also work in a query. */
export const TableAnswers = z.object({
  encoding: z.enum(CSV_ENCODINGS).optional(),
  sheet: z.string().max(200).optional(),
  dates: DateOrder.optional().describe('Whether the day or the month comes first in 03/04/2026'),
  years: z.enum(['first', 'last']).optional().describe('Where the year stands in 26-01-05'),
  decimal: z.enum(['point', 'comma']).optional().describe('The decimal mark'),
  cross: z.enum(['yes', 'no']).optional().describe('What an X means'),
  keep: z
    .string()
    .max(2000)
    .regex(/^(\d+|total)(,(\d+|total))*$/)
    .optional()
    .describe('Rows to keep though they look like totals or remarks, such as 7,12. "total" keeps all totals'),
});
export type TableAnswers = z.infer<typeof TableAnswers>;

export const TableQuestion = z.object({
  /** The field of `TableAnswers` that settles it. */
  about: TableAnswers.keyof().exclude(['keep']),
  /** The first cell that raised it. */
  cell: z.object({ column: z.string(), line: z.number(), text: z.string() }).optional(),
  /** Each answer, with what it would make of that cell or file. */
  choices: z.array(z.object({ value: z.string(), gives: z.string() })),
});
export type TableQuestion = z.infer<typeof TableQuestion>;

/** Something that was left out or not taken literally, with how often and the first few examples. */
export const TableNote = z.object({
  what: z.enum(['sheet', 'title', 'heading', 'total', 'remark', 'kept', 'noEvents', 'none', 'zero', 'clock']),
  column: z.string().optional(),
  count: z.number(),
  examples: z.array(z.object({ line: z.number().optional(), text: z.string() })),
});
export type TableNote = z.infer<typeof TableNote>;

export const TableColumn = z.object({
  /** Unique: the heading, with a number if it is there twice, or the column's letter if it has none. */
  name: z.string(),
  heading: z.string(),
  kind: z.enum(COLUMN_KINDS),
  /** A currency, a measure or "%". */
  unit: z.string().optional(),
  isUsed: z.boolean(),
  /** Its first values, as the file has them and as they were read. Dates are in ISO 8601. */
  examples: z.array(z.object({ written: z.string(), read: z.union([z.string(), z.number(), z.boolean()]).optional() })),
});
export type TableColumn = z.infer<typeof TableColumn>;

/** How a file was read. It can be used once it has neither a question nor a fault. */
export const TablePreview = z.object({
  encoding: z.string().optional(),
  sheet: z.string().optional(),
  sheets: z.array(z.string()),
  columns: z.array(TableColumn),
  /** Absent if only the start of the file was read. */
  rows: z.number().optional(),
  notes: z.array(TableNote),
  question: TableQuestion.optional(),
  fault: z.string().optional(),
});
export type TablePreview = z.infer<typeof TablePreview>;
