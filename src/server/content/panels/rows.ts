import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PanelRow } from '../../../contract/content/panels.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy, flag } from '../../platform/tables.ts';
import type { FieldKeys } from './field-keys.ts';
import { problems } from './problems.ts';
import type { Search } from './search.ts';
import { sql } from './tables.ts';

const BATCH = 200;

const inBatches = <Item>(items: Item[]) => [...Map.groupBy(items, (_, index) => Math.floor(index / BATCH)).values()];

/** The database leaves out the rest, which is far quicker than reading it. */
interface Part {
  ids?: number[];
  fields?: string[];
  clues?: Search['clues'];
}

/** The stored rows of one panel. A full one is 200 MB, so nothing here reads them all at once. */
export class Rows {
  readonly #db: Database;
  readonly #panelId: string;
  readonly #keys: FieldKeys;

  constructor(db: Database, panelId: string, keys: FieldKeys) {
    this.#db = db;
    this.#panelId = panelId;
    this.#keys = keys;
  }

  count(): number {
    return this.#db.get(this.#kept.select(({ fn }) => fn.countAll<number>().as('count')))?.count ?? 0;
  }

  ids(): number[] {
    return this.#db.all(this.#kept.select('id').orderBy('id', 'desc')).map(({ id }) => id);
  }

  hasAny(first: number, last: number): boolean {
    return Boolean(this.#db.get(this.#kept.select('id').where('id', '>=', first).where('id', '<=', last).limit(1)));
  }

  /** Newest first. */
  page(offset: number, limit: number): PanelRow[] {
    return this.#db
      .all(this.#kept.select(['id', 'data']).orderBy('id', 'desc').limit(limit).offset(offset))
      .map(({ id, data }) => ({ id, values: this.#keys.fromData(data) }));
  }

  /** Newest first, letting the server do other work in between. */
  async scan(take: (row: PanelRow) => unknown, { ids = this.ids(), fields, clues = [] }: Part = {}): Promise<void> {
    const unwanted = fields && JSON.stringify(Object.fromEntries(this.#keys.besides(fields).map((key) => [key, null])));
    const query = sql
      .selectFrom('panelRows')
      .select(({ fn, val, ref }) => [
        'id',
        (unwanted ? fn<string>('json_patch', ['data', val(unwanted)]) : ref('data')).as('data'),
      ])
      .where((is) => is.and(clues.map((texts) => is.or(texts.map((text) => is('data', 'like', `%${text}%`))))))
      .orderBy('id', 'desc');
    for (const some of inBatches(ids)) {
      for (const { id, data } of this.#db.all(query.where('id', 'in', some)))
        take({ id, values: this.#keys.fromData(data) });
      await nextTurn();
    }
  }

  add(rows: FormValues[], actor: Actor): number[] {
    const stored = rows.map((row) => ({ panelId: this.#panelId, data: this.#keys.toData(row), ...authoredBy(actor) }));
    return inBatches(stored)
      .flatMap((some) => this.#db.all(sql.insertInto('panelRows').values(some).returning('id')))
      .map(({ id }) => id);
  }

  update(id: number, change: (old: FormValues) => FormValues): void {
    const row = this.#db.get(this.#kept.select('data').where('id', '=', id));
    if (!row) throw problems.unknownRow({ id: String(id) });
    const data = this.#keys.toData(change(this.#keys.fromData(row.data)));
    this.#db.run(sql.updateTable('panelRows').set({ data }).where('id', '=', id));
  }

  /** A row that is so already is no obstacle, or an import could not be undone once one of its rows is gone. */
  setRemoved(ids: number[], isRemoved: boolean): void {
    const update = sql.updateTable('panelRows').set({ removed: flag(isRemoved) });
    for (const some of inBatches(ids)) {
      const ofPanel = update.where('panelId', '=', this.#panelId).where('removed', 'in', [0, 1]);
      const own = new Set(this.#db.all(ofPanel.where('id', 'in', some).returning('id')).map(({ id }) => id));
      const unknown = some.find((id) => !own.has(id));
      if (unknown !== undefined) throw problems.unknownRow({ id: String(unknown) });
    }
  }

  get #kept() {
    return sql.selectFrom('panelRows').where('panelId', '=', this.#panelId).where('removed', '=', 0);
  }
}
