import { randomUUID } from 'node:crypto';
import {
  type Panel,
  type PanelRow,
  type PanelSpec,
  type RowChanges,
  figureOf,
  formOf,
} from '../../../contract/content/panels.ts';
import { type FormField, type FormValues, readForm, valueOf } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Database } from '../../platform/database.ts';
import { requireValues } from '../../platform/form-values.ts';
import { type Actor, authoredBy, flag } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { sql } from './tables.ts';

const KEPT = sql.selectFrom('panels').select(['id', 'spec']).where('removed', '=', 0);
const folded = (text: string) => text.normalize().toLowerCase();

function check({ fields, tiles }: PanelSpec): void {
  const {
    fields: form,
    faults: [line],
  } = readForm(fields.join('\n'));
  if (line || form.length === 0 || form.length > LIMITS.panelFields) throw problems.badField({ line: line ?? '' });
  const ofFiles = form.find(({ type }) => type === 'file');
  if (ofFiles) throw problems.badField({ line: ofFiles.name });
  const named = (wanted?: string) => form.find(({ name }) => name === wanted);
  for (const { label, of, field, where } of tiles) {
    const filter = named(where?.field);
    if (of !== 'count' && named(field)?.type !== 'number') throw problems.needsNumber({ label });
    if (where && (!filter || valueOf(filter, where.is) === undefined)) throw problems.badFilter({ label });
  }
}

/** Small tables with a form and tiles. Nothing in them is ever deleted, only marked as removed. */
export class Panels {
  readonly #db: Database;
  readonly #access: Access;
  readonly #announcer: Announcer;

  constructor({ db, announcer, access }: { db: Database; announcer: Announcer; access: Access }) {
    this.#access = access;
    this.#db = db;
    this.#announcer = announcer;
  }

  list(actor: Actor): Panel[] {
    return this.#db.all(KEPT.orderBy('createdAt')).flatMap(({ id }) => {
      const right = this.#access.rightTo(actor, `panel:${id}`);
      return right ? { ...this.#describe(id), right } : [];
    });
  }

  require(id: string): PanelSpec {
    const row = this.#db.get(KEPT.where('id', '=', id));
    if (!row) throw problems.unknownPanel();
    return JSON.parse(row.spec);
  }

  save({ id: given, ...spec }: PanelSpec & { id?: string }, actor: Actor): Panel {
    check(spec);
    const [id, columns] = [given ?? randomUUID(), { spec: JSON.stringify(spec), figures: null }];
    if (given) {
      this.require(id);
      this.#db.run(sql.updateTable('panels').set(columns).where('id', '=', id));
    } else {
      if (this.#db.all(KEPT.where('actor', '=', actor)).length >= LIMITS.panels)
        throw problems.tooManyPanels({ count: LIMITS.panels });
      this.#access.share(`panel:${id}`, actor, 'own', actor);
      this.#db.run(sql.insertInto('panels').values({ id, ...columns, ...authoredBy(actor) }));
    }
    this.#announce();
    return this.#describe(id);
  }

  setRemoved(id: string, isRemoved: boolean): void {
    const update = sql
      .updateTable('panels')
      .set({ removed: flag(isRemoved) })
      .where('id', '=', id);
    if (!this.#db.get(update.returning('id'))) throw problems.unknownPanel();
    this.#announce();
  }

  /** Newest first. */
  rows(id: string, words = ''): PanelRow[] {
    const [form, wanted] = [formOf(this.require(id)), folded(words).split(/\s+/).filter(Boolean)];
    const holds = ({ values }: PanelRow, word: string) =>
      form.some(({ name }) => folded(String(values[name] ?? '')).includes(word));
    return this.#db
      .all(this.#rowsOf(id).select(['id', 'data']).where('removed', '=', 0).orderBy('id', 'desc'))
      .map((row) => ({ id: row.id, values: JSON.parse(row.data) }))
      .filter((row) => wanted.every((word) => holds(row, word)));
  }

  /** Returns the ids of the rows that it added. */
  change(
    { id, add = [], update = [], remove = [], restore = [] }: Partial<RowChanges> & { id: string },
    actor: Actor,
  ): number[] {
    const form = formOf(this.require(id));
    const tooMany = problems.tooManyRows({ count: LIMITS.panelRows });
    if (add.length > LIMITS.panelRows) throw tooMany;
    const added = this.#db.transaction(() => {
      for (const row of restore) this.#set(id, row, 1, () => ({ removed: 0 }));
      for (const { id: row, values } of update) this.#set(id, row, 0, (old) => ({ data: dataOf(form, values, old) }));
      for (const row of remove) this.#set(id, row, 0, () => ({ removed: 1 }));
      const rows = add.map((values) => ({ panelId: id, data: dataOf(form, values), ...authoredBy(actor) }));
      const ids = Map.groupBy(rows, (_, index) => index >> 10)
        .values()
        .flatMap((some) => this.#db.all(sql.insertInto('panelRows').values(some).returning('id')))
        .map((row) => row.id)
        .toArray();
      if (this.#db.get(this.#rowsOf(id).select('id').where('removed', '=', 0).limit(1).offset(LIMITS.panelRows)))
        throw tooMany;
      this.#db.run(sql.updateTable('panels').set({ figures: null }).where('id', '=', id));
      return ids;
    });
    this.#announce();
    return added;
  }

  #rowsOf(id: string) {
    return sql.selectFrom('panelRows').where('panelId', '=', id);
  }

  #set(
    panelId: string,
    id: number,
    removed: 0 | 1,
    change: (old: FormValues) => { data?: string; removed?: 0 | 1 },
  ): void {
    const row = this.#db.get(this.#rowsOf(panelId).select('data').where('id', '=', id).where('removed', '=', removed));
    if (!row) throw problems.unknownRow({ id: String(id) });
    this.#db.run(
      sql
        .updateTable('panelRows')
        .set(change(JSON.parse(row.data)))
        .where('id', '=', id),
    );
  }

  /** Home shows every panel, so figures are kept until a change. */
  #describe(id: string): Panel {
    const [spec, kept] = [this.require(id), this.#db.get(KEPT.select('figures').where('id', '=', id))?.figures];
    if (kept) return { id, ...spec, ...JSON.parse(kept) };
    const rows = this.rows(id).map(({ values }) => values);
    const counted = { rows: rows.length, figures: spec.tiles.map((tile) => figureOf(tile, formOf(spec), rows)) };
    this.#db.runIfRoom(
      sql
        .updateTable('panels')
        .set({ figures: JSON.stringify(counted) })
        .where('id', '=', id),
    );
    return { id, ...spec, ...counted };
  }

  #announce(): void {
    this.#announcer.outdated('GET /api/panels');
    this.#announcer.outdated('GET /api/panel/rows');
  }
}

/** An update touches only the fields that it names, so two people can change one row. */
function dataOf(form: FormField[], given: FormValues, old?: FormValues): string {
  const names = Object.keys(given);
  const unknown = names.find((name) => !form.some((field) => folded(field.name) === folded(name)));
  if (unknown !== undefined) throw problems.unknownField({ name: unknown });
  const touched = old ? form.filter((field) => names.some((name) => folded(field.name) === folded(name))) : form;
  const others = Object.entries(old ?? {}).filter(([name]) => !touched.some((field) => field.name === name));
  const data = JSON.stringify({ ...Object.fromEntries(others), ...requireValues(touched, given) });
  if (data.length > LIMITS.panelRowChars) throw problems.rowTooLong({ count: LIMITS.panelRowChars });
  return data;
}
