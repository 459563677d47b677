import type { Run } from '../../../contract/automation/runs.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { Agents } from '../../conversations/agents/index.ts';
import type { Catalog, SessionRecords } from '../../conversations/history/index.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Policy } from '../../conversations/policy/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Observers, Sessions } from '../../conversations/sessions/index.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Children } from '../../platform/children.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import type { Repositories } from '../../workbench/git/index.ts';
import type { Trash } from '../../workbench/trash/index.ts';
import type { RunWorkspaces } from '../../workbench/workspaces/index.ts';
import type { Alarms } from './alarms.ts';
import type { Done, Job } from './job.ts';
import type { Library } from './library.ts';
import type { WorkerPool } from './ports.ts';
import type { Slots } from './slots.ts';
import type { RunStore, StepConversation } from './store.ts';
import type { WakeUps } from './wake-ups.ts';

/** What runs need of the rest of the server. */
export interface Services {
  config: Config;
  access: Access;
  db: Database;
  announcer: Announcer;
  children: Children;
  agents: Agents;
  catalog: Catalog;
  records: SessionRecords;
  projects: Projects;
  repositories: Repositories;
  workspaces: RunWorkspaces;
  sessions: Sessions;
  observers: Observers;
  inbox: Inbox;
  policy: Policy;
  trash: Trash;
  workerPool?: WorkerPool;
}

/**
 * Supplies the prompts for the agent steps of a team or an issue, or nothing to end the step. It may wait, or throw
 * the last turn's `error`.
 */
export type PromptSource = (turn: {
  run: Run;
  step: Step;
  signal: AbortSignal;
  talk: Readonly<StepConversation>;
  error?: unknown;
}) => Promise<string | undefined>;

/** Replaces or wraps the `usual` way of doing a step, for runs of one origin. It may be called again after a crash. */
export type StepHandler = (job: Job, usual: () => Promise<Done>) => Promise<Done>;

export interface Parts extends Services {
  store: RunStore;
  library: Library;
  alarms: Alarms;
  wakeUps: WakeUps;
  agentSlots: Slots;
  /** Both maps are keyed by the kind of a run's origin, which is the part before the colon. */
  promptSources: Map<string, PromptSource>;
  stepHandlers: Map<string, StepHandler>;
}
