import { WORKER_SOCKET } from '../../contract/platform/worker-socket.ts';
import type { Formats } from '../content/formats/index.ts';
import type { Conversations } from '../conversations/index.ts';
import type { Area } from '../platform/area.ts';
import type { Platform } from '../platform/index.ts';
import { inBackground } from '../platform/log.ts';
import type { Workbench } from '../workbench/index.ts';
import { HandOvers, handOverRoutes } from './handovers/index.ts';
import { Harness, harnessRoutes, issueRoutes } from './issues/index.ts';
import { Mining, miningRoutes } from './mining/index.ts';
import { InstanceTable, Processes, instanceRoutes, processRoutes } from './processes/index.ts';
import { Runs, runRoutes } from './runs/index.ts';
import { Schedules, scheduleRoutes } from './schedules/index.ts';
import { Teams, teamRoutes } from './teams/index.ts';
import { Trackers } from './trackers/index.ts';
import { type RemoteLease, Workers, workerRoutes } from './workers/index.ts';

export type Automation = ReturnType<typeof wireAutomation>;

/** Work that goes on by itself: runs, the ways to make one, and the analysis of where their time goes. */
export function wireAutomation(
  platform: Platform,
  conversations: Conversations,
  workbench: Workbench,
  { leases, isGuest, formats }: { formats: Formats; leases: Set<RemoteLease>; isGuest: boolean },
) {
  const { config, children, db, vault, announcer, access, audit } = platform;
  const { agents, catalog, records, projects, inbox, uploads, policy, sessions, observers, tools } = conversations;
  const { repositories, logins, trash, files } = workbench;
  const workspaces = workbench.workspaces.forRuns;

  const workers = new Workers({ config, db, announcer, policy, leases });
  // Workers could not find a guest's port.
  const workerPool = workers.engine && !isGuest ? workers : undefined;
  const runs = new Runs({
    config,
    children,
    db,
    announcer,
    access,
    agents,
    catalog,
    records,
    projects,
    inbox,
    policy,
    sessions,
    observers,
    repositories,
    workspaces,
    trash,
    workerPool,
  });
  const processes = new Processes({ config, db, announcer, access, projects, sessions, inbox, uploads, tools, runs });
  const instances = new InstanceTable({ access, announcer, runs, processes });
  const schedules = new Schedules({ access, db, announcer, runs, processes });
  uploads.keepWhile((id) => schedules.list(({ spec }) => JSON.stringify(spec.process ?? '').includes(id)).length > 0);
  const trackers = new Trackers({ config, db, projects, logins });
  const harness = new Harness({
    access,
    config,
    children,
    db,
    vault,
    announcer,
    agents,
    projects,
    repositories,
    workspaces,
    runs,
    trackers,
  });
  const teams = new Teams({ config, db, announcer, agents, projects, sessions, observers, tools, runs });
  const handOvers = new HandOvers({ config, access, audit, catalog, inbox, projects, sessions, uploads, tools, runs });
  const mining = new Mining({ config, db, announcer, access, agents, catalog, inbox, uploads, runs, teams, processes });

  const area: Area = {
    mount({ route, socket, auth }) {
      workerRoutes(route, { config, auth, workers });
      runRoutes(route, { access, projects, inbox, runs }, (workflow) => schedules.pauseOrphans({ workflow }));
      processRoutes(route, processes, (process) => schedules.pauseOrphans({ process }));
      instanceRoutes(route, instances, processes, formats);
      scheduleRoutes(route, schedules, projects);
      harnessRoutes(route, harness, files);
      issueRoutes(route, harness);
      teamRoutes(route, teams);
      handOverRoutes(route, handOvers);
      miningRoutes(route, mining);
      socket(WORKER_SOCKET, (worker, caller) => workers.accept(worker, caller));
    },
    takeUp() {
      processes.approvals.takeUp();
      runs.takeUp();
      harness.takeUp();
      inBackground(schedules.start());
    },
    stop() {
      workers.close();
      return Promise.all([schedules.close(), harness.close(), runs.close(), teams.close()]);
    },
    drain: () => mining.close(),
  };

  return { area, runs, processes, schedules, harness, teams, handOvers, mining };
}
