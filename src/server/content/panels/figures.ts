import { type Panel, type PanelRow, type PanelSpec, figureOf, formOf } from '../../../contract/content/panels.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import type { Rows } from './rows.ts';

const KEPT_PANELS = 4;

export type Counted = Pick<Panel, 'rows' | 'figures'>;

/** Counts the tiles' figures. For the panels that changed last it keeps the values that tiles use, and reads only new rows. */
export class Figures {
  readonly #kept = new Map<string, Map<number, FormValues>>();

  forgetRow(panelId: string, row: number): void {
    this.#kept.get(panelId)?.delete(row);
  }

  forget(panelId: string): void {
    this.#kept.delete(panelId);
  }

  async count(panelId: string, spec: PanelSpec, rows: Rows): Promise<Counted> {
    const [ids, form] = [rows.ids(), formOf(spec)];
    const needed = spec.tiles.flatMap(({ field, where }) => [field ?? [], where?.field ?? []].flat());
    if (needed.length === 0) return { rows: ids.length, figures: spec.tiles.map(() => ids.length) };
    const known = this.#keptOf(panelId);
    const counted = ids.map((id) => known.get(id)).filter((used) => used !== undefined);
    function take({ id, values }: PanelRow) {
      const used = Object.fromEntries(needed.map((name) => [name, values[name] ?? '']));
      known.set(id, used);
      counted.push(used);
    }
    await rows.scan(take, { ids: ids.filter((id) => !known.has(id)), fields: needed });
    return { rows: ids.length, figures: spec.tiles.map((tile) => figureOf(tile, form, counted)) };
  }

  #keptOf(panelId: string): Map<number, FormValues> {
    const known = this.#kept.get(panelId) ?? new Map();
    this.#kept.delete(panelId);
    this.#kept.set(panelId, known);
    for (const old of [...this.#kept.keys()].slice(0, -KEPT_PANELS)) this.#kept.delete(old);
    return known;
  }
}
