import { z } from 'zod';
import { InboxRequest } from '../conversations/inbox.ts';
import { Id } from '../conversations/messages.ts';
import { LIMITS } from '../platform/limits.ts';
import { FormInput, Ok, Path, type RouteTable, Switch, Trashed, count } from '../platform/route-spec.ts';
import { Checkpoint } from '../workbench/checkpoints.ts';
import { FileDiff, Ref } from '../workbench/git.ts';
import { WorkflowEntry } from './workflows.ts';

export const Run = z.object({
  id: z.string(),
  /** Its workflow's. */
  name: z.string(),
  prompt: z.string(),
  projectPath: z.string(),
  status: z.enum(['running', 'paused', 'complete', 'failed', 'cancelled']),
  /** Why a complete run has nothing to merge: a verdict stopped it, or it changed nothing and so has no branch. An instance is `rejected` if a refusal was the last word. */
  outcome: z.enum(['stopped', 'unchanged', 'rejected']).optional(),
  /** Its own requests that wait for you. Those of its agents belong to their sessions. */
  requestIds: z.array(z.string()),
  /** The other people whose steps it waits for. */
  waitsFor: z.array(z.string()).optional(),
  /** What started it, such as `team:NAME` or `schedule:ID`. */
  origin: z.string().optional(),
  /** The person. */
  startedBy: z.string().optional(),
  /** Makes it an instance of this version of a process, with what its start form was given. */
  process: z.object({ id: z.string(), version: z.number(), values: FormInput }).optional(),
  /** The commit that it starts from. Absent if it works in the project's own folder, without git. */
  base: z.string().optional(),
  /** Its result, once it is complete. */
  branch: z.string().optional(),
  /** The address of the pull request that it has opened. */
  pullRequest: z.string().optional(),
  mergedAt: z.number().optional(),
  /** It pauses when `tokens` reaches this. 0 is no limit. */
  budget: z.number(),
  tokens: z.number(),
  costUsd: z.number(),
  error: z.string().optional(),
  createdAt: z.number(),
  endedAt: z.number().optional(),
});
export type Run = z.infer<typeof Run>;

/** One time that a step is done. A loop makes several. */
export const StepExecution = z.object({
  key: z.string(),
  stepId: z.string(),
  /**
   * `queued`: for a free agent, or an event. `waiting`: for a person. `halted`: cut short by a pause or a cancel.
   * In a process, `cancelled`: interrupted by an event, and `skipped`: an event that did not come.
   */
  status: z.enum(['queued', 'running', 'waiting', 'halted', 'complete', 'failed', 'skipped', 'cancelled']),
  agent: z.string().optional(),
  /** Who answered it, if it was a person's step. */
  person: z.string().optional(),
  /** The worker on which its agent last worked. */
  worker: z.string().optional(),
  sessionId: z.string().optional(),
  /** Where it works, and that folder's id as a project. */
  folder: z.string().optional(),
  projectId: z.string().optional(),
  /** How many attempts have failed. */
  failures: z.number(),
  output: z.string(),
  verdict: z.string().optional(),
  /** Present if a person gave or refused an approval here. */
  approval: z.enum(['given', 'refused']).optional(),
  /** Of a person's step: the rejections on the way to it. One in a branch beside it is not among them. */
  follows: z.array(z.string()).optional(),
  /** Of a gateway: the visits whose rejections it went by. */
  upholds: z.array(z.string()).optional(),
  /** What it filled into its form. */
  values: FormInput.optional(),
  /** Its place among the endings of a process's instance. It decides every race, also after a restart. */
  order: z.number().optional(),
  /**
   * It is not its element's work but a decision about it: where to `start`, which flows to `route` by, the `count` of
   * rounds, whether to go round `again`, or whether the rounds are `enough`.
   */
  purpose: z.enum(['start', 'route', 'count', 'again', 'enough']).optional(),
  /**
   * It waits for an event: a `time`, something in the `process` itself, or a `report` from outside. A `person` is asked
   * for that report if the process cannot go on without it, and asked to `decide` if nothing can cause the event any more.
   */
  awaits: z.enum(['time', 'process', 'report', 'person', 'decide']).optional(),
  round: z.object({ number: z.number(), of: z.number().optional(), item: z.string().optional() }).optional(),
  /** The flows that it chose, where several may be taken. */
  flows: z.array(z.string()).optional(),
  error: z.string().optional(),
  /** The commits before and after its work. */
  from: z.string().optional(),
  commit: z.string().optional(),
  tokens: z.number(),
  costUsd: z.number(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
});
export type StepExecution = z.infer<typeof StepExecution>;

export const RunDetail = Run.extend({
  /** With those that a plan has added, and the result. */
  steps: WorkflowEntry.shape.steps,
  /** Oldest first. A step without one has not begun or, once the run has ended, was passed over. */
  visits: z.array(StepExecution),
  /** The `callId` of each is its visit's key. */
  requests: z.array(InboxRequest),
});
export type RunDetail = z.infer<typeof RunDetail>;

export const RunRequests = z.object({
  total: z.number(),
  waiting: z.array(z.object({ request: InboxRequest, run: Run })),
});
export type RunRequests = z.infer<typeof RunRequests>;

export type RunEvent = { type: 'run'; run: Run } | { type: 'visit'; visit: StepExecution };

export const NewRun = z.object({
  projectPath: Path,
  prompt: z.string().max(LIMITS.promptChars).default(''),
  /** A workflow's name, unless `text` gives one whole. */
  workflow: z.string().default('quick'),
  text: z.string().optional(),
  budget: z.int().min(0).optional(),
  /** The command of checks that name none. */
  check: z.string().trim().optional(),
  /** Work in the project's own folder, under its own policy, and commit nothing. */
  inPlace: z.boolean().default(false),
  /** The branch to start from. By default the one that is checked out. */
  base: Ref.optional(),
});
export type NewRun = z.output<typeof NewRun>;

const OfRun = z.object({ id: Id });
const OfChanges = OfRun.extend({ visit: z.string().optional() });
const Text = z.string().max(LIMITS.workflowBytes);

export const RUN_ROUTES = {
  'GET /api/workflows': {
    summary: 'List the workflows, with their problems',
    query: z.object({ projectPath: Path.optional() }),
    reply: z.array(WorkflowEntry),
  },
  'GET /api/workflows/schema': { summary: 'The JSON Schema of a workflow file' },
  'POST /api/workflow/check': {
    summary: 'Read a workflow without saving it',
    body: z.object({ text: Text }),
    reply: WorkflowEntry,
  },
  'POST /api/workflow': {
    summary: 'Save a workflow as your own, under its name. The text that it replaces goes to the trash',
    /** `replaces` names the one workflow whose place it may take, by default that of exactly its name. Null is none. */
    body: z.object({ text: Text, replaces: z.string().nullish() }),
    reply: WorkflowEntry.extend({ trashId: Trashed.shape.trashId }),
  },
  'DELETE /api/workflow': {
    summary: 'Move one of your own workflows to the trash',
    query: z.object({ name: z.string() }),
    reply: Trashed,
  },

  'GET /api/runs': {
    summary: 'List runs, newest first. `instances` keeps to the instances of processes or, if false, leaves them out',
    query: z.object({
      projectPath: Path.optional(),
      origin: z.string().optional(),
      instances: z.stringbool().optional(),
      /** Only those that run or are paused. */
      active: Switch,
      limit: count(1000).default(100),
    }),
    reply: z.array(Run),
  },
  'GET /api/run/requests': {
    summary: 'Count the requests of runs that wait for you, and list the first of them',
    query: z.object({ limit: count(1000).default(10) }),
    reply: RunRequests,
  },
  'POST /api/runs': { summary: 'Start a run', body: NewRun, reply: Run },
  'GET /api/run': { summary: 'Read a run with its steps', query: OfRun, reply: RunDetail },
  'GET /api/run/events': { summary: 'Follow a run as server-sent events, after Last-Event-ID', query: OfRun },
  'POST /api/run/pause': { summary: 'Stop its agents until it is resumed', body: OfRun, reply: Ok },
  'POST /api/run/resume': {
    summary: 'Go on after a pause or a cancel, perhaps with another budget',
    body: OfRun.extend({ budget: z.int().min(0).optional() }),
    reply: Ok,
  },
  'POST /api/run/cancel': { summary: 'End it. Its work is committed and kept', body: OfRun, reply: Ok },
  'POST /api/run/retry': {
    summary: 'Do a step again, and all that follows it; by default those that failed',
    body: OfRun.extend({ stepId: z.string().optional() }),
    reply: Ok,
  },
  'POST /api/run/plan': {
    summary: "Approve a plan as `text`, a workflow. The request's `input.text` has what the agent proposed",
    body: z.object({ requestId: Id, text: Text }),
    reply: Ok,
  },
  'GET /api/run/changes': {
    summary: 'List what a run, or one visit, changed',
    query: OfChanges,
    reply: Checkpoint.shape.changes,
  },
  'GET /api/run/diff': {
    summary: 'Read that change in one file',
    query: OfChanges.extend({ file: Path }),
    reply: FileDiff,
  },
  'POST /api/run/merge': {
    summary: "Merge its branch into the project's checkout; 409 on a conflict, with nothing changed",
    body: OfRun,
    reply: Ok,
  },
  'DELETE /api/run': {
    summary:
      'Remove a run and its folders; 409 if they hold unmerged work, unless `force`, which keeps it under `recoveryRef`',
    query: OfRun.extend({ force: Switch }),
    /** `trashId` holds the files of a process's instance or of a hand-over. */
    reply: Trashed.extend({ recoveryRef: z.string().optional() }),
  },
} as const satisfies RouteTable;
