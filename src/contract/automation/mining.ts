import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import { WrittenRule } from '../conversations/policy.ts';
import { Ok, type RouteTable } from '../platform/route-spec.ts';
import { SAVED_WHAT_IFS } from './critical-path.ts';
import { TIME_KINDS } from './lead-time.ts';
import { Columns, LogOptions } from './log-reading.ts';
import { OfSource, Scope } from './mining-filter.ts';

/** Times are in milliseconds, unless their name says otherwise. */
export const Times = z.object({ median: z.number(), p80: z.number(), mean: z.number(), total: z.number() });
export type Times = z.infer<typeof Times>;

const Activity = z.object({
  id: z.string(),
  name: z.string(),
  count: z.number(),
  /** How many cases have it, begin with it, end with it, and have it more than once. */
  cases: z.number(),
  starts: z.number(),
  ends: z.number(),
  redone: z.number(),
  /** Those of `ends` that are open, and so stand at it for now. */
  open: z.number(),
  /** In a case that has it, from when it could begin to its end, all rounds together. */
  time: Times,
  /** In how many cases that is known. With 0, `time` says nothing, as for the first step of a log without start times. */
  timed: z.number(),
  /** From its start to its end, each time that it is done. */
  work: Times.optional(),
  /** The share of that which was waiting. */
  waiting: z.number(),
  /** Its share of the time of all activities. */
  heat: z.number(),
  by: z.enum(['human', 'agent']),
  dependsOn: z.array(z.string()),
});
export type Activity = z.infer<typeof Activity>;

/** One activity directly follows another. The times are those between the two, where the log has any. */
const Edge = Times.partial().extend({ from: z.string(), to: z.string(), count: z.number(), cases: z.number() });
export type Edge = z.infer<typeof Edge>;

/** The cases that have the same activities in the same order. */
export const Variant = z.object({
  /** What a filter calls it. */
  key: z.string(),
  /** The first of its `length` steps. */
  steps: z.array(z.string()),
  length: z.number(),
  /** The places of the steps that mostly run beside the one before them. */
  beside: z.array(z.number()),
  cases: z.number(),
  open: z.number(),
  /** The lead time of the finished ones. */
  median: z.number().optional(),
});
export type Variant = z.infer<typeof Variant>;

const OpenCases = z.object({
  cases: z.number(),
  /** Those of them that merely lack an ending. The others have a step that goes on. */
  midway: z.number(),
  /** The median lead time if those counted as finished. */
  medianWithMidway: z.number().optional(),
  /** Cases that count as finished, though some others go on from where they stop. */
  inDoubt: z.number(),
  /** The activities that end a case. Absent if any does. */
  endings: z.array(z.string()).optional(),
  areEndingsChosen: z.boolean(),
});

/** Cases that did much the same, as a workflow. */
const Flow = z.object({ key: z.string(), steps: z.array(z.string()), cases: z.number() });
export type Flow = z.infer<typeof Flow>;

const Approval = z.object({
  subject: z.string(),
  count: z.number(),
  denied: z.number(),
  waited: z.number(),
  /** It would have allowed them all. Absent if one was denied. */
  rule: WrittenRule.optional(),
});
export type Approval = z.infer<typeof Approval>;

export const Mined = z.object({
  /** Those that pass the filters, and all. */
  cases: z.number(),
  allCases: z.number(),
  events: z.number(),
  activities: z.number(),
  variants: z.number(),
  /** Which times the events have. */
  timing: z.enum(['none', 'ends', 'starts', 'both']),
  /** The median of `leadTime`. */
  medianLeadTimeSeconds: z.number().nullable(),
  /** Of the finished cases. Absent if there are none, or no times. */
  leadTime: Times.optional(),
  open: OpenCases,
  /** Of the finished cases together, or of the open ones if none has finished. It adds up to the sum of their lead times. */
  split: z.record(z.enum(TIME_KINDS), z.number()),
  /** Without them, a step's work cannot be told from its wait. */
  hasStartTimes: z.boolean(),
  /** The share of cases in which nothing was done twice. */
  firstPass: z.number(),
  /** The commonest, in their usual order. */
  steps: z.array(Activity),
  edges: z.array(Edge),
  topVariants: z.array(Variant),
  flows: z.array(Flow),
  /** The columns that have no role, and so no part in these figures. */
  attributes: z.array(z.string()),
});
export type Mined = z.infer<typeof Mined>;

export const Source = z.object({ source: z.string(), name: z.string(), cases: z.number().optional() });
export type Source = z.infer<typeof Source>;

export const MINING_ROUTES = {
  'GET /api/mining/sources': {
    summary: 'List the workflows that have run, and the imported logs',
    reply: z.array(Source),
  },
  'GET /api/mining': {
    summary: 'Mine a source, and analyse its times',
    query: Scope,
    reply: Mined.extend({ name: z.string(), approvals: z.array(Approval), canApply: z.boolean() }),
  },
  'GET /api/mining/export': {
    summary: 'Download its events',
    query: Scope.extend({ format: z.enum(['csv', 'xes']) }),
  },
  'POST /api/mining/log': {
    summary: 'Import a log in CSV, xlsx or XES, which is the body',
    query: z.object({ name: z.string().min(1).max(255) }),
    reply: Source,
  },
  'GET /api/mining/columns': {
    summary: "List a log's columns, and how they are taken",
    query: z.object({ id: Id }),
    reply: Columns,
  },
  'POST /api/mining/preview': {
    summary: 'Try a way to read a log, without keeping it',
    body: LogOptions.extend({ id: Id }),
    reply: Columns,
  },
  'POST /api/mining/columns': { summary: 'Say how to read a log', body: LogOptions.extend({ id: Id }), reply: Ok },
  'POST /api/mining/endings': {
    summary: "Keep the activities that end a log's cases. With an empty list any does, and with none Madang finds them",
    body: z.object({ id: Id, endings: z.array(z.string()).optional() }),
    reply: Ok,
  },
  'DELETE /api/mining/log': { summary: 'Delete an imported log', query: z.object({ id: Id }), reply: Ok },
  'POST /api/mining/flow': {
    summary: 'Save a recurring flow as a workflow or, without a name, decline it. Either way it is not offered again',
    body: OfSource.extend({ key: z.string(), name: z.string().trim().min(1).max(80).optional() }),
    reply: Ok,
  },
  'POST /api/mining/apply': {
    summary: "Make a what-if a process's next version, or a new workflow beside the old",
    body: OfSource.extend({ id: z.string(), change: z.enum(SAVED_WHAT_IFS) }),
    reply: z.object({ name: z.string() }),
  },
} as const satisfies RouteTable;
