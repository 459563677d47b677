import { z } from 'zod';
import { LIMITS } from '../platform/limits.ts';
import type { Step } from './workflows.ts';

const Names = z.array(z.string()).min(1);
/** Keeps the other cases instead. */
const not = z.boolean().optional();
/** Both ends count. A time is in milliseconds since 1970, and a duration in milliseconds. */
const range = { min: z.number().optional(), max: z.number().optional() };

export const PERIOD_RULES = ['active', 'within', 'started', 'ended'] as const;
export const ACTIVITY_RULES = ['has', 'starts', 'ends', 'repeats'] as const;

/** A model to compare cases with, and what was said by hand of its tasks. */
export const Comparison = z.object({
  model: z
    .string()
    .regex(/^(process|upload):.+$/s)
    .describe('`process:ID`, or `upload:ID` for an uploaded BPMN file'),
  /** By activity, its task. An empty name leaves the activity out. */
  matches: z.record(z.string(), z.string()).optional(),
  /** The tasks that the log does not record. */
  unrecorded: z.array(z.string()).optional(),
});
export type Comparison = z.infer<typeof Comparison>;

export const DEVIATIONS = ['skipped', 'extra', 'order', 'repeated'] as const;
export type DeviationKind = (typeof DEVIATIONS)[number];

/** A filter keeps or drops whole cases. Of a list of names or values, any one is enough. */
export const Filter = z.discriminatedUnion('by', [
  z.strictObject({ by: z.literal('time'), rule: z.enum(PERIOD_RULES), ...range, not }),
  z.strictObject({ by: z.literal('duration'), ...range, not }),
  z.strictObject({ by: z.literal('activity'), rule: z.enum(ACTIVITY_RULES), values: Names, not }),
  z.strictObject({ by: z.literal('edge'), from: z.string(), to: z.string(), eventually: z.boolean().optional(), not }),
  z.strictObject({ by: z.literal('variant'), values: Names, not }),
  /** An empty value stands for the cases that have none. */
  z.strictObject({ by: z.literal('attribute'), name: z.string(), values: Names.optional(), ...range, not }),
  z.strictObject({ by: z.literal('resource'), values: Names, not }),
  z.strictObject({ by: z.literal('handover'), from: z.string(), to: z.string(), not }),
  z.strictObject({ by: z.literal('open'), not }),
  z.strictObject({
    by: z.literal('conformance'),
    ...Comparison.shape,
    result: z.enum(['fits', 'deviates', 'unknown', ...DEVIATIONS]),
    name: z.string().optional(),
    not,
  }),
]);
export type Filter = z.infer<typeof Filter>;

export const Filters = z.array(Filter).max(LIMITS.miningFilters);

/** In a query, where everything is text. */
export const asJson = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text, context): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        context.addIssue('is not JSON');
        return z.NEVER;
      }
    })
    .pipe(schema);

/** `log:ID`, `workflow:NAME`, `process:ID`, `run:ID`, `handovers` or `tools`. */
export const OfSource = z.object({ source: z.string().regex(/^((log|workflow|process|run):.+|handovers|tools)$/s) });

/** Which cases of a source a question is about. */
export const Scope = OfSource.extend({
  filter: asJson(Filters).optional().describe('A JSON list of filters, all of which a case must pass'),
  endings: asJson(z.array(z.string()))
    .optional()
    .describe(
      'A JSON list of the activities that end a case. With an empty list, any activity does. It replaces those kept with a log',
    ),
});
export type Scope = z.output<typeof Scope>;
/** The same, as a request spells it. */
export type ScopeQuery = z.input<typeof Scope>;
/** The part of it that chooses among a log's cases. */
export type View = Omit<Scope, 'source'> & {
  /** The steps of the models that its filters name. */ models?: Record<string, Step[]>;
  /** The end activities that are kept with a log. `endings` replaces them. */
  keptEndings?: string[];
};
