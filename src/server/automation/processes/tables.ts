import type { Generated } from 'kysely';
import { queriesOn } from '../../platform/database.ts';
import type { Actor, Authored, Flag } from '../../platform/tables.ts';

export interface Tables {
  processes: Authored & { id: string; version: number; name: string; xml: string; removed: Generated<Flag> };
  roleHolders: Authored & { processId: string; role: string; person: Actor };
  /** From `version` on, the role has its new name. */
  roleRenames: { processId: string; version: number; oldRole: string; newRole: string };
  /** One for each instance, by whoever started it. `words` is what a search looks in. */
  processRequests: Authored & { runId: string; words: string };
  personSteps: {
    requestId: string;
    runId: string;
    processId: string;
    title: string;
    person: Actor;
    /** Null for one that an earlier version asked, until the next start. */
    isApproval: Flag | null;
    createdAt: number;
    dueAt: number | null;
    remindedAt: number | null;
    answeredAt: number | null;
    choice: string | null;
    reason: string | null;
    isRefusal: Generated<Flag>;
    words: string;
  };
  instanceFiles: { runId: string; uploadId: string };
}

export const sql = queriesOn<Tables>();
