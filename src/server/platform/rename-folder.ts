import { sep } from 'node:path';
import { sql as raw } from 'kysely';
import { type Database, sql } from './database.ts';
import { FOLDER_COLUMNS } from './tables.ts';

/** Rewrites the stored paths in and of a folder. A row that the new place has already is left as it is. */
export function renameFolder(db: Database, from: string, to: string): void {
  const inJson = (path: string) => JSON.stringify(path).slice(0, -1);
  for (const [table, name, form] of FOLDER_COLUMNS) {
    const [column, update] = [raw.ref(name), raw`UPDATE OR IGNORE ${raw.table(table)} SET ${raw.ref(name)}`];
    const [old, now] = form === 'json' ? [inJson(from), inJson(to)] : [form + from, form + to];
    const within = JSON.stringify(sep).slice(1, -1);
    const query =
      form === 'json'
        ? raw`${update} = replace(replace(${column}, ${`${old}"`}, ${`${now}"`}), ${old + within}, ${now + within})
            WHERE instr(${column}, ${old})`
        : raw`${update} = ${now} || substr(${column}, length(${old}) + 1) WHERE instr(${column} || ${sep}, ${old + sep}) = 1`;
    db.run({ compile: () => query.compile(sql) });
  }
}
