import type { Conversations } from '../conversations/index.ts';
import type { Area } from '../platform/area.ts';
import type { Platform } from '../platform/index.ts';
import { Checkpoints, checkpointRoutes, recordTurns } from './checkpoints/index.ts';
import { Files, fileRoutes, watchSocket } from './files/index.ts';
import { GitActions, GitLogins, Repositories, gitRoutes } from './git/index.ts';
import { Interactive, interactiveRoutes } from './interactive/index.ts';
import { Shells, terminalRoutes, terminalSocket } from './terminal/index.ts';
import { Trash, trashRoutes } from './trash/index.ts';
import { Workspaces, workspaceRoutes } from './workspaces/index.ts';

export type Workbench = ReturnType<typeof wireWorkbench>;

/** A developer's tools beside the chat: files, git, terminals, workspaces, and the ways to take a change back. */
export function wireWorkbench(platform: Platform, conversations: Conversations, { isGuest }: { isGuest: boolean }) {
  const { config, children, db, vault, announcer, access } = platform;
  const { agents, catalog, records, locations, projects, moves, confinement, policy, sessions, observers } =
    conversations;

  const trash = new Trash({ config, db, agents, catalog, records, projects, sessions });
  const shells = new Shells({ config, access, announcer, children });
  const interactive = new Interactive({ access, agents, catalog, sessions, shells });
  const repositories = new Repositories(config, confinement);
  const logins = new GitLogins(db, vault);
  const checkpoints = new Checkpoints({ config, db, announcer, records, projects, repositories, trash });
  const { recordings } = checkpoints;
  recordTurns(observers, recordings);
  const workspaces = new Workspaces({
    config,
    children,
    db,
    announcer,
    access,
    agents,
    catalog,
    records,
    locations,
    projects,
    moves,
    policy,
    sessions,
    observers,
    shells,
    trash,
    recordings,
  });
  sessions.useWorkspaces(workspaces.forChats);
  shells.useEnvironment((folder) => workspaces.parts.scripts.environmentIn(folder));
  trash.useWorkspaces(workspaces.forTrash);
  const files = new Files({ config, confinement, trash, recordings });
  const worktrees = workspaces.external;
  const actions = new GitActions({ config, announcer, repositories, worktrees, logins, trash, recordings });

  const area: Area = {
    mount({ route, socket }) {
      trashRoutes(route, trash, access);
      terminalRoutes(route, shells);
      interactiveRoutes(route, interactive);
      checkpointRoutes(route, checkpoints);
      workspaceRoutes(route, workspaces);
      fileRoutes(route, files, { access, announcer });
      gitRoutes(route, { agents, repositories, actions, logins });
      socket('/ws/terminal', terminalSocket(shells));
      socket('/ws/files', watchSocket(confinement, access));
    },
    takeUp: () => workspaces.takeUp(),
    purgeOld: () => Promise.all([trash.purgeOld(), checkpoints.purgeOld(), !isGuest && workspaces.forRuns.purgeOld()]),
    stop: () => workspaces.close(),
    close: () => Promise.all([shells.closeAll(), files.close()]),
    drain: () => Promise.all([checkpoints.drain(), interactive.drain()]),
  };

  return { area, trash, shells, repositories, logins, workspaces, files };
}
