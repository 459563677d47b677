import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { sql } from './tables.ts';
import type { Blob } from './tree.ts';

/** An agent's own copy, at `path`, of a file of a shared folder. */
interface Copy {
  folderId: string;
  file: string;
  path: string;
  sessionId: string;
}

/** Remembers what agents began with, so that a proposal holds only their own changes. */
export class FetchedFiles {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  note(copy: Copy, { hash, bytes }: Blob, actor: Actor, variationId?: string): void {
    this.#db.run(sql.insertInto('fetchedFiles').values({ ...copy, hash, bytes, variationId, ...authoredBy(actor) }));
  }

  /** For a copy saved under another name it is the conversation's oldest, since too new a base would undo others' work. */
  baseOf({ folderId, file, path, sessionId }: Copy): Blob | undefined {
    const known = this.#db.all(
      sql
        .selectFrom('fetchedFiles as fetched')
        .leftJoin('variations', 'variations.id', 'fetched.variationId')
        .select(['fetched.hash', 'fetched.bytes', 'fetched.path', 'fetched.sessionId'])
        .where('fetched.folderId', '=', folderId)
        .where('fetched.file', '=', file)
        .where((is) => is.or([is('fetched.variationId', 'is', null), is('variations.state', '=', 'merged')]))
        .orderBy('fetched.id'),
    );
    return known.findLast((each) => each.path === path) ?? known.find((each) => each.sessionId === sessionId);
  }
}
