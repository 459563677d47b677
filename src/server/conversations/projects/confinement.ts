import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Project } from '../../../contract/conversations/projects.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import { foldersUpFrom, isWithin, realPath } from '../../platform/paths.ts';
import type { Catalog } from '../history/index.ts';
import type { Locations } from '../locations/index.ts';
import { isSystemFolder } from './folders.ts';
import { problems } from './problems.ts';
import type { Projects } from './projects.ts';

/** A home folder becomes a project as soon as an agent has once run in it. */
const KEY_FOLDERS = ['.ssh', '.gnupg', '.aws', '.config/gh'];

export interface Place {
  /** The real path. */
  path: string;
  /** The innermost project that holds it, and that project's real path. */
  project: Project;
  root: string;
}

/** Decides which paths a request may reach: those that really lie inside a project. */
export class Confinement {
  readonly #config: Config;
  readonly #projects: Projects;
  readonly #catalog: Catalog;
  readonly #locations: Locations;
  /** The projects by their real paths, for as long as the conversations and the projects stay the same. */
  #known: { sessions: unknown; roots: Promise<Map<string, Project>> } | undefined;

  constructor(parts: { config: Config; projects: Projects; catalog: Catalog; locations: Locations }) {
    this.#config = parts.config;
    this.#projects = parts.projects;
    this.#catalog = parts.catalog;
    this.#locations = parts.locations;
    parts.projects.changed.listen(() => (this.#known = undefined));
  }

  /** Follows links, as reading and writing do. */
  async target(given: string): Promise<Place> {
    return (await this.judge())(given);
  }

  /** A link is taken as itself, as renaming and deleting do. */
  async entry(given: string): Promise<Place> {
    const path = isAbsolute(given) ? resolve(given) : given;
    return (await this.judge())(path, join(realPath(dirname(path)), basename(path)));
  }

  /** For many paths at once. The function throws for one that is out of bounds. */
  async judge(): Promise<(given: string, real?: string) => Place> {
    const roots = await this.#roots();
    return (given, path = realPath(resolve(given))) => {
      const found = isAbsolute(given) && this.#holderOf(path, roots);
      const isOurs =
        found &&
        (found.project.ofAssistant ?? (found.project.partOf && isWithin(realPath(this.#config.dataDir), found.root)));
      if (!found || (!isOurs && isSystemFolder(found.root, this.#config.userHome)))
        throw problems.outsideProjects({ path: given });
      if (this.closedFolders(found.root).some((folder) => isWithin(folder, path)))
        throw problems.holdsKeys({ path: given });
      return { ...found, path };
    };
  }

  /** The places in a project that stay out of reach. */
  closedFolders(root: string): string[] {
    const { userHome, dataDir } = this.#config;
    const keys = [userHome, root].flatMap((parent) => KEY_FOLDERS.map((name) => realPath(join(parent, name))));
    return [...new Set([...keys, realPath(dataDir)])].filter((folder) => isWithin(root, folder));
  }

  async #roots(): Promise<Map<string, Project>> {
    const { byId: sessions } = await this.#catalog.contents();
    if (this.#known?.sessions === sessions) return this.#known.roots;
    const byRoot = (projects: Project[]) => new Map(projects.toReversed().map((each) => [realPath(each.path), each]));
    return (this.#known = { sessions, roots: this.#projects.list().then(byRoot) }).roots;
  }

  #runFolderAround(path: string): Omit<Place, 'path'> | undefined {
    const parent = assistantFolder(this.#config);
    const realParent = realPath(parent);
    const [name = ''] = isWithin(realParent, path) ? relative(realParent, path).split(sep) : [];
    const project = name ? this.#projects.runFolderAt(join(parent, name)) : undefined;
    return project && { root: join(realParent, name), project };
  }

  #holderOf(path: string, roots: Map<string, Project>): Omit<Place, 'path'> | undefined {
    const projectAround = (inner: string) => {
      const root = foldersUpFrom(inner).find((folder) => roots.has(folder));
      const project = roots.get(root ?? '');
      return root && project && realPath(project.path) === root ? { root, project } : undefined;
    };
    const { worktree, projectPath } = this.#locations.of(path) ?? {};
    if (!worktree || !projectPath || worktree.removed) {
      const found = this.#runFolderAround(path) ?? projectAround(path);
      return (
        found && { ...found, project: { ...found.project, trusted: this.#projects.isTrusted(found.project.path) } }
      );
    }
    // A worktree of the user's reaches as far as its project does in the main checkout.
    const original = worktree.kind === 'external' ? projectAround(projectPath)?.root : projectPath;
    if (!original) return undefined;
    const isInner = isWithin(worktree.projectPath, original);
    const root = isInner ? join(worktree.path, relative(worktree.projectPath, original)) : worktree.path;
    const belonging = { worktree, projectPath: isInner ? original : worktree.projectPath };
    return { root, project: this.#projects.asProject(root, belonging) };
  }
}
