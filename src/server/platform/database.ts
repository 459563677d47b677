import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { type Compilable, DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import { UserError, isDiskFull } from './errors.ts';
import { MIGRATIONS } from './migrations.ts';
import type { Tables } from './tables.ts';

/**
 * Builds typed queries, and `Database` runs them. Running them synchronously means that no
 * other work comes between a check and the write that depends on it.
 */
export const sql = new Kysely<Tables>({
  dialect: {
    createAdapter: () => new SqliteAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new SqliteQueryCompiler(),
  },
});

export class Database {
  readonly #sqlite: DatabaseSync;

  constructor(file: string, name = file) {
    this.#sqlite = new DatabaseSync(file, { timeout: 5000 });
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
    return this.#sqlite.prepare(text).all(...(parameters as SQLInputValue[])) as Row[];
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

  transaction<T>(work: () => T): T {
    this.#sqlite.exec('SAVEPOINT work');
    try {
      return work();
    } catch (error) {
      // SQLite has already rolled back after some errors, a full disk among them.
      if (this.#sqlite.isTransaction) this.#sqlite.exec('ROLLBACK TO work');
      throw error;
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec('RELEASE work');
    }
  }

  /** Puts all that is committed on disk, which otherwise happens a little later. */
  flush(): void {
    this.#sqlite.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#sqlite.close();
  }

  #keepCopy(path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(`${path}.new`, { force: true });
    this.#sqlite.prepare('VACUUM INTO ?').run(`${path}.new`);
    renameSync(`${path}.new`, path);
  }
}
