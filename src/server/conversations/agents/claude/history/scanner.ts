import { type FSWatcher, existsSync, statSync, watch } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { mayBeRunFolder } from '../../../../../contract/conversations/assistant-folders.ts';
import { encodeProjectPath } from '../../../../../contract/platform/project-id.ts';
import { Signal } from '../../../../../contract/platform/signal.ts';
import { coalesce } from '../../../../platform/coalesce.ts';
import { inBackground, log } from '../../../../platform/log.ts';
import { isFolder } from '../../../../platform/paths.ts';
import type { WorkerClient } from '../../../../platform/worker-rpc.ts';
import type { Listing, Transcript } from '../../port.ts';
import { namesIn } from './project-folder.ts';
import type { Summary } from './summary.ts';
import type { Reader } from './worker.ts';

const SETTLE_MS = 60;
const POLL_MS = 2000;
/** Each instance of a process that has used an agent leaves a folder here. It rests after this long without a change. */
const REST_AFTER_MS = 15 * 60_000;
const RESTING_PER_POLL = 50;
/** `agent-…` files are the subagents of older versions. */
const TRANSCRIPT = /^(?!agent-)([\w-]{1,128})\.jsonl$/;

interface Folder {
  /** Tells a folder from a new one of the same name, which needs a new watcher. */
  identity: string;
  watcher?: FSWatcher;
  files: Map<string, Summary>;
  guessedPath?: string;
  usedAt: number;
}

/** Keeps the list of transcripts current, by reading again only the files that changed. */
export class Scanner {
  readonly changed = new Signal<string[]>();
  readonly #root: string;
  readonly #reader: WorkerClient<Reader>;
  readonly #folders = new Map<string, Folder>();
  /** Folders that have no watcher. A few of them are looked at in each poll, in turn, and any that is asked for. */
  readonly #resting = new Set<string>();
  /** The root's time of change when it was last listed, if no later change can have the same. */
  #listedAt: number | undefined;
  readonly #awake = new Set<string>();
  /** The files to read again, by folder. */
  readonly #dirty = new Map<string, Set<string>>();
  readonly #updateSoon = coalesce(SETTLE_MS, () => inBackground(this.list()));
  // The root is polled: it may not exist yet, and listing it is cheap.
  readonly #timer = setInterval(() => this.#poll(), POLL_MS).unref();
  #listing: Promise<Listing> = Promise.resolve({ transcripts: new Map(), emptyProjects: new Map() });

  constructor(root: string, reader: WorkerClient<Reader>) {
    this.#root = root;
    this.#reader = reader;
  }

  list(): Promise<Listing> {
    const previous = this.#listing;
    const next = previous.then((listing) => this.#update(listing));
    this.#listing = next.catch(() => previous);
    return next;
  }

  async refresh(sessionId: string, projectPath = ''): Promise<void> {
    const name = `${sessionId}.jsonl`;
    // By its last part, since Claude Code names a folder after the path with its links resolved.
    const [whole, ending] = [encodeProjectPath(projectPath), encodeProjectPath(basename(projectPath))];
    if (mayBeRunFolder(projectPath))
      for (const folder of this.#resting) if (folder === whole || folder.endsWith(ending)) this.#wake(folder);
    for (const folder of this.#awake) {
      if (this.#folders.get(folder)?.files.has(name) || existsSync(join(this.#root, folder, name)))
        this.#mark(folder, [name]);
    }
    await this.list();
  }

  close(): void {
    clearInterval(this.#timer);
    for (const { watcher } of this.#folders.values()) watcher?.close();
  }

  #poll(): void {
    for (const name of this.#awake) {
      const folder = this.#folders.get(name);
      // A system that has run out of watchers still updates, only later.
      if (!folder?.watcher) this.#markChanged(name);
      if (folder && mayRest(name, folder.usedAt) && !this.#dirty.has(name)) this.#rest(name);
    }
    for (const name of this.#resting.values().take(RESTING_PER_POLL).toArray()) {
      this.#markChanged(name);
      if (this.#dirty.has(name)) this.#wake(name);
      else this.#rest(name);
    }
    if (this.changed.listenerCount > 0) inBackground(this.list());
  }

  /** Puts it last in the queue of those that rest. */
  #rest(name: string): void {
    const folder = this.#folders.get(name);
    folder?.watcher?.close();
    if (folder) folder.watcher = undefined;
    this.#awake.delete(name);
    this.#resting.delete(name);
    this.#resting.add(name);
  }

  #wake(name: string): void {
    const folder = this.#folders.get(name);
    if (!folder || !this.#resting.delete(name)) return;
    this.#awake.add(name);
    Object.assign(folder, { watcher: this.#watch(name), usedAt: Date.now() });
    this.#markChanged(name);
  }

  #mark(folder: string, names: string[]): void {
    const dirty = this.#dirty.get(folder) ?? new Set();
    for (const name of names) if (TRANSCRIPT.test(name)) dirty.add(name);
    this.#dirty.set(folder, dirty);
  }

  #markChanged(folder: string): void {
    const files = this.#folders.get(folder)?.files ?? new Map<string, Summary>();
    const modifiedAt = (name: string) => statSync(join(this.#root, folder, name), { throwIfNoEntry: false })?.mtimeMs;
    const changed = [...namesIn(join(this.#root, folder)), ...files.keys()].filter(
      (name) => TRANSCRIPT.test(name) && files.get(name)?.updatedAt !== Math.round(modifiedAt(name) ?? -1),
    );
    if (changed.length > 0) this.#mark(folder, changed);
  }

  #findFolders(): void {
    const changedAt = statSync(this.#root, { throwIfNoEntry: false })?.mtimeMs;
    const isAsListed = this.#resting.size > 0 && changedAt !== undefined && changedAt === this.#listedAt;
    const names = isAsListed ? this.#awake : this.#namesToCheck();
    // Some file systems keep times only to two seconds.
    this.#listedAt = changedAt !== undefined && Date.now() - changedAt > POLL_MS ? changedAt : undefined;
    for (const name of names) {
      const path = join(this.#root, name);
      const known = this.#folders.get(name);
      const identity = identityOf(path);
      if (identity === known?.identity) continue;
      known?.watcher?.close();
      this.#mark(name, [...(known?.files.keys() ?? [])]);
      if (identity === undefined) {
        for (const all of [this.#folders, this.#awake, this.#resting]) all.delete(name);
        continue;
      }
      const usedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const rests = mayRest(name, usedAt);
      this.#folders.set(name, { identity, watcher: rests ? undefined : this.#watch(name), files: new Map(), usedAt });
      if (rests) this.#rest(name);
      else this.#awake.add(name);
      this.#mark(name, namesIn(path));
    }
  }

  /** All folders that are there or were, except those that are there and rest. */
  #namesToCheck(): Set<string> {
    return new Set(namesIn(this.#root)).symmetricDifference(this.#resting).union(this.#awake);
  }

  #watch(folder: string): FSWatcher | undefined {
    try {
      const watcher = watch(join(this.#root, folder), { persistent: false }, (_event, name) => {
        if (name) this.#mark(folder, [name]);
        else this.#markChanged(folder);
        this.#updateSoon();
      });
      return watcher.on('error', (error) => log.warn(error));
    } catch (error) {
      log.warn(error);
      return undefined;
    }
  }

  async #update(listing: Listing): Promise<Listing> {
    this.#findFolders();
    if (this.#dirty.size === 0) return listing;
    const dirty = [...this.#dirty];
    this.#dirty.clear();
    const onlyGrew = await Promise.all(dirty.map(([folder, names]) => this.#read(folder, [...names], listing)));
    const ids = dirty.flatMap(([, names]) => [...names].map(idOf));
    setImmediate(() => this.changed.emit(ids));
    if (onlyGrew.includes(false)) return this.#assemble();
    listing.touches = (listing.touches ?? 0) + 1;
    return listing;
  }

  /** Returns whether `listing` still holds, given the files' new times. */
  async #read(name: string, files: string[], listing: Listing): Promise<boolean> {
    const folder = this.#folders.get(name);
    if (!folder) return false;
    folder.usedAt = Date.now();
    const path = join(this.#root, name);
    const summaries = await this.#reader.call.summarize(files.map((file) => join(path, file)));
    let onlyGrew = folder.guessedPath !== undefined;
    for (const [index, file] of files.entries()) {
      const [summary, listed] = [summaries[index], listing.transcripts.get(idOf(file))];
      if (listed?.file === join(path, file) && hasOnlyGrown(folder.files.get(file), summary))
        listed.updatedAt = summary.updatedAt;
      else onlyGrew = false;
      if (summary) folder.files.set(file, summary);
      else folder.files.delete(file);
    }
    const named = folder.files.values().find(({ cwd }) => cwd)?.cwd;
    // What a deleted instance leaves is no project.
    const isLeftOver = folder.files.size === 0 && mayBeRunFolder(name);
    folder.guessedPath = isLeftOver ? undefined : (named ?? (await this.#reader.call.guessProjectPath(path)));
    return onlyGrew;
  }

  #assemble(): Listing {
    const transcripts = new Map<string, Transcript>();
    const emptyProjects = new Map<string, string>();
    for (const [folder, { files, guessedPath }] of this.#folders) {
      if (!guessedPath) continue;
      if (files.size === 0) emptyProjects.set(folder, guessedPath);
      const prefix = join(this.#root, folder, '/');
      for (const [name, { cwd, worktree, title, updatedAt, started }] of files) {
        const id = idOf(name);
        if ((transcripts.get(id)?.updatedAt ?? -Infinity) > updatedAt) continue;
        const isInWorktree = worktree || (cwd && folder.startsWith(`${encodeProjectPath(cwd)}-`));
        transcripts.set(id, {
          id,
          file: prefix + name,
          folder: isInWorktree ? undefined : folder,
          projectPath: cwd || guessedPath,
          worktree,
          title,
          updatedAt,
          started,
        });
      }
    }
    return { transcripts, emptyProjects };
  }
}

const mayRest = (name: string, usedAt: number) => mayBeRunFolder(name) && Date.now() - usedAt > REST_AFTER_MS;

const idOf = (name: string) => name.slice(0, -'.jsonl'.length);

function hasOnlyGrown(old: Summary | undefined, now: Summary | undefined): now is Summary {
  return (
    !!old && !!now && now.updatedAt >= old.updatedAt && isDeepStrictEqual({ ...old, updatedAt: now.updatedAt }, now)
  );
}

function identityOf(path: string): string | undefined {
  const stats = isFolder(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats && `${stats.ino}:${stats.birthtimeMs}`;
}
