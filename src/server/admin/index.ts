import type { Automation } from '../automation/index.ts';
import type { Content } from '../content/index.ts';
import type { Conversations } from '../conversations/index.ts';
import type { Area } from '../platform/area.ts';
import type { Auth } from '../platform/auth.ts';
import type { SpecialColumn } from '../platform/database.ts';
import type { Platform } from '../platform/index.ts';
import type { Workbench } from '../workbench/index.ts';
import { backupRoutes } from './backup/index.ts';
import { Push, announceNotices, deviceRoutes } from './devices/index.ts';
import { RouteAuthorizer } from './guard/index.ts';
import { AccountChecks, People, auditAnswers, peopleRoutes, storedProvider } from './people/index.ts';
import { Servers, relayRequests, relaySockets, serverRoutes } from './servers/index.ts';

/** Running the place: who may come in and do what, their devices, other servers, and backups. */
export function wireAdmin(
  platform: Platform,
  conversations: Conversations,
  { trash }: Workbench,
  { documents, panels, folders, variations }: Content,
  { runs, processes, schedules, mining }: Automation,
  { auth, columns }: { auth: Auth; columns: SpecialColumn[] },
) {
  const { config, db, vault, announcer, access, audit } = platform;
  const { sandbox, catalog, projects, inbox, uploads, sessions, observers, policy } = conversations;

  const servers = new Servers({ db, vault, announcer });
  const guard = new RouteAuthorizer({
    config,
    access,
    audit,
    auth,
    sandbox,
    catalog,
    projects,
    inbox,
    uploads,
    sessions,
    trash,
    documents,
    variations,
    runs,
    schedules,
    processes,
    mining,
    policy,
    servers,
  });
  const people = new People({ auth, access, audit, announcer, projects });
  const checks = new AccountChecks({ db, vault, auth, audit }, people);
  auditAnswers({ inbox, audit, runs });
  const push = new Push({ config, db, announcer, access, auth });
  announceNotices({ observers, catalog, announcer, isInRun: (id) => runs.store.ofSession(id) !== undefined });
  auth.changed.listen(() => announcer.outdated('GET /api/devices'));

  const area: Area = {
    mount({ route, app, socket }) {
      const { formats } = documents;
      peopleRoutes(route, {
        config,
        db,
        vault,
        announcer,
        access,
        audit,
        auth,
        projects,
        folders,
        panels,
        formats,
        people,
        checks,
      });
      deviceRoutes(route, { config, auth, push });
      backupRoutes(route, { config, db, vault, columns });
      serverRoutes(route, servers);
      relayRequests(app, servers);
      socket('/servers/*', relaySockets(servers));
    },
    takeUp: () => checks.start(),
    stop() {
      servers.close();
      push.close();
      return checks.stop();
    },
  };

  return { area, guard, hasProvider: () => storedProvider(db) !== undefined };
}
