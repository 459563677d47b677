import { z } from 'zod';
import type { RouteTable } from '../platform/route-spec.ts';
import { Scope } from './mining-filter.ts';
import { Times } from './mining.ts';

/** Cases that did the same activities. Its times are those of these cases alone. */
const Path = z.object({
  cases: z.number(),
  leadTime: Times,
  /** In their usual order. */
  steps: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      by: z.enum(['human', 'agent']),
      dependsOn: z.array(z.string()),
      /** From when it could begin to its end, all rounds together. */
      time: Times,
      /** The same without rework. */
      firstRound: Times,
      /** The share of its time that was waiting. */
      waiting: z.number(),
    }),
  ),
});
export type Path = z.infer<typeof Path>;

/** The commonest paths of so many finished cases. */
const Paths = z.object({ cases: z.number(), paths: z.array(Path) });
export type Paths = z.infer<typeof Paths>;

const StepLoad = z.object({
  id: z.string(),
  name: z.string(),
  /** How many reach it in a day of 24 hours, and how many it could do. */
  arrivals: z.number(),
  capacity: z.number().optional(),
  /** The one over the other. Absent where no work was timed. */
  load: z.number().optional(),
  /** The share of the cases' lead time that went to waiting for it. */
  waiting: z.number(),
  isConstraint: z.boolean(),
});
export type StepLoad = z.infer<typeof StepLoad>;

export const IMPROVEMENT_ROUTES = {
  'GET /api/mining/paths': {
    summary: 'List the commonest paths that cases take, each with the times and the order of its steps',
    query: Scope,
    reply: Paths,
  },
  'GET /api/mining/loads': {
    summary: 'List the steps that enough cases have done, the most strained first. It needs start and end times',
    query: Scope,
    reply: z.array(StepLoad),
  },
} as const satisfies RouteTable;
