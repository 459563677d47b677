import { randomUUID } from 'node:crypto';
import type { Changed, Folder } from '../../../contract/content/shared-folders.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { isAtOrUnder } from '../../platform/paths.ts';
import { Serial } from '../../platform/serial.ts';
import { type Actor, authoredBy, flag } from '../../platform/tables.ts';
import { mergeSides } from './conflicts.ts';
import { problems } from './problems.ts';
import { Repository, type Said } from './repository.ts';
import { type SharedSkill, requireRoomForSkills, skillsIn } from './skills.ts';
import { sql } from './tables.ts';
import {
  type Blob,
  type Tree,
  bytesOf,
  changesBetween,
  requireName,
  requireRoom,
  targetOf,
  withFiles,
  without,
} from './tree.ts';

const KEPT = sql.selectFrom('folders').selectAll().where('removed', '=', 0);

interface Parts {
  config: Config;
  db: Database;
  access: Access;
  announcer: Announcer;
}

/** What a list shows of a folder, kept so that listing runs no git. */
type Summary = Pick<Folder, 'files' | 'bytes' | 'updatedAt'> & { skills: SharedSkill[] };
type Deed = Omit<Said, 'name'>;

/** Shared folders. Each change is a commit, so nothing that was ever in one is lost. */
export class Folders {
  readonly #parts: Parts;
  readonly #serial = new Serial();
  /** By folder, so that only the commits since `head` have to be read. */
  readonly #times = new Map<string, { head: string; times: Map<string, number> }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  list(actor: Actor, areRemoved = false): (Omit<Folder, 'skills'> & Summary)[] {
    const { db, access } = this.#parts;
    const used = db.all(sql.selectFrom('folderSkills').select('folderId').where('actor', '=', actor));
    const open = db.all(sql.selectFrom('variations').select('folderId').where('state', '=', 'open'));
    return db
      .all(sql.selectFrom('folders').selectAll().where('removed', '=', flag(areRemoved)).orderBy('name'))
      .flatMap(({ id, name, summary }) => {
        const right = access.rightTo(actor, `folder:${id}`);
        const [variations, usesSkills] = [
          open.filter(({ folderId }) => folderId === id).length,
          used.some(({ folderId }) => folderId === id),
        ];
        return right && (!areRemoved || right === 'own')
          ? { id, name, right, variations, usesSkills, ...(JSON.parse(summary) as Summary) }
          : [];
      });
  }

  require(id: string) {
    const row = this.#parts.db.get(KEPT.where('id', '=', id));
    if (!row) throw problems.unknownFolder();
    return { ...row, repository: new Repository(this.#parts.config, id) };
  }

  read(id: string, at?: string): Promise<Tree> {
    const { repository, head } = this.require(id);
    return repository.read(at ?? head);
  }

  /** Its files, and when each last changed. */
  async changeTimes(id: string): Promise<ReadonlyMap<string, number>> {
    const [{ repository, head }, known] = [this.require(id), this.#times.get(id)];
    if (known?.head === head) return known.times;
    const [tree, since] = await Promise.all([
      repository.read(head),
      repository.changeTimes(known ? `${known.head}..${head}` : head),
    ]);
    const times = new Map(tree.keys().map((file) => [file, since.get(file) ?? known?.times.get(file) ?? 0]));
    this.#times.set(id, { head, times });
    return times;
  }

  async blobOf(id: string, file: string, at?: string): Promise<Blob> {
    const blob = (await this.read(id, at)).get(file.normalize());
    if (!blob) throw problems.noSuchFile({ file });
    return blob;
  }

  async create(name: string, actor: Actor): Promise<string> {
    const { config, db, access } = this.#parts;
    if (db.all(KEPT).length >= LIMITS.folders) throw problems.tooManyFolders({ count: LIMITS.folders });
    const id = randomUUID();
    const repository = new Repository(config, id);
    await repository.create();
    const head = await repository.commit(new Map(), undefined, this.#said({ actor, action: 'create', subject: name }));
    const summary: Summary = { files: 0, bytes: 0, updatedAt: Date.now(), skills: [] };
    access.share(`folder:${id}`, actor, 'own', actor);
    db.run(
      sql.insertInto('folders').values({ id, name, head, summary: JSON.stringify(summary), ...authoredBy(actor) }),
    );
    this.announce();
    return id;
  }

  label(id: string, { name, isRemoved }: { name?: string; isRemoved?: boolean }): void {
    const fields = { name, removed: isRemoved === undefined ? undefined : flag(isRemoved) };
    if (!this.#parts.db.get(sql.updateTable('folders').set(fields).where('id', '=', id).returning('id')))
      throw problems.unknownFolder();
    this.announce();
  }

  useSkills(id: string, isOn: boolean, actor: Actor): void {
    const folderId = this.require(id).id;
    this.#parts.db.run(
      isOn
        ? sql.replaceInto('folderSkills').values({ folderId, ...authoredBy(actor) })
        : sql.deleteFrom('folderSkills').where((is) => is.and({ folderId, actor })),
    );
    this.announce();
  }

  async upload(id: string, given: string, content: Buffer, replaces: boolean, actor: Actor): Promise<Changed> {
    const file = requireName(given);
    const blob = await this.require(id).repository.keep(content);
    return this.change(id, { actor, action: 'upload', subject: file }, (tree) =>
      withFiles(
        without(tree, (other) => replaces && other === file),
        [[file, blob]],
      ),
    );
  }

  /** Without `to`, deletes it. */
  async move(id: string, given: string, to: string | undefined, actor: Actor): Promise<Changed> {
    const from = requireName(given);
    const target = to && targetOf(await this.read(id), from, to);
    const deed = target
      ? ({ action: 'move', subject: `${from} → ${target}` } as const)
      : ({ action: 'delete', subject: from } as const);
    return this.change(id, { actor, ...deed }, (tree) => {
      const moved = [...tree].filter(([file]) => isAtOrUnder(from, file));
      if (moved.length === 0) throw problems.noSuchFile({ file: from });
      const placed = target
        ? moved.map(([file, blob]): [string, Blob] => [requireName(target + file.slice(from.length)), blob])
        : [];
      return withFiles(
        without(tree, (file) => isAtOrUnder(from, file)),
        placed,
      );
    });
  }

  /** A file may be named as it was then or as it is now, and keeps today's name. */
  async restore(id: string, at: string, given: string | undefined, actor: Actor): Promise<Changed & { file?: string }> {
    const [old, place] = [await this.read(id, at), given && requireName(given)];
    const deed: Deed = { actor, action: 'restore', subject: place ?? '' };
    const changed = await this.change(id, deed, async (tree, head) => {
      if (!place) return old;
      const moves = await this.require(id).repository.movesSince(at, head);
      deed.subject = moves.get(place) ?? place;
      const todayOf = (file: string) => moves.get(file) ?? file;
      const named = [...old].filter(([file]) => isAtOrUnder(place, file));
      const files = named.length > 0 ? named : [...old].filter(([file]) => isAtOrUnder(place, todayOf(file)));
      const restored = new Map(files.map(([file, blob]) => [todayOf(file), blob]));
      // Another file may have taken the name that this one had.
      const isGone = (file: string) => restored.has(file) || isAtOrUnder(deed.subject, file);
      if (restored.size === 0 && !tree.keys().some(isGone)) throw problems.noSuchFile({ file: place });
      return withFiles(without(tree, isGone), [...restored]);
    });
    return { ...changed, file: place && deed.subject };
  }

  /** Takes back what one version changed, and keeps all that came after it. */
  async undo(id: string, at: string, actor: Actor): Promise<Changed> {
    const { repository } = this.require(id);
    const [base, variation] = await Promise.all([repository.read(at), repository.readBefore(at)]);
    const [only, other] = changesBetween(base, variation);
    const subject = only && !other ? only.file : '';
    return this.change(id, { actor, action: 'restore', subject }, async (folder) => {
      const { tree, conflicts } = await mergeSides(repository, { base, folder, variation });
      const [file] = conflicts;
      if (file !== undefined) throw problems.changedSince({ file });
      return tree;
    });
  }

  /** One at a time for a folder. `along` is stored with it, or not at all. */
  change(
    id: string,
    deed: Deed,
    edit: (tree: Tree, head: string) => Tree | Promise<Tree>,
    along?: () => void,
  ): Promise<Changed> {
    const { db } = this.#parts;
    return this.#serial.run(id, async () => {
      const { repository, head: before, summary: known } = this.require(id);
      const old = await repository.read(before);
      const tree = await edit(old, before);
      requireRoom(tree);
      requireRoomForSkills(tree, old);
      const isSame = changesBetween(old, tree).length === 0;
      const head = isSame ? before : await repository.commit(tree, before, this.#said(deed));
      const skills = await skillsIn(repository, tree, (JSON.parse(known) as Summary).skills);
      const summary: Summary = { files: tree.size, bytes: bytesOf(tree), updatedAt: Date.now(), skills };
      db.transaction(() => {
        if (!isSame)
          db.run(
            sql
              .updateTable('folders')
              .set({ head, summary: JSON.stringify(summary) })
              .where('id', '=', id),
          );
        along?.();
      });
      this.announce();
      return { before, after: head };
    });
  }

  drain(): Promise<void> {
    return this.#serial.drain();
  }

  announce(): void {
    for (const route of [
      'library',
      'folders',
      'folder/files',
      'folder/text',
      'folder/history',
      'variations',
      'variation',
      'variation/diff',
    ] as const)
      this.#parts.announcer.outdated(`GET /api/${route}`);
  }

  #said(deed: Deed): Said {
    return { ...deed, name: this.#parts.access.people.get(deed.actor)?.name ?? '' };
  }
}
