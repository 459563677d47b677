import type { ColumnReader } from './column.ts';
import { Dictionary } from './dictionary.ts';
import { GrowingCodes } from './growing.ts';
import type { CellBytes, Rows } from './source.ts';
import type { Wanted } from './table.ts';
import { TimeCollector } from './time-collector.ts';
import { TextCollector, type Texts, type Values } from './whole-columns.ts';

interface Slot<Collector> {
  index: number;
  column: number;
  collector: Collector;
}

/**
 * Takes a table's rows into whole columns. Most rows are usual: they have what is required, and a time that is spelt as
 * earlier ones were or else a last required cell that a row of data had before. The table looks at the others.
 */
export class RowCollector {
  count = 0;
  readonly lines = new GrowingCodes();
  readonly #wanted: Wanted[];
  readonly #width: number;
  readonly #required: number[];
  readonly #texts: Slot<TextCollector>[] = [];
  readonly #times: Slot<TimeCollector>[] = [];
  readonly #marks = new Dictionary();
  /** By code in `#marks`. */
  readonly #wasData: boolean[] = [];

  constructor(wanted: Wanted[], width: number) {
    this.#wanted = wanted;
    this.#width = width;
    this.#required = wanted.filter(({ isRequired }) => isRequired).map(({ column }) => column);
    for (const [index, { column, kind }] of wanted.entries())
      if (kind === 'datetime' || kind === 'time') this.#times.push({ index, column, collector: new TimeCollector() });
      else this.#texts.push({ index, column, collector: new TextCollector() });
  }

  /** True if it stopped at a row that is not usual, and false at the end of these rows. */
  takeUsual(rows: Rows, mostRows: number): boolean {
    const times = this.#times;
    while (this.count < mostRows && rows.next()) {
      const cells = rows.asBytes();
      if (rows.width > this.#width || !this.#hasRequired(cells, rows.width)) return true;
      let isTimed = false;
      for (let place = 0; place < times.length; place++) {
        const { collector, column } = times[place] as Slot<TimeCollector>;
        if (column >= rows.width || cells.starts[column] === cells.ends[column]) continue;
        if (this.count === 0 || !collector.take(this.count, cells, column)) return true;
        isTimed = true;
      }
      if (!isTimed && this.#wasData[this.#markOf(cells)] !== true) return true;
      this.#takeTexts(rows, cells);
    }
    for (const { collector } of this.#texts) collector.column.flush();
    return false;
  }

  /** Takes a row of data, and yields the cells that the table must read for it. */
  *takeUnusual(rows: Rows): Generator<{ index: number; learn(value: number): void }> {
    const [cells, row] = [rows.asBytes(), this.count];
    for (const { index } of this.#texts) if (this.#wanted[index]?.isRequired) yield { index, learn() {} };
    for (const { index, column, collector } of this.#times)
      if (column < rows.width && !collector.take(row, cells, column))
        yield { index, learn: (time) => collector.learn(row, time) };
    if (this.#required.length > 0) this.#wasData[this.#markOf(cells)] = true;
    this.#takeTexts(rows, cells);
  }

  finish(index: number, asText: ColumnReader, typed?: ColumnReader): Texts | Values {
    const isIt = (slot: { index: number }) => slot.index === index;
    const values = this.#times.find(isIt)?.collector.values.take(this.count);
    if (values) return { kind: this.#wanted[index]?.kind as Values['kind'], values };
    return (this.#texts.find(isIt) as Slot<TextCollector>).collector.finish(this.count, asText, typed);
  }

  #hasRequired({ bytes, starts, ends }: CellBytes, width: number): boolean {
    const required = this.#required;
    for (let place = 0; place < required.length; place++) {
      const column = required[place] as number;
      if (column >= width) return false;
      let at = starts[column] as number;
      while (at < (ends[column] as number) && (bytes[at] as number) <= 32) at++;
      if (at === ends[column]) return false;
    }
    return required.length > 0;
  }

  #markOf({ view, starts, ends }: CellBytes): number {
    const column = this.#required[this.#required.length - 1] as number;
    const code = this.#marks.codeOf(view, starts[column] as number, ends[column] as number);
    if (code === this.#wasData.length) this.#wasData.push(false);
    return code;
  }

  #takeTexts(rows: Rows, cells: CellBytes): void {
    const texts = this.#texts;
    for (let place = 0; place < texts.length; place++) {
      const { collector, column } = texts[place] as Slot<TextCollector>;
      if (column < rows.width) collector.take(this.count, cells, column);
    }
    this.lines.set(this.count++, rows.line);
  }
}
