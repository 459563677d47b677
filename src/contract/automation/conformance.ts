import { z } from 'zod';
import type { RouteTable } from '../platform/route-spec.ts';
import { Comparison, DEVIATIONS, Scope, asJson } from './mining-filter.ts';

/** Cases with this value of an attribute, or with one in this range, deviate more often than the others. */
const Cause = z.object({
  attribute: z.string(),
  kind: z.enum(['text', 'number', 'time']),
  value: z.string().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  /** The share that deviates among the cases with it, and among the others. */
  share: z.number(),
  otherShare: z.number(),
});
export type Cause = z.infer<typeof Cause>;

const Deviation = z.object({
  kind: z.enum(DEVIATIONS),
  /** A task's or, if none was matched to it, an activity's. */
  name: z.string(),
  /** The elements of the diagram that it is about. */
  elements: z.array(z.string()),
  cases: z.number(),
  /** By how many milliseconds the median lead time of its finished cases is above that of those that fit. */
  extraTime: z.number().optional(),
  causes: z.array(Cause),
});
export type Deviation = z.infer<typeof Deviation>;

export const Conformance = z.object({
  cases: z.number(),
  /** These three add up to `cases`. Of an unknown case, the search found neither that it fits nor how it deviates. */
  fitting: z.number(),
  deviating: z.number(),
  unknown: z.number(),
  /** Those of the fitting that are open, and so only fit so far. */
  fittingSoFar: z.number(),
  /** 1 less the cost of all alignments over the most that they could cost. Unknown cases are not in it. */
  fitness: z.number().optional(),
  /** The commonest. */
  deviations: z.array(Deviation),
  /** The commonest ways to deviate. A step without a `deviation` is as the model expects. */
  variants: z.array(
    z.object({
      key: z.string(),
      cases: z.number(),
      cost: z.number(),
      isOpen: z.boolean(),
      steps: z.array(z.object({ name: z.string(), deviation: z.enum(DEVIATIONS).optional(), isMissing: z.boolean() })),
    }),
  ),
  /** The log's activities that no task has the name of, the commonest first, and how many there are. */
  unmatched: z.array(z.string()),
  unmatchedCount: z.number(),
  /** The model's tasks that no activity stands for. */
  unseen: z.array(z.string()),
  /** All that an activity may be matched to. */
  tasks: z.array(z.string()),
});
export type Conformance = z.infer<typeof Conformance>;

export const CONFORMANCE_ROUTES = {
  'GET /api/mining/conformance': {
    summary: 'Compare cases with a BPMN model, and list how they deviate from it',
    query: Scope.extend({
      model: Comparison.shape.model,
      matches: asJson(Comparison.shape.matches.unwrap())
        .optional()
        .describe('A JSON object that gives an activity its task, or "" to leave it out'),
      unrecorded: asJson(Comparison.shape.unrecorded.unwrap())
        .optional()
        .describe('A JSON list of the tasks that the log does not record'),
    }),
    reply: Conformance.extend({ modelName: z.string(), xml: z.string() }),
  },
} as const satisfies RouteTable;
