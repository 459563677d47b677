import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { type Compilable, DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import { UserError, isDiskFull } from './errors.ts';
import { log } from './log.ts';
import { MIGRATIONS } from './migrations.ts';

type Task = () => void;

const KEPT_STATEMENTS = 500;

const builder = new Kysely<unknown>({
  dialect: {
    createAdapter: () => new SqliteAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new SqliteQueryCompiler(),
  },
});

/** Builds typed queries on one feature's tables, so that a query on any other does not compile. */
export const queriesOn = <Tables>() => builder as Kysely<Tables>;

/** A secret, or a path that follows its project when that moves: by itself, inside JSON, or as `project:PATH`. */
type ColumnKind = 'sealed' | 'path' | 'pathsInJson' | 'projectScope';

export type SpecialColumns<Tables> = { [Table in keyof Tables]?: Partial<Record<keyof Tables[Table], ColumnKind>> };

export interface SpecialColumn {
  table: string;
  column: string;
  kind: ColumnKind;
}

export function listColumns(declared: Record<string, Record<string, ColumnKind>>): SpecialColumn[] {
  return Object.entries(declared).flatMap(([table, columns]) =>
    Object.entries(columns).map(([column, kind]) => ({ table, column, kind })),
  );
}

/** Runs queries synchronously, so that no other work comes between a check and the write that depends on it. */
export class Database {
  readonly #sqlite: DatabaseSync;
  /** For each open transaction, the outermost first: what to do if it is taken back, and what once it is stored. */
  readonly #open: { undos: Task[]; effects: Task[] }[] = [];
  /** Preparing a small query takes longer than running it. */
  readonly #statements = new Map<string, StatementSync>();
  #lastFailure: unknown;

  /** Without `upgrade` it is taken as it is, since a server of another version may have it open. */
  constructor(file: string, name = file, { upgrade = true } = {}) {
    this.#sqlite = new DatabaseSync(file, { timeout: 5000 });
    if (!upgrade) return;
    const version = Number(this.#sqlite.prepare('PRAGMA user_version').get()?.user_version);
    if (version > MIGRATIONS.length) {
      this.#sqlite.close();
      throw new UserError(409, `${name} was written by a newer Madang. Update Madang to open it.`);
    }
    if (version > 0 && version < MIGRATIONS.length)
      this.#keepCopy(join(dirname(file), 'before-upgrade', `madang-${version}.db`));
    this.#sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    for (const [index, migration] of [...MIGRATIONS.entries()].slice(version)) {
      this.transaction(() => this.#sqlite.exec(`${migration}; PRAGMA user_version = ${index + 1}`));
    }
  }

  all<Row>(query: Compilable<Row>): Row[] {
    const { sql: text, parameters } = query.compile();
    this.#requireWhole();
    try {
      return this.#prepared(text).all(...(parameters as SQLInputValue[])) as Row[];
    } catch (error) {
      this.#lastFailure = error;
      throw error;
    }
  }

  get<Row>(query: Compilable<Row>): Row | undefined {
    return this.all(query)[0];
  }

  run(query: Compilable): void {
    this.all(query);
  }

  /** For a note on the side, which must not keep anyone from reading when the disk is full. */
  runIfRoom(query: Compilable): void {
    try {
      this.run(query);
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
  }

  /** Returns only if all of the work is stored, or is part of a transaction around this one. */
  transaction<T>(work: () => T): T {
    const isNested = this.#open.length > 0;
    const pending = { undos: [] as Task[], effects: [] as Task[] };
    this.#requireWhole();
    this.#sqlite.exec(isNested ? 'SAVEPOINT work' : 'BEGIN');
    this.#open.push(pending);
    let result: T;
    try {
      result = work();
      this.#requireWhole();
      this.#sqlite.exec(isNested ? 'RELEASE work' : 'COMMIT');
    } catch (error) {
      this.#open.pop();
      if (this.#sqlite.isTransaction) this.#sqlite.exec(isNested ? 'ROLLBACK TO work; RELEASE work' : 'ROLLBACK');
      if (this.#isLost) for (const undo of pending.undos) this.onRollback(undo);
      else for (const undo of pending.undos.toReversed()) undo();
      throw error;
    }
    this.#open.pop();
    for (const undo of pending.undos) this.onRollback(undo);
    for (const effect of pending.effects) this.#afterOwnCommit(effect);
    return result;
  }

  /** For whoever keeps a copy in memory of what they have just written. Outside a transaction it does nothing. */
  onRollback(undo: Task): void {
    this.#open.at(-1)?.undos.push(undo);
  }

  /** For what cannot be taken back, such as a frame to a page. Outside a transaction it happens at once. */
  afterCommit(effect: Task): void {
    const open = this.#open.at(-1);
    if (open) open.effects.push(effect);
    else effect();
  }

  /** Puts all that is committed on disk, which otherwise happens a little later. */
  flush(): void {
    this.#sqlite.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(text: string): StatementSync {
    const statement = this.#statements.get(text) ?? this.#sqlite.prepare(text);
    if (this.#statements.size >= KEPT_STATEMENTS) this.#statements.clear();
    this.#statements.set(text, statement);
    return statement;
  }

  /** The work is stored, so an effect that fails must neither report it as lost nor stop the others. */
  #afterOwnCommit(effect: Task): void {
    try {
      this.afterCommit(effect);
    } catch (error) {
      log.error(error);
    }
  }

  /** After some errors, a full disk among them, SQLite rolls back by itself. */
  get #isLost(): boolean {
    return this.#open.length > 0 && !this.#sqlite.isTransaction;
  }

  /** Work that caught such an error must not go on, or its second half would be stored without the first. */
  #requireWhole(): void {
    if (this.#isLost) throw this.#lastFailure;
  }

  #keepCopy(path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(`${path}.new`, { force: true });
    this.#sqlite.prepare('VACUUM INTO ?').run(`${path}.new`);
    renameSync(`${path}.new`, path);
  }
}
