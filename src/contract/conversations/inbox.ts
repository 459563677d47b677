import { z } from 'zod';
import { PermissionMode } from './agents.ts';
import { Id, ToolView } from './messages.ts';
import { Decision } from './policy.ts';

/** One thing that "always allow" would grant. */
export const Grant = z.object({
  kind: z.enum(['rule', 'edits', 'folder']),
  value: z.string(),
  scope: z.enum(['session', 'project', 'user']),
});
export type Grant = z.infer<typeof Grant>;

/** Something that waits for a person. */
export const InboxRequest = z.object({
  requestId: Id,
  /** Empty for a request of a run's own, which has `runId`. */
  sessionId: z.string(),
  runId: Id.optional(),
  /** The one person who may answer it. Otherwise anyone may who works where it was asked. */
  assignee: z.string().optional(),
  /** Who made the request that this approves. They cannot answer it, unless there is nobody else who could. */
  requester: z.string().optional(),
  dueAt: z.number().optional(),
  kind: z.enum(['tool', 'question', 'plan']),
  createdAt: z.number(),
  callId: z.string(),
  toolName: z.string(),
  input: z.record(z.string(), z.unknown()),
  view: ToolView,
  reason: z.string().optional(),
  grants: z.array(Grant),
  /** The rule of the policy that makes it wait, if one does. */
  rule: Decision.shape.rule.optional(),
});
export type InboxRequest = z.infer<typeof InboxRequest>;

export const Answer = z.object({
  allow: z.boolean(),
  alwaysAllow: z.boolean().optional(),
  /** Why it was denied. The model reads this. */
  message: z.string().max(100_000).optional(),
  /** For questions: the answer to each, by the question's text. */
  answers: z.record(z.string(), z.string()).optional(),
  /** For plans: the mode in which to carry the plan out. */
  permissionMode: PermissionMode.extract(['default', 'acceptEdits']).optional(),
});
export type Answer = z.infer<typeof Answer>;

export type RequestOutcome = 'allowed' | 'denied' | 'expired';
