import { queriesOn } from '../../platform/database.ts';
import type { Authored, Json } from '../../platform/tables.ts';

export interface Tables {
  eventLogs: Authored & { id: string; name: string; options: Json; endings: Json | null; mined: Json | null };
  /** The recurring flows that were saved or declined. */
  offeredFlows: Authored & { steps: Json };
  /** The steps of which a process's author has been told that they hold it up. */
  constraintNotices: Authored & { processId: string; stepId: string };
}

export const sql = queriesOn<Tables>();
