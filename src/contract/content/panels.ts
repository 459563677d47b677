import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import { type FormField, type FormValues, readForm, valueOf } from '../platform/forms.ts';
import { LIMITS } from '../platform/limits.ts';
import { RIGHTS } from '../platform/roles.ts';
import { FormInput, Ok, type RouteTable, count } from '../platform/route-spec.ts';
import { TableAnswers, TablePreview } from './tables.ts';

export const SUMMARIES = ['count', 'sum', 'average', 'min', 'max'] as const;

const Tile = z.object({
  label: z.string().trim().min(1).max(60),
  of: z.enum(SUMMARIES),
  field: z.string().optional().describe('A number field. A count needs none'),
  where: z.object({ field: z.string(), is: z.string() }).optional().describe('Only the rows with this value'),
});
export type Tile = z.infer<typeof Tile>;

/** All that a panel is. Nothing of it is code. */
export const PanelSpec = z.object({
  name: z.string().trim().min(1).max(80),
  fields: z
    .array(z.string().max(1000))
    .min(1)
    .max(LIMITS.panelFields)
    .describe(
      'Such as "Amount: number", "Kind: travel | meals", "Note: long text?". Types: text, long text, number, date, yes/no. "?" makes one optional',
    ),
  tiles: z.array(Tile).max(8).default([]),
});
export type PanelSpec = z.output<typeof PanelSpec>;

export const PanelChange = PanelSpec.extend({
  id: Id.optional().describe('To change one'),
  renames: z
    .record(z.string(), z.string())
    .optional()
    .describe('{old: new} for fields whose values go along to a new name. Otherwise a new name starts empty'),
});
export type PanelChange = z.output<typeof PanelChange>;

export const formOf = ({ fields }: Pick<PanelSpec, 'fields'>): FormField[] => readForm(fields.join('\n')).fields;

const NUMBER: FormField = { name: '', type: 'number', isOptional: true };

/** Rounded at each step, so that ten times 0.1 are 1. */
const exactSum = (numbers: number[]) =>
  numbers.reduce(
    (sum, number) => (Number.isInteger(sum + number) ? sum + number : Number((sum + number).toPrecision(15))),
    0,
  );

/** Null where no row has a number. Values that a changed field no longer takes are passed over. */
export function figureOf({ of, field = '', where }: Tile, form: FormField[], rows: FormValues[]): number | null {
  const filter = form.find(({ name }) => name === where?.field);
  const wanted = where && filter && valueOf(filter, where.is);
  const chosen = filter ? rows.filter((row) => valueOf(filter, row[filter.name] ?? '') === wanted) : rows;
  if (of === 'count') return chosen.length;
  const numbers = chosen
    .flatMap(({ [field]: value = '' }) => (typeof value === 'number' ? value : (valueOf(NUMBER, value) ?? [])))
    .map(Number);
  const sum = exactSum(numbers);
  if (numbers.length === 0) return of === 'sum' ? 0 : null;
  if (of === 'min' || of === 'max') return numbers.reduce((a, b) => Math[of](a, b));
  return of === 'sum' ? sum : sum / numbers.length;
}

export const Panel = PanelSpec.extend({
  id: Id,
  rows: z.number(),
  figures: z.array(z.number().nullable()) /** Yours. */,
  right: z.enum(RIGHTS).optional(),
});
export type Panel = z.output<typeof Panel>;

export const PanelRow = z.object({ id: z.int(), values: FormInput });
export type PanelRow = z.infer<typeof PanelRow>;

export const RowChanges = z.object({
  id: Id.describe("The panel's"),
  add: z.array(FormInput).default([]),
  update: z
    .array(
      PanelRow.extend({
        was: FormInput.optional().describe('What you saw. It is refused if someone has changed that'),
      }),
    )
    .default([])
    .describe('Only the fields that change. An empty text clears one'),
  remove: z.array(z.int()).default([]),
  restore: z.array(z.int()).default([]).describe('Rows that were removed'),
});
export type RowChanges = z.output<typeof RowChanges>;

const OfPanel = z.object({ id: Id });

const PanelImport = OfPanel.extend({
  name: z.string().min(1).max(255),
  columns: z
    .string()
    .max(20_000)
    .optional()
    .describe('A line for each field: the name of its column, or an empty line for none. By default the names match'),
  ...TableAnswers.shape,
});
export type PanelImport = z.output<typeof PanelImport>;

export const PANEL_ROUTES = {
  'GET /api/panels': { summary: 'List the panels, with the figures of their tiles', reply: z.array(Panel) },
  'POST /api/panel': {
    summary: 'Make a panel or, with `id`, change its description. Rows keep all their values',
    body: PanelChange,
    reply: Panel,
  },
  'POST /api/panel/remove': {
    summary: 'Remove a panel or, with `undo`, bring it back',
    body: OfPanel.extend({ undo: z.boolean().default(false) }),
    reply: Ok,
  },
  'GET /api/panel/rows': {
    summary: 'Read its rows, newest first',
    query: OfPanel.extend({
      q: z.string().max(200).default(''),
      limit: count(LIMITS.panelRows).default(100),
      offset: z.coerce.number<number>().int().min(0).default(0),
    }),
    reply: z.object({ rows: z.array(PanelRow), total: z.number() }),
  },
  'POST /api/panel/rows': {
    summary: 'Change rows, all or none',
    body: RowChanges,
    reply: z.object({ added: z.array(z.int()) }),
  },
  'POST /api/panel/import': {
    summary: 'Add the rows of a CSV or xlsx file, which is the body, all or none',
    query: PanelImport,
    reply: z.object({ added: z.array(z.int()), otherColumns: z.array(z.string()), preview: TablePreview }),
  },
  'POST /api/panel/import/preview': {
    summary: 'Say how that file would be read, and which column would fill each field',
    query: PanelImport,
    reply: z.object({ preview: TablePreview, columns: z.array(z.string()) }),
  },
  'GET /api/panel/export': { summary: 'Download its rows', query: OfPanel.extend({ format: z.enum(['csv', 'xlsx']) }) },
} as const satisfies RouteTable;
