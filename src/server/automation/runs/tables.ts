import type { Generated, GeneratedAlways } from 'kysely';
import { type SpecialColumns, queriesOn } from '../../platform/database.ts';
import type { Authored, Flag, Json } from '../../platform/tables.ts';

export interface Tables {
  runs: Authored & {
    id: string;
    projectPath: string;
    origin: string | null;
    status: string;
    run: Json;
    setup: Json;
    /** It is running, but only waits, and so is not in memory. */
    parked: Generated<Flag>;
    processId: GeneratedAlways<string | null>;
  };
  runVisits: Authored & { position: Generated<number>; runId: string; key: string; visit: Json; notes: Json };
  runSessions: Authored & { sessionId: string; runId: string; stepId: string };
  runEvents: Authored & { id: Generated<number>; runId: string; event: Json };
  alarms: { kind: string; key: string; at: number };
  wakeUps: {
    position: Generated<number>;
    runId: string;
    key: string;
    subject: string;
    topic: string;
    value: Json | null;
    givenAt: number | null;
  };
}

export const sql = queriesOn<Tables>();

export const RUN_COLUMNS: SpecialColumns<Tables> = {
  runs: { projectPath: 'path', run: 'pathsInJson', setup: 'pathsInJson' },
};
