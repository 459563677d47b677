import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { LogOptions } from '../../../contract/automation/log-reading.ts';
import { Mined, type Source } from '../../../contract/automation/mining.ts';
import type { Database } from '../../platform/database.ts';
import { diskError, writeAtomically } from '../../platform/disk.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import type { LogFile } from './reading/file.ts';
import { sql } from './tables.ts';

type StoredLog = LogFile & { endings?: string[]; mined?: Mined };

const jsonOf = (endings?: string[]) => (endings ? JSON.stringify(endings) : null);

/** Imported logs. Each is kept as it came, with how to read it and what was last found in it. */
export class Logs {
  readonly folder: string;
  readonly #db: Database;

  constructor(db: Database, dataDir: string) {
    this.#db = db;
    this.folder = join(dataDir, 'logs');
  }

  passOn(person: Actor, heir: Actor): void {
    this.#db.run(sql.updateTable('eventLogs').set({ actor: heir }).where('actor', '=', person));
  }

  list(actor: Actor): Source[] {
    const rows = this.#db.all(
      sql.selectFrom('eventLogs').selectAll().where('actor', '=', actor).orderBy('createdAt', 'desc'),
    );
    return rows.map(({ id, name, mined }) => ({
      source: `log:${id}`,
      name,
      cases: mined ? JSON.parse(mined).cases : undefined,
    }));
  }

  async add(name: string, body: AsyncIterable<Uint8Array> | Uint8Array, actor: Actor): Promise<Source> {
    const id = randomUUID();
    await writeAtomically(join(this.folder, id), body, { mode: 0o600 }).catch((error: unknown) =>
      Promise.reject(diskError(error, name)),
    );
    this.#db.run(sql.insertInto('eventLogs').values({ id, name, options: '{}', ...authoredBy(actor) }));
    return { source: `log:${id}`, name };
  }

  require(id: string): StoredLog {
    const row = this.#db.get(sql.selectFrom('eventLogs').selectAll().where('id', '=', id));
    if (!row) throw problems.unknownSource();
    return {
      name: row.name,
      path: join(this.folder, id),
      options: JSON.parse(row.options),
      endings: row.endings ? JSON.parse(row.endings) : undefined,
      // What an earlier version found lacks some figures, and is worked out again.
      mined: Mined.safeParse(JSON.parse(row.mined ?? 'null')).data,
    };
  }

  choose(id: string, options: LogOptions): void {
    this.require(id);
    this.#db.run(
      sql
        .updateTable('eventLogs')
        .set({ options: JSON.stringify(options), mined: null })
        .where('id', '=', id),
    );
  }

  keepEndings(id: string, endings: string[] | undefined): void {
    this.#db.run(
      sql
        .updateTable('eventLogs')
        .set({ endings: jsonOf(endings), mined: null })
        .where('id', '=', id),
    );
  }

  /** Unless it is to be read in another way by now. */
  remember(id: string, { options, endings }: StoredLog, mined: Mined): void {
    this.#db.run(
      sql
        .updateTable('eventLogs')
        .set({ mined: JSON.stringify(mined) })
        .where('id', '=', id)
        .where('options', '=', JSON.stringify(options))
        .where('endings', endings ? '=' : 'is', jsonOf(endings)),
    );
  }

  async remove(id: string): Promise<void> {
    const { path } = this.require(id);
    this.#db.run(sql.deleteFrom('eventLogs').where('id', '=', id));
    await rm(path, { force: true });
  }

  authorOf(id: string): Actor | undefined {
    return this.#db.get(sql.selectFrom('eventLogs').select('actor').where('id', '=', id))?.actor;
  }
}
