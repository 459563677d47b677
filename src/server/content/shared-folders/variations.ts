import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Selectable } from 'kysely';
import type { RouteArgs } from '../../../contract/api.ts';
import { Chat } from '../../../contract/chat-socket.ts';
import type { Changed, Comparison, Variation } from '../../../contract/content/shared-folders.ts';
import { variationIdOf } from '../../../contract/conversations/assistant-folders.ts';
import { DAY_MS, LIMITS } from '../../../contract/platform/limits.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import type { Catalog, SessionRecords } from '../../conversations/history/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Observers, Sessions } from '../../conversations/sessions/index.ts';
import type { Audit } from '../../platform/audit.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { parseInput } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { isFolder } from '../../platform/paths.ts';
import { Serial } from '../../platform/serial.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import type { Documents } from '../documents/index.ts';
import { layOut, mergeSides } from './conflicts.ts';
import type { Folders } from './folders.ts';
import { problems } from './problems.ts';
import { Repository } from './repository.ts';
import { type Tables, sql } from './tables.ts';
import { type Sides, type Tree, changesBetween, requireRoom } from './tree.ts';
import { WorkingCopy } from './working-copy.ts';

const ALL = sql.selectFrom('variations').selectAll();

type Row = Selectable<Tables['variations']>;

export interface AssistantPort {
  agentFor(actor: Actor): string;
}

interface Parts {
  config: Config;
  db: Database;
  audit: Audit;
  catalog: Catalog;
  records: SessionRecords;
  projects: Projects;
  sessions: Sessions;
  observers: Observers;
  documents: Documents;
  folders: Folders;
  assistant: AssistantPort;
}

/** Without `prompt` it gets no conversation, and with an empty one a conversation that waits. */
interface Draft {
  title: string;
  prompt?: string;
  /** What its author began with, if that is not the folder as it is. */
  rebase?(tree: Tree): Tree;
  edit?(tree: Tree): Tree;
}

const present = ({ id, folderId, title, actor, state, changedAt, sessionId }: Row): Variation => ({
  id,
  folderId,
  title,
  state,
  changedAt,
  person: actor,
  sessionId: sessionId ?? undefined,
});

/** Agents never change a shared folder. They change a copy, which a person compares, and then merges or discards. */
export class Variations {
  readonly #parts: Parts;
  readonly #copies = new Map<string, WorkingCopy>();
  readonly #serial = new Serial();

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.observers.events.listen(({ event: { type }, turn }) => {
      const id = /^(turn_started|done|aborted|error)$/.test(type) && variationIdOf(turn.entry.projectPath);
      if (id) this.#inTurn(id, async () => parts.folders.announce()).catch((error: unknown) => log.debug(error));
    });
  }

  list(folderId: string, state: Row['state'] = 'open'): Variation[] {
    const own = ALL.where('folderId', '=', folderId).where('state', '=', state);
    return this.#parts.db.all(own.orderBy('createdAt', 'desc').limit(LIMITS.variations)).map(present);
  }

  find(id: string): Variation | undefined {
    const row = this.#parts.db.get(ALL.where('id', '=', id));
    return row && present(row);
  }

  async create(
    folderId: string,
    { title, prompt, rebase, edit }: Draft,
    actor: Actor,
    at?: string,
  ): Promise<Variation> {
    const { config, db, folders, projects, catalog, records, sessions, assistant } = this.#parts;
    const { repository, head } = folders.require(folderId);
    if (this.list(folderId).length >= LIMITS.variations) throw problems.tooManyVariations({ count: LIMITS.variations });
    const [id, current] = [randomUUID(), await repository.read(at ?? head)];
    const base = rebase?.(current) ?? current;
    const files = edit?.(base) ?? base;
    requireRoom(files);
    const trees = { base: await repository.keepTree(base), tree: await repository.keepTree(files) };
    const path = prompt === undefined ? null : join(assistantFolder(config), `variation-${id}`);
    if (path) await repository.copyTo(path, files);

    const row = {
      id,
      folderId,
      title,
      ...trees,
      path,
      sessionId: path && id,
      state: 'open' as const,
      changedAt: Date.now(),
      ...authoredBy(actor),
    };
    db.transaction(() => {
      db.run(sql.insertInto('variations').values(row));
      if (!path) return;
      // Others wrote its files, so nothing in it may run by itself.
      projects.save(path, { trusted: false, removed: true }, actor);
      records.label(catalog.createDraft(assistant.agentFor(actor), path, actor, id), { title }, actor);
    });
    folders.announce();
    if (prompt) await sessions.chat(parseInput(Chat, { type: 'chat', sessionId: id, prompt }), actor, () => {});
    return present(row);
  }

  compare(id: string): Promise<Comparison> {
    return this.#inTurn(id, async (row, leftOut) => {
      const { repository, head } = this.#parts.folders.require(row.folderId);
      const sides = await this.#sidesOf(row, head);
      const { conflicts } = await mergeSides(repository, sides);
      const { path } = row;
      return {
        ...present(row),
        tree: row.tree,
        head,
        changes: changesBetween(sides.base, sides.variation).map((change) => ({
          ...change,
          conflict: conflicts.has(change.file),
        })),
        isWorking: this.#isWorking(row),
        leftOut: leftOut.slice(0, 100),
        unsaved: path ? this.#parts.documents.store.unsavedIn(path).map((file) => relative(path, file)) : [],
      };
    });
  }

  /** As it was last compared. */
  sidesOf(id: string): Promise<Sides> {
    return this.#sidesOf(this.#require(id));
  }

  /** If work on it goes on, it is open again, with only what is new. */
  merge({ id, tree, head, sides: given }: RouteArgs<'POST /api/variation/merge'>, actor: Actor): Promise<Changed> {
    const { folders, audit } = this.#parts;
    return this.#inTurn(id, (row) => {
      this.#requireReady(row);
      const { repository, name } = folders.require(row.folderId);
      const chosen = new Map(given.map(({ file, side }) => [file, side]));
      const edit = async (_: Tree, current: string) => {
        // Other changes to the folder do no harm, unless a side was chosen against what it held.
        if (row.tree !== tree || (chosen.size > 0 && current !== head)) throw problems.changedMeanwhile();
        const sides = await this.#sidesOf(row, current);
        const merged = await mergeSides(repository, sides, chosen);
        const file = merged.conflicts.values().find((each) => !chosen.has(each));
        if (file !== undefined) throw problems.unsettled({ file });
        return merged.tree;
      };
      return folders.change(row.folderId, { actor, action: 'merge', subject: row.title }, edit, () => {
        this.#update(row, { state: 'merged', base: row.tree });
        audit.add(actor, { action: 'merged', subject: row.title, detail: name });
      });
    });
  }

  settle(id: string, actor: Actor): Promise<Variation> {
    return this.#inTurn(id, async (row) => {
      this.#requireReady(row);
      const { repository, head } = this.#parts.folders.require(row.folderId);
      const { tree, prompt, count } = await layOut(repository, await this.#sidesOf(row, head), row.title);
      if (count === 0) throw problems.noConflict();
      const next = await this.create(
        row.folderId,
        { title: titleFrom(row.title), prompt, edit: () => tree },
        actor,
        head,
      );
      this.#update(row, { state: 'discarded' });
      return next;
    });
  }

  /** It does not read the copy, which may have grown too large for that. */
  discard(id: string, undoes: boolean): Promise<void> {
    return this.#serial.run(id, async () => {
      const row = this.#require(id);
      if (row.state === 'merged') throw problems.notOpen();
      if (!undoes && this.#isWorking(row)) this.#parts.sessions.open.get(id)?.abort();
      this.#update(row, { state: undoes ? 'open' : 'discarded' });
    });
  }

  /** Deletes the copies of those long closed, unless one holds a file that the repository could not take. */
  async purgeOld(): Promise<void> {
    const { config, db } = this.#parts;
    for (const { folderId, base, tree } of db.all(ALL.where('state', '!=', 'merged')))
      for (const hash of [base, tree]) await new Repository(config, folderId).protect(hash);
    const isOld = ({ state, changedAt }: Row) => state !== 'open' && changedAt < Date.now() - LIMITS.trashDays * DAY_MS;
    for (const { id } of db.all(ALL.where('path', 'is not', null)).filter(isOld)) {
      await this.#inTurn(id, async (row, leftOut) => {
        if (!isOld(row) || !row.path || leftOut.length > 0) return;
        this.#update(row, { path: null });
        await rm(row.path, { recursive: true, force: true });
      }).catch((error: unknown) => log.debug(error));
    }
  }

  drain(): Promise<void> {
    return this.#serial.drain();
  }

  /** Gives `work` the variation with what its copy holds now. */
  #inTurn<Result>(id: string, work: (row: Row, leftOut: string[]) => Promise<Result>): Promise<Result> {
    return this.#serial.run(id, async () => {
      const row = this.#require(id);
      if (!row.path || !isFolder(row.path)) return work(row, []);
      const { repository } = this.#parts.folders.require(row.folderId);
      const copy = this.#copies.get(id) ?? new WorkingCopy(repository, row.path);
      this.#copies.set(id, copy);
      const { tree: files, leftOut } = await copy.read(await repository.read(row.base));
      const tree = await repository.keepTree(files);
      if (tree !== row.tree) this.#update(row, { tree, state: row.state === 'merged' ? 'open' : row.state });
      return work(this.#require(id), leftOut);
    });
  }

  async #sidesOf({ folderId, base, tree }: Row, head?: string): Promise<Sides> {
    const read = (at?: string) => this.#parts.folders.read(folderId, at);
    const [before, folder, variation] = await Promise.all([read(base), read(head), read(tree)]);
    return { base: before, folder, variation };
  }

  #isWorking({ id }: Row): boolean {
    return this.#parts.sessions.open.get(id)?.state.running === true;
  }

  #requireReady(row: Row): void {
    if (row.state !== 'open') throw problems.notOpen();
    if (this.#isWorking(row)) throw problems.stillWorking();
  }

  #require(id: string): Row {
    const row = this.#parts.db.get(ALL.where('id', '=', id));
    if (!row) throw problems.unknownVariation();
    return row;
  }

  #update({ id }: Row, fields: Partial<Row>): void {
    this.#parts.db.run(
      sql
        .updateTable('variations')
        .set({ ...fields, changedAt: Date.now() })
        .where('id', '=', id),
    );
    if (fields.state !== 'open') this.#copies.delete(id);
    this.#parts.folders.announce();
  }
}
