import { join, sep } from 'node:path';
import { RUN_FOLDER_KINDS } from '../../../contract/conversations/assistant-folders.ts';
import { encodeProjectPath } from '../../../contract/platform/project-id.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { sql } from './tables.ts';

/** Sorts after every path. */
const LAST = '\u{10ffff}';

/** Keeps the folders of process instances and hand-overs out of the list of projects, and finds one when it is named. */
export class RunFolders {
  readonly #db: Database;
  /** In the order of the table's key. */
  readonly #prefixes: string[];

  constructor(config: Config, db: Database) {
    this.#db = db;
    this.#prefixes = RUN_FOLDER_KINDS.map((kind) => join(assistantFolder(config), `${kind}-`)).toSorted();
  }

  has(path: string): boolean {
    return this.#prefixes.some((prefix) => path.startsWith(prefix));
  }

  /** The rows of all other projects, read as the ranges between the prefixes so that run folders cost nothing. */
  otherRows() {
    const starts = ['', ...this.#prefixes.map((prefix) => prefix + LAST)];
    return starts.flatMap((start, index) => this.#rowsBetween(start, this.#prefixes[index] ?? LAST));
  }

  /** By its id, its path or a path in it. One row at most, unless two paths have the same id. */
  rowsNamed(pathOrId: string) {
    return this.#prefixes.flatMap((prefix) => {
      if (pathOrId.startsWith(prefix)) return this.#rowsAt(prefix + pathOrId.slice(prefix.length).split(sep)[0]);
      const head = prefix.replace(/[^a-zA-Z0-9]/g, '-');
      if (!pathOrId.startsWith(head.slice(0, 200))) return [];
      const plain = this.#rowsAt(prefix + pathOrId.slice(head.length));
      // An id loses each "_", and the end of a very long path.
      return plain.length > 0
        ? plain
        : this.#rowsBetween(prefix, prefix + LAST).filter(({ path }) => encodeProjectPath(path) === pathOrId);
    });
  }

  #rowsAt(path: string) {
    return this.#db.all(sql.selectFrom('projects').selectAll().where('path', '=', path));
  }

  #rowsBetween(from: string, to: string) {
    return this.#db.all(sql.selectFrom('projects').selectAll().where('path', '>=', from).where('path', '<', to));
  }
}
