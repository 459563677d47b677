import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { basename, sep } from 'node:path';
import type { Project } from '../../../contract/conversations/projects.ts';
import { encodeProjectPath } from '../../../contract/platform/project-id.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import type { Access } from '../../platform/access.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { UserError, codeOf } from '../../platform/errors.ts';
import { isFolder, isWithin, realPath } from '../../platform/paths.ts';
import { type Actor, authoredBy, flag } from '../../platform/tables.ts';
import type { Agents } from '../agents/index.ts';
import type { Catalog } from '../history/index.ts';
import type { Belonging, Locations, WorktreeRecord } from '../locations/index.ts';
import { projectFolder } from './folders.ts';
import { problems } from './problems.ts';
import { RunFolders } from './run-folders.ts';
import { sql } from './tables.ts';

/** The folders that agents work in: those with history, and those that the user added. */
export class Projects {
  readonly changed = new Signal();
  readonly #config: Config;
  readonly #ofAssistant: string;
  readonly #db: Database;
  readonly #agents: Agents;
  readonly #catalog: Catalog;
  readonly #locations: Locations;
  readonly #runFolders: RunFolders;
  readonly #access: Access | undefined;

  constructor(parts: {
    config: Config;
    db: Database;
    agents: Agents;
    catalog: Catalog;
    locations: Locations;
    access?: Access;
  }) {
    this.#locations = parts.locations;
    this.#access = parts.access;
    this.#config = parts.config;
    this.#ofAssistant = assistantFolder(parts.config) + sep;
    this.#db = parts.db;
    this.#runFolders = new RunFolders(parts.config, parts.db);
    this.#agents = parts.agents;
    this.#catalog = parts.catalog;
    parts.access?.onRemoval(({ person, heir }) => {
      for (const { path } of this.#db.all(sql.selectFrom('projects').select('path').where('actor', '=', person)))
        if (this.isOfAssistant(path)) this.passOn(path, heir);
    });
  }

  /** The folder of a process's instance or of a hand-over is among them only if `including` is its path or id. */
  async list(including = ''): Promise<Project[]> {
    const { sessions, emptyProjects } = await this.#catalog.contents();
    const named = this.#runFolders.rowsNamed(including);
    const byPath = new Map<string, Project>();
    const add = (path: string, updatedAt: number, id = encodeProjectPath(path)) => {
      const name = basename(path) || path;
      const project: Project = {
        id,
        name,
        path,
        sessions: [],
        archivedCount: 0,
        trusted: this.isTrusted(path),
        ofAssistant: this.isOfAssistant(path) || undefined,
        updatedAt,
      };
      byPath.set(path, project);
      return project;
    };

    for (const { id, partOf, isStep, updatedAt, archived, transcript, ...session } of sessions) {
      const path = partOf ?? session.projectPath;
      if (isStep || (this.#runFolders.has(path) && !named.some((row) => row.path === path))) continue;
      const folder = transcript?.projectPath === path ? transcript.folder : undefined;
      const project = byPath.get(path) ?? add(path, updatedAt, folder);
      if (archived) project.archivedCount++;
      else project.sessions.push(id);
    }
    const rows = [...this.#runFolders.otherRows(), ...named];
    for (const row of rows) {
      const path = row.removed ? undefined : (this.#locations.lastSeen(row.path)?.projectPath ?? row.path);
      if (path && !byPath.has(path)) add(path, row.createdAt);
    }
    const taken = new Set([...rows, ...byPath.values()].map(({ path }) => encodeProjectPath(path)));
    for (const [id, path] of emptyProjects)
      if (!taken.has(id) && !byPath.has(path) && !this.#runFolders.has(path) && !this.#locations.lastSeen(path))
        add(path, 0, id);

    const projects = [...byPath.values()];
    for (const sharing of Map.groupBy(projects, ({ id }) => id).values()) {
      if (sharing.length > 1) for (const project of sharing) project.id = `${project.id}~${pathHash(project.path)}`;
    }
    return projects.toSorted((a, b) => b.updatedAt - a.updatedAt);
  }

  /** The folders of the worktrees that are there, which the workbench opens as it does projects. */
  async worktrees(): Promise<Project[]> {
    const byFolder = Map.groupBy((await this.#catalog.contents()).sessions, ({ projectPath }) => projectPath);
    const trust = new Map<string, boolean>();
    const isTrusted = ({ path, projectPath }: WorktreeRecord) =>
      trust.get(projectPath) ?? !!trust.set(projectPath, this.isTrusted(path)).get(projectPath);
    return this.#locations
      .present()
      .filter(({ kind, path }) => kind !== 'trial' && isFolder(path))
      .map((worktree) => ({
        ...this.asProject(worktree.path, { projectPath: worktree.projectPath, worktree }, isTrusted(worktree)),
        sessions: (byFolder.get(worktree.path) ?? []).flatMap(({ id, archived }) => (archived ? [] : id)),
      }));
  }

  /** A folder in a worktree, in the shape of a project. */
  asProject(path: string, { projectPath: partOf, worktree }: Belonging, trusted = this.isTrusted(path)): Project {
    return {
      id: encodeProjectPath(path),
      name: basename(worktree.root),
      path,
      sessions: [],
      archivedCount: 0,
      trusted,
      partOf,
      workspaceId: worktree.workspaceId ?? undefined,
      updatedAt: 0,
    };
  }

  /** The folder of a process's instance or of a hand-over, if that is what this path is. */
  runFolderAt(path: string): Project | undefined {
    const [row] = this.#runFolders.rowsNamed(path);
    if (row?.path !== path || row.removed) return undefined;
    const facts = { trusted: this.isTrusted(path), ofAssistant: true, updatedAt: row.createdAt };
    return { id: encodeProjectPath(path), name: basename(path), path, sessions: [], archivedCount: 0, ...facts };
  }

  /** Drops all record of a run's folder that has been deleted. Any other project is left as it is. */
  forgetRunFolder(path: string): void {
    if (!this.#runFolders.has(path)) return;
    this.#db.run(sql.deleteFrom('projects').where('path', '=', path).where('removed', '=', 1));
    this.#db.run(sql.deleteFrom('folderMarks').where('path', '=', path));
    this.#access?.forgetOwner(path);
  }

  /** An id with a `~` part keeps working when the folder that it collided with has gone. */
  async find(id: string): Promise<Project | undefined> {
    const projects = await this.list(id);
    const project = projects.find((p) => p.id === id || `${p.id}~${pathHash(p.path)}` === id);
    if (project) return project;
    const sharing = projects.filter((p) => p.id.startsWith(`${id}~`)).map((p) => p.id);
    if (sharing.length > 0)
      throw new UserError(409, `Several folders share the id ${id}. Use ${sharing.join(' or ')}.`);
    return (await this.worktrees()).find((worktree) => worktree.id === id);
  }

  async require(id: string): Promise<Project> {
    const project = await this.find(id);
    if (!project) throw problems.unknownProject({ id });
    return project;
  }

  async requirePath(path: string): Promise<Project> {
    const belonging = this.#locations.of(path);
    if (belonging && !belonging.worktree.removed) return this.asProject(path, belonging);
    const project = (await this.list(path)).find((candidate) => candidate.path === path);
    if (!project) throw problems.notAProject({ path });
    return project;
  }

  async register(typedPath: string, actor: Actor): Promise<Project> {
    const path = projectFolder(typedPath, this.#config.userHome);
    await mkdir(path, { recursive: true }).catch((error: unknown) => {
      const code = codeOf(error);
      if (code === 'EEXIST' || code === 'ENOTDIR') throw problems.isAFile({ path });
      throw problems.cannotCreate({ path, code: code ?? '' });
    });
    this.save(path, { trusted: true, removed: false }, actor);
    return this.requirePath(path);
  }

  /** A decision made here overrides one made in an agent's own program. What a member has put in a folder never runs. */
  isTrusted(path: string): boolean {
    if (this.#access?.isConfined(path)) return false;
    const { projectPath = path, worktree } = this.#locations.of(path) ?? {};
    // A worktree of the user's may have been trusted before its project was known.
    const paths = worktree?.kind === 'external' ? [projectPath, path] : [projectPath];
    const [row] = paths.flatMap((each) =>
      this.#db.all(sql.selectFrom('projects').select('trusted').where('path', '=', each)),
    );
    return row
      ? row.trusted === 1
      : this.#agents.all.values().some((agent) => paths.some((each) => agent.trusts(each)));
  }

  /** Gives one of the assistant's folders to another person. What is in it is not theirs, so it is not trusted. */
  passOn(path: string, heir: Actor): void {
    if (!this.#access?.isTrustedAuthor(this.authorOf(path) ?? heir)) this.confine(path);
    this.#db.run(sql.updateTable('projects').set({ actor: heir, trusted: 0 }).where('path', '=', path));
    this.#access?.forgetOwner(path);
    this.changed.emit();
  }

  confine(path: string): void {
    this.#db.run(sql.updateTable('projects').set({ confined: 1 }).where('path', '=', path));
  }

  holdsMembersWork(path: string): boolean {
    return this.#db.get(sql.selectFrom('projects').select('confined').where('path', '=', path))?.confined === 1;
  }

  /** Ends all that runs in a project and its worktrees, but not in other projects that lie inside its folder. */
  async endWorkIn({ path, partOf }: Project): Promise<void> {
    const inner = (await this.list()).filter((other) => other.path !== path && isWithin(path, other.path));
    const holds = (place: string) => isWithin(path, place) && !inner.some((other) => isWithin(other.path, place));
    const placeOf = (folder: string) => (!partOf && this.#locations.lastSeen(folder)?.projectPath) || folder;
    await this.#access?.cutOff({ covers: (_, folder) => [folder, realPath(folder)].map(placeOf).some(holds) });
  }

  isOfAssistant(path: string): boolean {
    return path.startsWith(this.#ofAssistant);
  }

  /** A folder of the assistant's stays with the person it was made for. A worktree's trust is its project's. */
  save(given: string, { trusted, removed }: { trusted: boolean; removed: boolean }, actor: Actor): void {
    const path = removed ? given : (this.#locations.of(given)?.projectPath ?? given);
    const fields = { trusted: flag(trusted), removed: flag(removed) };
    this.#db.run(
      sql
        .insertInto('projects')
        .values({ path, ...fields, ...authoredBy(actor) })
        .onConflict((conflict) => conflict.doUpdateSet({ ...fields, ...(!this.isOfAssistant(path) && { actor }) })),
    );
    this.changed.emit();
  }

  authorOf(path: string): Actor | undefined {
    return this.#db.get(sql.selectFrom('projects').select('actor').where('path', '=', path))?.actor;
  }
}

function pathHash(path: string): string {
  return createHash('sha256').update(path).digest('hex').slice(0, 8);
}
