import { PAGE_ROWS } from '../../../../contract/automation/mining-views.ts';
import type { Variant } from '../../../../contract/automation/mining.ts';
import { type Selection, leadTimeOf } from './selection.ts';
import { TimeLists, ranked } from './statistics.ts';
import { keyOfVariant } from './variants.ts';

const SHOWN_STEPS = 100;

/** The variants of the chosen cases. */
export class VariantList {
  /** By variant, how many of the cases go that way. */
  readonly counts: Int32Array;
  /** Commonest first. */
  readonly order: number[];
  readonly #selection: Selection;

  constructor(selection: Selection) {
    const { table, cases } = (this.#selection = selection);
    this.counts = new Int32Array(table.variants.examples.length);
    for (let place = 0; place < cases.length; place++)
      (this.counts[table.variants.of[cases[place] as number] as number] as number)++;
    this.order = ranked(this.counts);
  }

  stepsOf(variant: number): Int32Array {
    const { table } = this.#selection;
    return table.stepsOf(table.variants.examples[variant] as number);
  }

  page(offset: number, size: number): Variant[] {
    const { table, cases, isOpen, log } = this.#selection;
    const { variants, overlaps } = table;
    const shown = this.order.slice(offset, offset + size);
    const rowOf = new Int32Array(this.counts.length).fill(-1);
    for (const [row, variant] of shown.entries()) rowOf[variant] = row;
    const times = new TimeLists(Int32Array.from(shown, (variant) => this.counts[variant] as number));
    const open = new Int32Array(shown.length);
    const overlapping = shown.map(() => new Int32Array(SHOWN_STEPS));
    for (let place = 0; place < cases.length; place++) {
      const ofCase = cases[place] as number;
      const row = rowOf[variants.of[ofCase] as number] as number;
      if (row < 0) continue;
      times.add(row, leadTimeOf(this.#selection, ofCase));
      if (isOpen[ofCase]) (open[row] as number)++;
      for (let pair = overlaps.firsts[ofCase] as number; pair < (overlaps.firsts[ofCase + 1] as number); pair++) {
        const event = overlaps.to[pair] as number;
        const step = event - (log.firsts[ofCase] as number);
        if (overlaps.from[pair] === event - 1 && step < SHOWN_STEPS)
          ((overlapping[row] as Int32Array)[step] as number)++;
      }
    }
    return shown.map((variant, row) => {
      const [steps, count] = [this.stepsOf(variant), this.counts[variant] as number];
      return {
        key: keyOfVariant(variants, variant),
        steps: Array.from(steps.subarray(0, SHOWN_STEPS), (activity) => table.nameOf(activity)),
        length: steps.length,
        beside: [...(overlapping[row] ?? [])].flatMap((overlapped, step) => (overlapped * 2 > count ? step : [])),
        cases: count,
        open: open[row] as number,
        median: times.timesOf(row)?.median,
      };
    });
  }
}

export function listVariants(selection: Selection, offset: number) {
  const list = new VariantList(selection);
  return { total: list.order.length, rows: list.page(offset, PAGE_ROWS) };
}
