import type { Agents } from '../agents/index.ts';
import type { Connectors } from '../connectors/index.ts';
import type { HandOvers } from '../handovers/index.ts';
import type { Catalog, SessionRecords } from '../history/index.ts';
import type { Models } from '../models/index.ts';
import type { Access } from '../platform/access.ts';
import type { Announcer } from '../platform/announcer.ts';
import type { Config } from '../platform/config.ts';
import type { Database } from '../platform/database.ts';
import type { Projects } from '../projects/index.ts';
import type { Schedules } from '../schedules/index.ts';
import type { Observers, Sessions } from '../sessions/index.ts';
import type { Teams } from '../teams/index.ts';
import type { Uploads } from '../uploads/index.ts';

/** What the assistant needs of the rest of the server. */
export interface AssistantParts {
  config: Config;
  access: Access;
  handOvers: HandOvers;
  db: Database;
  announcer: Announcer;
  agents: Agents;
  models: Models;
  catalog: Catalog;
  records: SessionRecords;
  projects: Projects;
  sessions: Sessions;
  observers: Observers;
  uploads: Uploads;
  schedules: Schedules;
  teams: Teams;
  connectors: Connectors;
}
