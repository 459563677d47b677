import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import { type RouteTable, count } from '../platform/route-spec.ts';
import { Run } from './runs.ts';

export const APPROVAL_LISTS = ['todo', 'asked', 'done'] as const;

/** One time that a person is asked at a step of a process. */
export const PersonStep = z.object({
  requestId: Id,
  title: z.string(),
  /** Whom it waits for, or who answered it. */
  person: z.string(),
  /** It is an approval that lies with whoever made the request, who has to name someone else. */
  needsApprover: z.boolean(),
  createdAt: z.number(),
  dueAt: z.number().optional(),
  remindedAt: z.number().optional(),
  answeredAt: z.number().optional(),
  choice: z.string().optional(),
  reason: z.string().optional(),
  isRefusal: z.boolean(),
});
export type PersonStep = z.infer<typeof PersonStep>;

/** An instance of a process, as a row of someone's list. */
export const Approval = z.object({
  runId: Id,
  title: z.string(),
  requester: z.string(),
  createdAt: z.number(),
  /** `rejected` is complete, with a refusal as the last word. */
  status: z.enum([...Run.shape.status.options, 'rejected', 'stopped']),
  /** The caller's own step, unless the list is of what they asked for. */
  step: PersonStep.optional(),
  waiting: z.array(PersonStep),
  /** Those after which the request has not been made again. */
  refusals: z.array(PersonStep),
});
export type Approval = z.infer<typeof Approval>;

export const ApprovalQuery = z.object({
  show: z.enum(APPROVAL_LISTS).default('todo'),
  q: z.string().max(200).default(''),
  page: count(1e6).default(1),
  limit: count(200).default(25),
});
export type ApprovalQuery = z.output<typeof ApprovalQuery>;

export const APPROVAL_ROUTES = {
  'GET /api/approvals': {
    summary: 'List the steps that wait for you, soonest due first; or the instances that you started; or your answers',
    query: ApprovalQuery,
    reply: z.object({ total: z.number(), rows: z.array(Approval) }),
  },
  'GET /api/process/file': {
    summary: "Download a file that was put into one of an instance's forms",
    query: z.object({ runId: Id, uploadId: Id }),
  },
} as const satisfies RouteTable;
