import { z } from 'zod';
import { Id } from './messages.ts';

/** Something worth interrupting a person for. */
export const Notice = z.object({
  id: Id,
  kind: z.enum(['needs_you', 'finished', 'failed', 'reminder', 'overdue', 'rejected', 'constraint']),
  /** Empty if it is about a run. */
  sessionId: z.string().max(200),
  runId: Id.optional(),
  title: z.string().max(1000),
  detail: z.string().max(1000),
  /** Present if it is about a landing. */
  workspaceId: Id.optional(),
  /** Present if a schedule could not start its run. */
  scheduleId: Id.optional(),
  /** Present if a step, which `detail` names, holds a process up. */
  constraint: z.object({ processId: Id, load: z.number().optional(), waiting: z.number() }).optional(),
  /** Present if it happened on another server. */
  serverId: Id.optional(),
});
export type Notice = z.infer<typeof Notice>;
