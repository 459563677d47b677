import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import { TimeZone } from '../conversations/usage.ts';
import type { FormField } from '../platform/forms.ts';
import { LANGUAGES } from '../platform/languages.ts';
import { FormInput, type RouteTable, count } from '../platform/route-spec.ts';
import { Forecast } from './forecast.ts';
import { Run } from './runs.ts';

/** A column for what a form was given. The key of a start form's field is its name; a step's is "STEP_ID:NAME". */
const FieldColumn = z.object({
  key: z.string(),
  label: z.string(),
  type: z.custom<FormField['type']>().meta({ type: 'string' }),
});
export type FieldColumn = z.infer<typeof FieldColumn>;

/** An `overdue` one is still running, and a `rejected` one is complete with a refusal as the last word. */
const State = z.enum([...Run.shape.status.options, 'overdue', 'rejected', 'stopped']);

export const InstanceRow = Run.pick({ id: true, status: true, startedBy: true, createdAt: true, endedAt: true }).extend(
  {
    /** Whether the caller may open it. If not, it has no `values`. */
    isVisible: z.boolean(),
    /** The steps at which it stands or, once it has ended, the last that it reached. */
    steps: z.array(z.string()),
    /** The people that it waits for, and the earliest time by which one of them should answer. */
    waitsFor: z.array(z.string()),
    dueAt: z.number().optional(),
    state: State,
    /** Of a running one, once enough have finished. */
    forecast: Forecast.optional(),
    /** By the key of their column. A step that was done again has its latest answer. */
    values: FormInput,
  },
);
export type InstanceRow = z.infer<typeof InstanceRow>;

const Time = z.coerce.number<number>().int().min(0);
const Bound = z.union([z.iso.date(), z.string().regex(/^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i)], {
  error: 'must be a number, or a date such as 2026-01-31',
});

const Selection = z.object({
  id: Id,
  state: State.optional(),
  /** Started at or after `since`, and before `until`. */
  since: Time.optional(),
  until: Time.optional(),
  startedBy: Id.optional(),
  waitsFor: Id.optional(),
  /** Text that a row holds or, with `field`, that this column does. */
  q: z.string().max(1000).optional(),
  field: z.string().max(2000).optional(),
  /** The least and the most that `field` may be, as a number or a date. */
  min: Bound.optional(),
  max: Bound.optional(),
  /** A column of Madang's own, or "field:" and the key of a form's. Rows without a value come last. */
  sort: z
    .string()
    .regex(/^(started|ended|state|startedBy|step|waitsFor|due|field:.+)$/s, 'is no column')
    .default('started'),
  order: z.enum(['ascending', 'descending']).default('descending'),
});
export type InstanceSelection = z.output<typeof Selection>;

export const InstancePage = z.object({
  /** How many match. */
  total: z.number(),
  /** False if the list has only those that the caller started or takes part in. */
  hasAll: z.boolean(),
  columns: z.array(FieldColumn),
  rows: z.array(InstanceRow),
});
export type InstancePage = z.infer<typeof InstancePage>;

export const INSTANCE_ROUTES = {
  'GET /api/process/instances': {
    summary: "List one page of a process's instances, filtered and sorted",
    query: Selection.extend({ offset: Time.default(0), limit: count(200).default(50) }),
    reply: InstancePage,
  },
  'GET /api/process/instances/export': {
    summary: 'Download all instances that match, as CSV or xlsx',
    query: Selection.extend({
      format: z.enum(['csv', 'xlsx']).default('csv'),
      timeZone: TimeZone.default('UTC'),
      language: z.enum(LANGUAGES).optional(),
    }),
  },
} as const satisfies RouteTable;
