import { randomUUID } from 'node:crypto';
import {
  type Panel,
  type PanelChange,
  type PanelRow,
  type PanelSpec,
  type RowChanges,
  formOf,
} from '../../../contract/content/panels.ts';
import { type FormValues, readForm, valueOf } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, authoredBy, flag } from '../../platform/tables.ts';
import { currencyIn, isSameUnit } from '../tables/index.ts';
import { FieldKeys, type Keys, renamesIn } from './field-keys.ts';
import { type Counted, Figures } from './figures.ts';
import { problems } from './problems.ts';
import { Rows } from './rows.ts';
import { searchFor } from './search.ts';
import type { Import } from './table.ts';
import { sql } from './tables.ts';
import { changedValues, newValues } from './values.ts';

const KEPT = sql.selectFrom('panels').select(['id', 'spec']).where('removed', '=', 0);

interface Stored extends PanelSpec {
  keys?: Keys;
  /** The units that imports brought, each with the rows that it came with. */
  units?: { key: string; unit: string; first: number; last: number }[];
}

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
  /** The figures that are being counted, until a change outdates them. */
  readonly #counting = new Map<string, Promise<Counted>>();
  readonly #figures = new Figures();

  constructor({ db, announcer, access }: { db: Database; announcer: Announcer; access: Access }) {
    this.#access = access;
    this.#db = db;
    this.#announcer = announcer;
  }

  list(actor: Actor): Promise<Panel[]> {
    return Promise.all(
      this.#db.all(KEPT.orderBy('createdAt')).flatMap(({ id }) => {
        const right = this.#access.rightTo(actor, `panel:${id}`);
        return right ? this.#describe(id).then((panel) => ({ ...panel, right })) : [];
      }),
    );
  }

  require(id: string): Stored {
    const row = this.#db.get(KEPT.where('id', '=', id));
    if (!row) throw problems.unknownPanel();
    return JSON.parse(row.spec);
  }

  save({ id: given, renames: asked, ...spec }: PanelChange, actor: Actor): Promise<Panel> {
    const [id, old] = [given ?? randomUUID(), given ? this.require(given) : undefined];
    const keys = new FieldKeys(old ?? spec);
    const renames = renamesIn(old ?? spec, spec, keys.names, asked);
    const follow = (name: string) => renames.get(name) ?? name;
    spec.tiles = spec.tiles.map(({ field, where, ...tile }) => ({
      ...tile,
      field: field && follow(field),
      where: where && { ...where, field: follow(where.field) },
    }));
    check(spec);
    const stored: Stored = { ...spec, keys: keys.after(renames, spec), units: old?.units };
    this.#figures.forget(id);
    if (old) this.#outdate(id, stored);
    else {
      if (this.#db.all(KEPT.where('actor', '=', actor)).length >= LIMITS.panels)
        throw problems.tooManyPanels({ count: LIMITS.panels });
      this.#access.share(`panel:${id}`, actor, 'own', actor);
      this.#db.run(sql.insertInto('panels').values({ id, spec: JSON.stringify(stored), ...authoredBy(actor) }));
      this.#announce();
    }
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
  async page(id: string, { q = '', offset, limit }: { q?: string; offset: number; limit: number }) {
    const spec = this.require(id);
    const [rows, form, search] = [this.#rows(id, spec), formOf(spec), searchFor(q)];
    if (!search) return { rows: rows.page(offset, limit), total: rows.count() };
    const found = { rows: [] as PanelRow[], total: 0 };
    await rows.scan((row) => {
      if (!search.matches(form.map(({ name }) => row.values[name]))) return;
      if (found.total++ >= offset && found.rows.length < limit) found.rows.push(row);
    }, search);
    return found;
  }

  /** Newest first. */
  async all(id: string): Promise<FormValues[]> {
    const all: FormValues[] = [];
    await this.#rows(id).scan(({ values }) => all.push(values));
    return all;
  }

  /** Returns the ids of the rows that it added. */
  change({ id, add, update, remove, restore }: RowChanges, actor: Actor): number[] {
    const spec = this.require(id);
    const [rows, form] = [this.#rows(id, spec), formOf(spec)];
    requireRoom(add.length);
    return this.#db.transaction(() => {
      rows.setRemoved(restore, false);
      for (const change of update) {
        rows.update(change.id, (old) => changedValues(form, old, change));
        this.#figures.forgetRow(id, change.id);
      }
      rows.setRemoved(remove, true);
      requireRoom(rows.count() + add.length);
      this.#outdate(id, spec);
      return rows.add(
        add.map((values) => newValues(form, values)),
        actor,
      );
    });
  }

  /** A field's numbers are added up, so they must all be in one currency. */
  checkImport(id: string, { rows: added, units }: Import): void {
    const spec = this.require(id);
    const [rows, keys] = [this.#rows(id, spec), new FieldKeys(spec)];
    requireRoom(rows.count() + added.length);
    for (const [name, other] of units) {
      const earlier = spec.units?.find(({ key, first, last }) => key === keys.of(name) && rows.hasAny(first, last));
      const unit = currencyIn(name) ?? earlier?.unit;
      if (unit && !isSameUnit(unit, other)) throw problems.otherUnit({ name, unit, other });
    }
  }

  import(id: string, file: Import, actor: Actor): number[] {
    this.checkImport(id, file);
    const spec = this.require(id);
    const keys = new FieldKeys(spec);
    return this.#db.transaction(() => {
      const added = this.#rows(id, spec).add(file.rows, actor);
      const [first = 0, last = 0] = [added[0], added.at(-1)];
      const units = file.units.map(([name, unit]) => ({ key: keys.of(name), unit, first, last }));
      this.#outdate(id, { ...spec, units: [...(spec.units ?? []), ...units] });
      return added;
    });
  }

  #rows(id: string, spec = this.require(id)): Rows {
    return new Rows(this.#db, id, new FieldKeys(spec));
  }

  /** Home shows every panel, so figures are kept until a change. */
  async #describe(id: string): Promise<Panel> {
    const spec = this.require(id);
    const { name, fields, tiles } = spec;
    const kept = this.#db.get(KEPT.select('figures').where('id', '=', id))?.figures;
    if (kept) return { id, name, fields, tiles, ...JSON.parse(kept) };
    const counting = this.#counting.get(id) ?? this.#figures.count(id, spec, this.#rows(id, spec));
    this.#counting.set(id, counting);
    try {
      const counted = await counting;
      const store = sql
        .updateTable('panels')
        .set({ figures: JSON.stringify(counted) })
        .where('id', '=', id);
      if (this.#counting.get(id) === counting) this.#db.runIfRoom(store);
      return { id, name, fields, tiles, ...counted };
    } finally {
      if (this.#counting.get(id) === counting) this.#counting.delete(id);
    }
  }

  #outdate(id: string, spec: Stored): void {
    this.#db.run(
      sql
        .updateTable('panels')
        .set({ spec: JSON.stringify(spec), figures: null })
        .where('id', '=', id),
    );
    this.#counting.delete(id);
    this.#announce();
  }

  #announce(): void {
    this.#announcer.outdated('GET /api/panels');
    this.#announcer.outdated('GET /api/panel/rows');
  }
}

function requireRoom(rows: number): void {
  if (rows > LIMITS.panelRows) throw problems.tooManyRows({ count: LIMITS.panelRows });
}
