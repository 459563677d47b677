import { z } from 'zod';
import { type RouteTable, Switch } from '../platform/route-spec.ts';
import { Reading } from './log-reading.ts';
import { OfSource, Scope } from './mining-filter.ts';
import { Times, Variant } from './mining.ts';

export const PAGE_ROWS = 50;
export const CASE_ORDERS = ['start', 'name', 'duration', 'steps'] as const;

const Paged = Scope.extend({ offset: z.coerce.number<number>().int().min(0).default(0) });
const q = z.string().default('');
const Kind = z.enum(['text', 'number', 'time']);
const Value = z.object({ name: z.string(), kind: Kind, value: z.union([z.string(), z.number()]) });
export type AttributeValue = z.infer<typeof Value>;

/** What a source can be filtered by. */
const Choices = z.object({
  activities: z.array(z.object({ id: z.string(), name: z.string() })),
  attributes: z.array(z.object({ name: z.string(), kind: Kind })),
  hasResources: z.boolean(),
  /** Of an imported log. */
  reading: Reading.optional(),
  /** Its first time and its last. Absent in a log without times. */
  period: z.tuple([z.number(), z.number()]).optional(),
});
export type Choices = z.infer<typeof Choices>;

const CaseRow = z.object({
  /** What opens it. */
  key: z.string(),
  name: z.string(),
  steps: z.number(),
  last: z.string(),
  isOpen: z.boolean(),
  start: z.number().optional(),
  /** Of an open case, up to its last event. */
  duration: z.number().optional(),
  attributes: z.array(Value),
});
export type CaseRow = z.infer<typeof CaseRow>;

const CaseEvent = z.object({
  activity: z.string(),
  /** When it could have begun, when it began and when it ended, as far as these are known. */
  ready: z.number().optional(),
  start: z.number().optional(),
  end: z.number().optional(),
  isUnfinished: z.boolean(),
  resource: z.string().optional(),
  attributes: z.array(Value),
});
export type CaseEvent = z.infer<typeof CaseEvent>;

/** The cases that have one value, or one in a range. */
const ValueGroup = z.object({
  value: z.string().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  cases: z.number(),
  /** The lead time of the finished ones. */
  median: z.number().optional(),
});
export type ValueGroup = z.infer<typeof ValueGroup>;

const Resource = z.object({
  name: z.string(),
  count: z.number(),
  cases: z.number(),
  /** Of one step: its work or, in a log without start times, the time since the step before. */
  time: Times.optional(),
  /** What they do most. */
  activities: z.array(z.object({ name: z.string(), count: z.number(), median: z.number().optional() })),
});
export type Resource = z.infer<typeof Resource>;

const Handover = z.object({
  from: z.string(),
  to: z.string(),
  count: z.number(),
  cases: z.number(),
  time: Times.optional(),
});
export type Handover = z.infer<typeof Handover>;

/** A case is on its way from one activity to another, by their places in `activities`. In a step, `to` is -1. */
const Move = z.tuple([z.number(), z.number(), z.number(), z.number()]).describe('from, to, since, until');
const Replay = z.object({ activities: z.array(z.string()), cases: z.array(z.array(Move)) });
export type Replay = z.infer<typeof Replay>;

const pageOf = <Row extends z.ZodType>(row: Row) => z.object({ total: z.number(), rows: z.array(row) });

export const MINING_VIEW_ROUTES = {
  'GET /api/mining/choices': { summary: 'List what a source can be filtered by', query: OfSource, reply: Choices },
  'GET /api/mining/cases': {
    summary: 'List its cases',
    query: Paged.extend({ q, order: z.enum(CASE_ORDERS).default('start'), descending: Switch }),
    reply: pageOf(CaseRow),
  },
  'GET /api/mining/case': {
    summary: 'Show one case, with a page of its events',
    query: Paged.extend({ key: z.string() }),
    reply: CaseRow.extend({ variant: z.string(), events: z.array(CaseEvent), runId: z.string().optional() }),
  },
  'GET /api/mining/variants': { summary: 'List its variants, commonest first', query: Paged, reply: pageOf(Variant) },
  'GET /api/mining/values': {
    summary: 'Count its cases by the values of an attribute or, without a name, by resource',
    query: Paged.extend({ name: z.string().optional(), q }),
    reply: pageOf(ValueGroup),
  },
  'GET /api/mining/resources': {
    summary: 'Say who does what, how much and how fast',
    query: Paged.extend({ q }),
    reply: pageOf(Resource),
  },
  'GET /api/mining/handovers': {
    summary: 'Say who passes cases on to whom',
    query: Paged,
    reply: pageOf(Handover),
  },
  'GET /api/mining/replay': { summary: 'List the moves of a sample of its cases', query: Scope, reply: Replay },
} as const satisfies RouteTable;
