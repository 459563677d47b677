import type { GeneratedAlways } from 'kysely';
import type { RequestOutcome } from '../../../contract/conversations/inbox.ts';
import { queriesOn } from '../../platform/database.ts';
import type { Actor, Authored, Json } from '../../platform/tables.ts';

export interface Tables {
  requests: Authored & {
    id: string;
    sessionId: string | null;
    request: Json;
    outcome: RequestOutcome | null;
    answer: Json | null;
    answeredBy: Actor | null;
    resolvedAt: number | null;
    openedAt: number | null;
    runId: GeneratedAlways<string | null>;
    assignee: GeneratedAlways<Actor | null>;
  };
}

export const sql = queriesOn<Tables>();
