import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { EVERYONE, RIGHTS, type Right, type UserRole, allows, isAtLeast } from '../../contract/platform/roles.ts';
import { Signal } from '../../contract/platform/signal.ts';
import { CommittedSignal } from './committed-signal.ts';
import { type Config, assistantFolder } from './config.ts';
import type { Cutoff, CutoffScope, Departure } from './cutoff.ts';
import type { Database } from './database.ts';
import { log } from './log.ts';
import { isWithin, realPath } from './paths.ts';
import { PersonStore } from './person-store.ts';
import { problems } from './problems.ts';
import { type Actor, OWNER, authoredBy, sql } from './tables.ts';

/** Whether someone may see what goes on in a project's folder. */
export type ProjectFilter = (projectPath: string) => boolean;

/** What only the projects know. */
export interface FoldersPort {
  /** Turns a workspace's folder into its project's. */
  projectOf(path: string): string;
  authorOf(projectPath: string): Actor | undefined;
  /** Whether one of the assistant's folders works by the words of a member who is not its owner. */
  holdsMembersWork(projectPath: string): boolean;
}

const higher = (a: Right | undefined, b: Right | undefined) => RIGHTS.findLast((right) => right === a || right === b);

/** Someone who may not see a thing is not told that it exists. */
export function requireRight(right: Right | undefined, needed: Right): void {
  if (!right) throw problems.unseen();
  if (!allows(right, needed)) throw problems.beyondRight();
}

/**
 * Who may do what. Conversations and runs belong to the folder that they work in: a project is for the
 * developers, and a folder of the assistant's is for the person it was made for. Shares add to that.
 */
export class Access {
  /** Fires with someone who may now do less, so that whatever they have open is checked anew. */
  readonly narrowed: Signal<Actor>;
  /** Fires when the work of a person or in a project has to end. */
  readonly cutoffs = new Signal<Cutoff>();
  readonly personStore: PersonStore;
  readonly #db: Database;
  readonly #personalRoot: string;
  #people = new Map<Actor, { name: string; role: UserRole }>();
  #shares = new Map<string, Map<string, Right>>();
  /** Lists ask about each of thousands of conversations. */
  readonly #owners = new Map<string, Actor>();
  readonly #folders: FoldersPort | undefined;

  constructor(config: Config, db: Database, folders?: FoldersPort) {
    this.#db = db;
    this.narrowed = new CommittedSignal(db);
    this.personStore = new PersonStore(db, () => this.reload());
    this.#folders = folders;
    this.#personalRoot = assistantFolder(config);
    this.reload();
  }

  /** After one of the assistant's folders has passed to another person. */
  forgetOwner(path: string): void {
    this.#owners.delete(path);
    this.#db.onRollback(() => this.#owners.delete(path));
  }

  /** After a change to the people, or to whom folders belong. */
  reload(): void {
    const people = this.personStore.all().filter(({ removed }) => !removed);
    this.#people = new Map(people.map(({ id, name, role }) => [id, { name, role }]));
    const shares = Map.groupBy(this.#db.all(sql.selectFrom('shares').selectAll()), ({ thing }) => thing);
    this.#shares = new Map(
      [...shares].map(([thing, rows]) => [thing, new Map(rows.map(({ person, right }) => [person, right]))]),
    );
    this.#db.onRollback(() => this.reload());
    this.#owners.clear();
  }

  /** Stores `change` together with what each feature makes of it, and resolves once the work has ended. */
  async cutOff(scope: CutoffScope, change?: () => void): Promise<void> {
    const [stops, sweeps]: [(() => unknown)[], (() => unknown)[]] = [[], []];
    this.#db.transaction(() => {
      change?.();
      if (scope.departure?.cause === 'removed') this.#passOnShares(scope.departure);
      this.cutoffs.emit({ ...scope, stop: (work) => stops.unshift(work), afterwards: (work) => sweeps.push(work) });
    });
    if (scope.departure) this.narrowed.emit(scope.departure.person);
    for (const works of [stops, sweeps])
      await Promise.all(works.map((work) => Promise.try(work).catch((error: unknown) => log.warn(error))));
  }

  /** For a feature that has nothing running, and only passes on what was the person's. */
  onRemoval(passOn: (departure: Departure) => void): void {
    this.cutoffs.listen(({ departure }) => departure?.cause === 'removed' && passOn(departure));
  }

  get hasTeam(): boolean {
    return this.#people.size > 1;
  }

  /** Without those who were removed. */
  get people(): ReadonlyMap<Actor, { name: string; role: UserRole }> {
    return this.#people;
  }

  has(actor: Actor, role: UserRole): boolean {
    return isAtLeast(this.#people.get(actor)?.role, role);
  }

  /** How someone is named in a commit. */
  authorOf(actor: Actor): { name?: string; email?: string | null; isOwner: boolean } {
    const { name, email } = this.personStore.get(actor) ?? {};
    return { name, email, isOwner: actor === OWNER };
  }

  isAddressed(actor: Actor, to: Actor | undefined): boolean {
    return to === undefined ? this.has(actor, 'admin') : to === actor;
  }

  sharesOf(thing: string): ReadonlyMap<string, Right> {
    return this.#shares.get(thing) ?? new Map();
  }

  /** A viewer never gets more than a look. */
  rightTo(actor: Actor, thing: string): Right | undefined {
    const shares = this.sharesOf(thing);
    if (this.has(actor, 'admin') && this.#lacksManager(shares)) return 'own';
    return this.#capped(actor, higher(shares.get(actor), shares.get(EVERYONE)));
  }

  share(thing: string, person: string, right: Right | undefined, actor: Actor): void {
    const shares = new Map(this.sharesOf(thing));
    const before = shares.get(person);
    this.#db.run(
      right
        ? sql.replaceInto('shares').values({ thing, person, right, ...authoredBy(actor) })
        : sql.deleteFrom('shares').where('thing', '=', thing).where('person', '=', person),
    );
    if (right) shares.set(person, right);
    else shares.delete(person);
    this.#shares.set(thing, shares);
    this.#db.onRollback(() => this.reload());
    if (!before || allows(right, before) || !/^(project|lent):/.test(thing)) return;
    const losers = person === EVERYONE ? [...this.#people.keys()].filter((id) => !this.has(id, 'developer')) : [person];
    for (const loser of losers) this.narrowed.emit(loser);
  }

  /** Of a thing that has been deleted. */
  forgetShares(thing: string): void {
    this.#db.run(sql.deleteFrom('shares').where('thing', '=', thing));
    this.#shares.delete(thing);
    this.#db.onRollback(() => this.reload());
  }

  /** To the conversations and runs in a folder. `edit` is to work there. */
  rightIn(actor: Actor, projectPath: string): Right | undefined {
    if (!this.hasTeam) return this.#capped(actor, 'edit');
    const [personal, isDeveloper] = [this.#personalFolderOf(projectPath), this.has(actor, 'developer')];
    if (!personal)
      return isDeveloper
        ? 'edit'
        : this.rightTo(actor, `project:${this.#folders?.projectOf(projectPath) ?? projectPath}`);
    // Any other spelling may lead through a link.
    if (personal !== projectPath && !isDeveloper) return undefined;
    if (this.ownerOf(personal) === actor) return this.#capped(actor, 'edit');
    const oversees = this.has(actor, 'admin') && /^(process|handover)-/.test(basename(personal));
    return this.rightTo(actor, `project:${personal}`) ?? (oversees ? 'view' : this.rightTo(actor, `lent:${personal}`));
  }

  /** Whether the path is a link or what it leads to. The files of a project are for developers alone. */
  rightToFile(actor: Actor, given: string): Right | undefined {
    const path = resolve(given);
    const rights = [realPath(path), join(realPath(dirname(path)), basename(path))].map((real) => {
      const personal = this.#personalFolderOf(real);
      return personal ? this.rightIn(actor, personal) : this.has(actor, 'developer') ? 'edit' : undefined;
    });
    return rights.includes(undefined) ? undefined : RIGHTS.find((right) => rights.includes(right));
  }

  visibleTo(actor: Actor): ProjectFilter {
    return (projectPath) => this.rightIn(actor, projectPath) !== undefined;
  }

  /**
   * For a search among the folders of process instances: a query for the paths that this person sees beside their own.
   * Undefined if they see all such folders.
   */
  foldersSharedWith(actor: Actor) {
    if (!this.hasTeam || this.has(actor, 'admin')) return undefined;
    return sql
      .selectFrom('shares')
      .select(({ fn, val, eb }) =>
        fn<string>('substr', ['thing', eb(fn('instr', ['thing', val(':')]), '+', 1)]).as('path'),
      )
      .where('person', 'in', [actor, EVERYONE]);
  }

  worksIn(actor: Actor, projectPath: string): boolean {
    return allows(this.rightIn(actor, projectPath), 'edit');
  }

  /** Undefined unless it is one of the assistant's folders. */
  ownerOf(projectPath: string): Actor | undefined {
    const personal = this.#personalFolderOf(projectPath);
    return personal && (this.#storedOwnerOf(personal) ?? OWNER);
  }

  /** Whether its owner, or the author of what runs there, is not trusted with the host's account. */
  isConfined(projectPath: string): boolean {
    const personal = this.#personalFolderOf(projectPath);
    if (!personal) return false;
    return (
      !this.has(this.ownerOf(personal) ?? OWNER, 'developer') || Boolean(this.#folders?.holdsMembersWork(personal))
    );
  }

  /** In a confined folder, an agent has no more than a member's rights, whoever it works for. */
  hasIn(actor: Actor, role: UserRole, projectPath: string): boolean {
    return this.has(actor, role) && (isAtLeast('member', role) || !this.isConfined(projectPath));
  }

  /** Whether an agent follows a member's words in another person's name, and so must ask before it reads what is theirs. */
  isBorrowed(actor: Actor, projectPath: string): boolean {
    const personal = this.#personalFolderOf(projectPath);
    if (!personal || !this.isConfined(personal)) return false;
    return this.ownerOf(personal) !== actor || Boolean(this.#folders?.holdsMembersWork(personal));
  }

  /** Whether what they wrote may run with a developer's rights. One who was removed counts with their last role. */
  isTrustedAuthor(actor: Actor): boolean {
    return isAtLeast(this.personStore.get(actor)?.role, 'developer');
  }

  /** Whether it is shared, and all its owners are viewers. What one person keeps to themselves stays private. */
  #lacksManager(shares: ReadonlyMap<string, Right>): boolean {
    const owners = [...shares.keys()].filter((id) => shares.get(id) === 'own');
    return shares.size > 1 && owners.length > 0 && !owners.some((id) => this.has(id, 'member'));
  }

  /** What only they owned goes to the heir. */
  #passOnShares({ person, heir }: Departure): void {
    for (const [thing, shares] of this.#shares) {
      const owners = [...shares].filter(([, right]) => right === 'own');
      if (owners.length === 1 && shares.get(person) === 'own') this.share(thing, heir, 'own', heir);
      if (shares.has(person)) this.share(thing, person, undefined, heir);
    }
  }

  #capped(actor: Actor, right: Right | undefined): Right | undefined {
    if (!right || !this.#people.has(actor)) return undefined;
    return this.has(actor, 'member') ? right : 'view';
  }

  #personalFolderOf(path: string): string | undefined {
    if (!path.startsWith(this.#personalRoot) || !isWithin(this.#personalRoot, path)) return undefined;
    return join(this.#personalRoot, relative(this.#personalRoot, path).split(sep)[0] ?? '');
  }

  #storedOwnerOf(path: string): Actor | undefined {
    const owner = this.#owners.get(path) ?? this.#folders?.authorOf(path);
    if (owner) this.#owners.set(path, owner);
    return owner;
  }
}
