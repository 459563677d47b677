import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rm, rmdir } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Project, TrashEntry } from '../../../contract/conversations/projects.ts';
import { DAY_MS, LIMITS } from '../../../contract/platform/limits.ts';
import type { Agents } from '../../conversations/agents/index.ts';
import type { Catalog, SessionEntry, SessionRecords } from '../../conversations/history/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Sessions } from '../../conversations/sessions/index.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { entryAt, markOfFile } from '../../platform/disk.ts';
import { copy, duplicate, move } from '../../platform/paths.ts';
import { Serial } from '../../platform/serial.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { type Tables, sql } from './tables.ts';

const NAMES_IN_TITLE = 3;

type NewEntry = Pick<TrashEntry, 'kind' | 'title' | 'projectPath'> & { cause?: Version['cause']; marks?: string };

export interface Version {
  projectPath: string;
  paths: string[];
  cause: NonNullable<TrashEntry['cause']>;
  actor: Actor;
}

/** Workspaces stand on the trash, so this is all that it knows of them. `folder` is the one that an entry came from. */
interface WorkspacesPort {
  /** Makes that folder again. True if it had gone, so that the entry's files may replace what is there now. */
  reopen(folder: string, trashId: string, actor: Actor): Promise<boolean>;
  onPurged(folder: string, trashId: string): Promise<void>;
}

interface Parts {
  config: Config;
  db: Database;
  agents: Agents;
  catalog: Catalog;
  records: SessionRecords;
  projects: Projects;
  sessions: Sessions;
}

/** Whatever was deleted or overwritten, kept whole under the data folder so that it can come back. */
export class Trash {
  readonly #parts: Parts;
  readonly #restores = new Serial();
  #workspaces: WorkspacesPort | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  useWorkspaces(workspaces: WorkspacesPort): void {
    this.#workspaces = workspaces;
  }

  list(): TrashEntry[] {
    return this.#parts.db.all(
      sql
        .selectFrom('trash')
        .select(['id', 'kind', 'title', 'projectPath', 'cause', 'createdAt as deletedAt'])
        .orderBy('createdAt', 'desc'),
    );
  }

  /** Returns the id with which to undo it, or nothing if there was nothing to delete. */
  async deleteSession(sessionId: string, actor: Actor): Promise<string | undefined> {
    const session = await this.#parts.catalog.find(sessionId);
    return (
      session &&
      this.#put({ kind: 'session', title: session.title, projectPath: session.projectPath }, [session], actor)
    );
  }

  async deleteProject(projectId: string, actor: Actor): Promise<string | undefined> {
    const { projects, catalog } = this.#parts;
    const project = await projects.find(projectId);
    if (!project) return undefined;
    const sessions = (await catalog.contents()).sessions.filter(({ projectPath, partOf, isStep }) =>
      [projectPath, !isStep && partOf].includes(project.path),
    );
    await this.#parts.sessions.requireNoneElsewhere(sessions.map(({ id }) => id));
    await projects.endWorkIn(project);
    const id = await this.#put({ kind: 'project', title: project.name, projectPath: project.path }, sessions, actor);
    projects.save(project.path, { trusted: project.trusted, removed: true }, actor);
    return id;
  }

  /** Takes the folder of a deleted run, with its conversations. An empty one is only removed, and has no entry. */
  async deleteRunFolder({ path, trusted }: Project, title: string, actor: Actor): Promise<string | undefined> {
    const { projects, catalog, sessions } = this.#parts;
    const doomed = (await catalog.contents()).sessions.filter(({ projectPath }) => projectPath === path);
    await sessions.requireNoneElsewhere(doomed.map(({ id }) => id));
    const folders = existsSync(path) ? [path] : [];
    const isEmpty = doomed.length === 0 && folders.every((folder) => readdirSync(folder).length === 0);
    const entry = { kind: 'project', title, projectPath: path } as const;
    const id = isEmpty ? undefined : await this.#put(entry, doomed, actor, folders);
    if (isEmpty && folders.length > 0) await rmdir(path);
    projects.save(path, { trusted, removed: true }, actor);
    this.#forgetFolderIfUnused(path);
    return id;
  }

  async deleteFile(projectPath: string, path: string, actor: Actor): Promise<string> {
    const id = randomUUID();
    this.#record(id, { kind: 'file', title: relative(projectPath, path), projectPath }, [path], actor);
    try {
      for (const { original, trashed } of this.#moves(id, 'file', [path])) await move(original, trashed);
    } catch (error) {
      if (!existsSync(this.#folderOf(id)) || readdirSync(this.#folderOf(id)).length === 0) await this.purge(id);
      throw error;
    }
    return id;
  }

  /** Takes what a workspace's folder holds that is saved nowhere else. `files` are named from its `root`. */
  async keepWorkspace(kept: {
    title: string;
    projectPath: string;
    folder: string;
    root: string;
    files: string[];
    actor: Actor;
  }) {
    const { projectPath, folder, root, actor } = kept;
    const [id, paths] = [randomUUID(), kept.files.map((file) => join(root, file))];
    const title = [kept.title, namesOf(root, paths)].filter(Boolean).join(': ');
    this.#record(id, { kind: 'workspace', title, projectPath, marks: JSON.stringify([folder]) }, paths, actor);
    try {
      // Copied, so that a crash leaves the workspace whole.
      for (const { original, trashed } of this.#moves(id, 'workspace', paths)) await duplicate(original, trashed);
    } catch (error) {
      await this.#forget(id);
      throw error;
    }
    return id;
  }

  /**
   * Copies files, then lets `overwrite` change them, and returns the entry that undoes it. For a
   * file that did not exist, restoring removes it again.
   */
  async keepVersion({ projectPath, paths, cause, actor }: Version, overwrite: () => Promise<unknown>): Promise<string> {
    const id = randomUUID();
    const before = paths.map(markOfFile);
    try {
      for (const { original, trashed } of this.#moves(id, 'version', paths)) {
        if (entryAt(original)) await copy(original, trashed);
      }
      this.#record(id, { kind: 'version', title: namesOf(projectPath, paths), projectPath, cause }, paths, actor);
      await overwrite();
    } catch (error) {
      if (isDeepStrictEqual(paths.map(markOfFile), before)) await this.purge(id);
      throw error;
    }
    this.#parts.db.run(
      sql
        .updateTable('trash')
        .set({ marks: JSON.stringify(paths.map(markOfFile)) })
        .where('id', '=', id),
    );
    return id;
  }

  /** One at a time, since a second restore of a version would find it gone and remove its files. */
  restore(id: string, force: boolean, actor: Actor): Promise<void> {
    return this.#restores.run(id, async () => {
      const row = this.#parts.db.get(sql.selectFrom('trash').selectAll().where('id', '=', id));
      if (!row) throw problems.gone();
      await (row.kind === 'version' ? this.#restoreVersion(row, force, actor) : this.#restoreDeleted(row, actor));
    });
  }

  projectPathOf(id: string): string | undefined {
    return this.#parts.db.get(sql.selectFrom('trash').select('projectPath').where('id', '=', id))?.projectPath;
  }

  async #restoreVersion(
    { id, projectPath, files, marks }: Tables['trash'],
    force: boolean,
    actor: Actor,
  ): Promise<void> {
    const [paths, expected]: [string[], string[]] = [JSON.parse(files), JSON.parse(marks ?? '[]')];
    const edited = paths.filter((path, index) => markOfFile(path) !== expected[index]);
    if (edited.length > 0 && !force) throw problems.editedSince({ names: namesOf(projectPath, edited) });
    await this.keepVersion({ projectPath, paths, cause: 'restore', actor }, async () => {
      for (const path of paths) if (entryAt(path)) await rm(path, { recursive: true });
      for (const { trashed, original } of this.#moves(id, 'version', paths))
        if (entryAt(trashed)) await copy(trashed, original);
    });
    await this.purge(id);
  }

  async #restoreDeleted({ id, kind, projectPath, files, marks }: Tables['trash'], actor: Actor): Promise<void> {
    const { projects, records, catalog } = this.#parts;
    const moves = this.#moves(id, kind, JSON.parse(files)).filter(({ trashed }) => entryAt(trashed));
    if (kind === 'workspace' && (await this.#workspaces?.reopen(folderIn(marks), id, actor)))
      for (const { original } of moves) await rm(original, { recursive: true, force: true });
    const taken = moves.find(({ original }) => entryAt(original));
    if (taken) throw problems.wouldOverwrite({ path: taken.original });
    for (const { trashed, original } of moves) await move(trashed, original);
    if (kind === 'project')
      projects.save(projectPath, { trusted: projects.isTrusted(projectPath), removed: false }, actor);
    records.restore(id);
    await this.purge(id);
    await catalog.contents();
  }

  async purge(id: string): Promise<void> {
    const row = this.#parts.db.get(sql.selectFrom('trash').select(['kind', 'marks']).where('id', '=', id));
    await this.#forget(id);
    if (row?.kind === 'workspace') await this.#workspaces?.onPurged(folderIn(row.marks), id);
  }

  async #forget(id: string): Promise<void> {
    this.#parts.records.purge(id);
    const row = this.#parts.db.get(sql.deleteFrom('trash').where('id', '=', id).returning('projectPath'));
    if (row) this.#forgetFolderIfUnused(row.projectPath);
    await rm(this.#folderOf(id), { recursive: true, force: true });
  }

  /** The record of a deleted run's folder says whose its entries are, so it stays for as long as they do. */
  #forgetFolderIfUnused(path: string): void {
    const { db, projects } = this.#parts;
    if (!db.get(sql.selectFrom('trash').select('id').where('projectPath', '=', path))) projects.forgetRunFolder(path);
  }

  async purgeOld(now = Date.now()): Promise<void> {
    for (const { id, deletedAt } of this.list()) if (now - deletedAt > LIMITS.trashDays * DAY_MS) await this.purge(id);
  }

  #record(id: string, entry: NewEntry, files: string[], actor: Actor): void {
    this.#parts.db.run(
      sql.insertInto('trash').values({ id, ...entry, files: JSON.stringify(files), ...authoredBy(actor) }),
    );
  }

  async #put(entry: NewEntry, doomed: SessionEntry[], actor: Actor, folders: string[] = []): Promise<string> {
    const { db, agents, catalog, records, sessions } = this.#parts;
    await sessions.close(doomed.map((session) => session.id));
    // A process that has just ended may have written its first transcript.
    const { byId } = await catalog.contents();
    const files = doomed.flatMap(({ id, agent }) => {
      const transcript = byId.get(id)?.transcript;
      return transcript ? agents.get(agent).history.filesOf(transcript) : [];
    });
    files.push(...folders);
    // The entry comes first, so that a crash half way leaves nothing that cannot be restored.
    const id = randomUUID();
    db.transaction(() => {
      this.#record(id, entry, files, actor);
      for (const session of doomed) records.label(session, { trashId: id }, actor);
    });
    for (const { original, trashed } of this.#moves(id, entry.kind, files)) await move(original, trashed);
    if (doomed[0]) await catalog.refresh(doomed[0].id);
    return id;
  }

  /** A version's files come from many folders, and their names may be the same. */
  #moves(id: string, kind: TrashEntry['kind'], files: string[]) {
    return files.map((original, index) => ({
      original,
      trashed: join(
        this.#folderOf(id),
        kind === 'version' || kind === 'workspace' ? String(index) : '',
        basename(original),
      ),
    }));
  }

  #folderOf(id: string): string {
    return join(this.#parts.config.dataDir, 'trash', id);
  }
}

const folderIn = (marks: string | null): string => JSON.parse(marks ?? '[]')[0];

function namesOf(projectPath: string, paths: string[]): string {
  const names = paths.slice(0, NAMES_IN_TITLE).map((path) => relative(projectPath, path));
  return names.join(', ') + (paths.length > names.length ? ` +${paths.length - names.length}` : '');
}
