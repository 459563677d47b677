import type { Inbox } from '../inbox/index.ts';
import type { Access } from '../platform/access.ts';
import type { Announcer } from '../platform/announcer.ts';
import type { Audit } from '../platform/audit.ts';
import type { Auth } from '../platform/auth.ts';
import { type Database, sql } from '../platform/database.ts';
import { log } from '../platform/log.ts';
import type { Actor } from '../platform/tables.ts';
import type { Projects } from '../projects/index.ts';
import type { Runs } from '../runs/index.ts';
import type { Schedules } from '../schedules/index.ts';
import type { Sessions } from '../sessions/index.ts';

export interface Parts {
  db: Database;
  auth: Auth;
  access: Access;
  audit: Audit;
  announcer: Announcer;
  projects: Projects;
  sessions: Sessions;
  inbox: Inbox;
  runs: Runs;
  schedules: Schedules;
}

/** Nothing of someone who is removed is lost: what only they could reach passes to the heir. */
export function inherit({ db, projects, runs }: Parts, gone: Actor, heir: Actor): void {
  for (const { path } of db.all(sql.selectFrom('projects').select('path').where('actor', '=', gone)))
    if (projects.isOfAssistant(path))
      db.run(sql.updateTable('projects').set({ actor: heir, trusted: 0 }).where('path', '=', path));
  for (const table of ['uploads', 'eventLogs'] as const)
    db.run(sql.updateTable(table).set({ actor: heir }).where('actor', '=', gone));
  const known = sql.selectFrom('documents').select('path').where('actor', '=', heir);
  db.run(sql.updateTable('documents').set({ actor: heir }).where('actor', '=', gone).where('path', 'not in', known));
  db.run(sql.updateTable('schedules').set({ actor: heir, nextAt: null }).where('actor', '=', gone));
  // Or they would go on with the heir's rights.
  for (const id of runs.store.actingFor(gone))
    if (runs.store.require(id).status === 'running') runs.store.update(id, { status: 'paused' });
  passOnOwnership(db, gone, heir);
  db.run(sql.deleteFrom('shares').where('person', '=', gone));
}

function passOnOwnership(db: Database, from: Actor, heir: Actor): void {
  const owners = sql.selectFrom('shares').where('right', '=', 'own');
  const coOwned = owners.select('thing').where('person', '!=', from);
  for (const share of db.all(owners.selectAll().where('person', '=', from).where('thing', 'not in', coOwned)))
    db.run(sql.replaceInto('shares').values({ ...share, person: heir }));
}

/** Stops what works in the name of someone who may now do less. What waits for them, and they cannot do, goes to the heir. */
export async function windDown(parts: Parts, person: Actor, heir: Actor): Promise<void> {
  const { db, access, sessions, inbox, runs, schedules } = parts;
  const ids = runs.store.actingFor(person);
  const pausing = ids
    .filter((id) => /^(running|paused)$/.test(runs.store.require(id).status))
    .map((id) => runs.pause(id));
  const own = schedules.list(({ actor }) => actor === person);
  for (const session of sessions.open.values())
    if (session.actor === person && !session.isAtRest && !runs.store.ofSession(session.entry.id)) session.abort();
  const results = await Promise.allSettled([...pausing, ...own.map(({ id }) => schedules.setPaused(id, true))]);
  for (const result of results) if (result.status === 'rejected') log.warn(result.reason);

  for (const id of ids) {
    const { projectPath } = runs.store.require(id);
    if (!access.worksIn(person, projectPath) && access.worksIn(heir, projectPath)) runs.store.passOn(id, heir);
  }
  if (access.has(person, 'member')) return;
  passOnOwnership(db, person, heir);
  db.run(sql.updateTable('roleHolders').set({ person: heir }).where('person', '=', person));
  access.reload();
  for (const { requestId, assignee } of inbox.waiting()) if (assignee === person) runs.assign(requestId, heir);
}
