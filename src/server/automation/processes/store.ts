import { randomUUID } from 'node:crypto';
import type { FormRequest, Process, ProcessSummary } from '../../../contract/automation/processes.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { sql } from './tables.ts';

type Version = Pick<ProcessSummary, 'id' | 'version'>;

const SUMMARY = ['id', 'name', 'version', 'createdAt'] as const;

/** Every version of every process. None is changed or deleted, since instances rest on them. */
export class ProcessStore {
  readonly #db: Database;
  readonly #announcer: Announcer;

  constructor({ db, announcer }: { db: Database; announcer: Announcer }) {
    this.#db = db;
    this.#announcer = announcer;
  }

  list(): ProcessSummary[] {
    const all = this.#db.all(sql.selectFrom('processes').select(SUMMARY).where('removed', '=', 0).orderBy('version'));
    return [...new Map(all.map((row) => [row.id, row])).values()].toSorted((a, b) => a.name.localeCompare(b.name));
  }

  /** Without a version, the latest of one that is not removed. */
  require(id: string, version?: number): ProcessSummary & { xml: string; latest: number } {
    const versions = sql.selectFrom('processes').where('id', '=', id).orderBy('version', 'desc').limit(1);
    const row = this.#db.get(
      versions.select([...SUMMARY, 'xml']).where(version ? 'version' : 'removed', '=', version ?? 0),
    );
    if (!row) throw problems.unknownProcess();
    return { ...row, latest: this.#db.get(versions.select('version'))?.version ?? row.version };
  }

  /** Those that a call activity may mean by this: their id or name, or else the id in their file. The newest is first. */
  calledBy(key: string): (ProcessSummary & { xml: string })[] {
    const all = this.list().toSorted((a, b) => b.createdAt - a.createdAt);
    const named = all.filter(({ id, name }) => id === key || name.toLowerCase() === key.toLowerCase());
    if (named.length > 0) return named.map(({ id }) => this.require(id));
    const mentions = sql.selectFrom('processes').select('id').where('xml', 'like', `%id="${key}"%`).distinct();
    const candidates = new Set(this.#db.all(mentions).map(({ id }) => id));
    const tag = new RegExp(String.raw`<([\w.-]+:)?process\s([^<>]*\s)?id="${RegExp.escape(key)}"`);
    return all.flatMap(({ id }) => (candidates.has(id) ? this.require(id) : [])).filter(({ xml }) => tag.test(xml));
  }

  /** Returns its id. */
  add({ id, base, name, xml }: { id?: string; base?: number; name: string; xml: string }, actor: Actor): string {
    const latest = id ? this.require(id).latest : 0;
    if (base !== undefined && base !== latest) throw problems.changedMeanwhile({ version: latest });
    const row = { id: id ?? randomUUID(), version: latest + 1, name, xml, ...authoredBy(actor) };
    this.#db.run(sql.insertInto('processes').values(row));
    this.#announce();
    return row.id;
  }

  authorOf(id: string): Actor | undefined {
    return this.#db.get(sql.selectFrom('processes').select('actor').where('id', '=', id).where('version', '=', 1))
      ?.actor;
  }

  /** All who have had a hand in this version, since a later one keeps what the earlier ones said. */
  writersOf(id: string, version: number): Actor[] {
    const versions = sql.selectFrom('processes').where('id', '=', id).where('version', '<=', version);
    return this.#db.all(versions.select('actor').distinct()).map(({ actor }) => actor);
  }

  holdersOf(processId: string): Process['holders'] {
    return this.#db.all(sql.selectFrom('roleHolders').select(['role', 'person']).where('processId', '=', processId));
  }

  /** What a role of this version is called in the latest. */
  currentRole(process: Version | undefined, role: string | undefined): string | undefined {
    const later = sql
      .selectFrom('roleRenames')
      .where('processId', '=', process?.id ?? '')
      .where('version', '>', process?.version ?? 0);
    return this.#db
      .all(later.select(['oldRole', 'newRole']).orderBy('version'))
      .reduce((name, { oldRole, newRole }) => (name === oldRole ? newRole : name), role);
  }

  /** A step of a called process goes to that process's person, unless the instance's own process names one. */
  holderFor(
    process: Version | undefined,
    { role, calledProcess }: Pick<FormRequest, 'role' | 'calledProcess'>,
  ): Actor | undefined {
    const holderIn = (owner: Version | undefined) => {
      const current = this.currentRole(owner, role);
      return this.holdersOf(owner?.id ?? '').find((each) => each.role === current)?.person;
    };
    return holderIn(process) ?? (calledProcess && holderIn(calledProcess));
  }

  /** The latest version calls a role otherwise. Its person stays, for the instances of earlier versions too. */
  renameRole(processId: string, oldRole: string, newRole: string): void {
    const holder = { processId, role: oldRole };
    this.#db.run(
      sql.insertInto('roleRenames').values({ processId, version: this.require(processId).latest, oldRole, newRole }),
    );
    if (!this.holdersOf(processId).some(({ role }) => role === oldRole)) return;
    this.#db.run(sql.deleteFrom('roleHolders').where((is) => is.and({ processId, role: newRole })));
    this.#db.run(
      sql
        .updateTable('roleHolders')
        .set({ role: newRole })
        .where((is) => is.and(holder)),
    );
  }

  setHolder(processId: string, role: string, person: Actor | undefined, actor: Actor): void {
    this.require(processId);
    this.#db.run(
      person
        ? sql.replaceInto('roleHolders').values({ processId, role, person, ...authoredBy(actor) })
        : sql.deleteFrom('roleHolders').where((is) => is.and({ processId, role })),
    );
    this.#announce();
  }

  passOnRoles(person: Actor, heir: Actor): void {
    this.#db.run(sql.updateTable('roleHolders').set({ person: heir }).where('person', '=', person));
    this.#announce();
  }

  remove(id: string): void {
    this.#db.run(sql.updateTable('processes').set({ removed: 1 }).where('id', '=', id));
    this.#announce();
  }

  #announce(): void {
    this.#announcer.outdated('GET /api/processes');
    this.#announcer.outdated('GET /api/process');
  }
}
