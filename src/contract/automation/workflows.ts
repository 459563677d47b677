import { z } from 'zod';
import { LIMITS } from '../platform/limits.ts';
import type { Flow } from './flow.ts';
import { WorkerLabel } from './workers.ts';

export type { Flow };

/** The types of step that an agent does. The type picks the agent. */
export const AGENT_TYPES = [
  'research',
  'design',
  'scaffold',
  'implement',
  'test',
  'review',
  'docs',
  'agent',
  'plan',
] as const;

/** Ends every run, by joining what its last steps left. */
export const RESULT_STEP = 'result';

/** The verdict of a check that had no command, or that ran no test. The run goes on, but nothing has passed. */
export const UNTESTED = 'UNTESTED';

const StepId = z.coerce
  .string()
  .regex(/^(?!undefined$|null$)[\p{L}\p{N}_][\p{L}\p{N}_-]{0,63}$/u, 'must be letters, digits, - and _');
const oneOrMore = (item: z.ZodType<string>) => z.union([z.array(item), item.transform((one) => [one])]);
const word = z.string().trim().toLowerCase();

const WrittenStep = z.strictObject({
  id: StepId,
  type: word.pipe(z.enum([...AGENT_TYPES, 'check', 'command', 'approval', 'pick'])),
  title: z.string().max(LIMITS.titleChars).optional(),
  promptTemplate: z.string().default('').describe('May hold {{prompt}}, {{ID.output}} and {{ID.verdict}}'),
  dependsOn: oneOrMore(StepId)
    .nullish()
    .transform((ids) => [...new Set(ids)]),
  agent: oneOrMore(word).optional().describe('The agents to try, in order. By default the type decides'),
  model: z.string().optional(),
  label: WorkerLabel.optional().describe('Of the workers that may take it, or "server"'),
  department: z.string().max(64).optional().describe('Its room in the office'),
  command: z.string().optional().describe("For a check, by default the project's own"),
  requiresConfirmation: z.boolean().optional().describe('A person is always asked before it starts'),
  optional: z.boolean().optional().describe('Its failure is the verdict FAIL, and the run goes on'),
  when: z
    .strictObject({ step: StepId, is: oneOrMore(z.string()) })
    .optional()
    .describe("Skipped unless an earlier step's verdict is one of these"),
  verdicts: z
    .record(z.string().regex(/^[\p{L}\p{N}_-]+$/u), StepId)
    .optional()
    .describe('For each verdict: next, stop, or an earlier step to go back to'),
  maxRounds: z
    .int()
    .min(1)
    .max(LIMITS.stepRounds)
    .optional()
    .describe(`3 by default, and ${LIMITS.stepRounds} for an approval`),
  retries: z.int().min(0).max(5).default(2),
  stallMinutes: z.number().positive().max(1440).default(15),
  turnMinutes: z.number().positive().max(1440).optional().describe('How long one turn of its agent may take'),
});

export const Step = WrittenStep.transform((step) => ({
  ...step,
  maxRounds: step.maxRounds ?? (step.type === 'approval' ? LIMITS.stepRounds : 3),
}));
export type Step = z.output<typeof Step> & {
  flow?: Flow;
  handOver?: { to: string; sessionId?: string; lends?: string };
};

export const Workflow = z.strictObject({
  $schema: z.string().optional(),
  name: z.coerce
    .string()
    .trim()
    .regex(/^(?!undefined$).{1,80}$/, 'is needed, and at most 80 characters long'),
  description: z.string().default(''),
  budget: z.int().min(0).optional().describe('Tokens after which the run pauses'),
  tasks: z.array(Step).min(1).max(LIMITS.workflowSteps),
});
export type Workflow = z.output<typeof Workflow>;

export const WorkflowProblem = z.object({ line: z.number(), message: z.string() });
export type WorkflowProblem = z.infer<typeof WorkflowProblem>;

/** A workflow file. One with problems has no steps. */
export const WorkflowEntry = z.object({
  name: z.string(),
  description: z.string(),
  /** A project's are in its `.madang/workflows`, and yours in `workflows` in Madang's data. */
  source: z.enum(['builtin', 'user', 'project']),
  text: z.string(),
  steps: z.array(z.custom<Step>().meta({ type: 'object' })),
  problems: z.array(WorkflowProblem),
});
export type WorkflowEntry = z.infer<typeof WorkflowEntry>;
