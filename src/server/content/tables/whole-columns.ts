import type { ColumnKind } from '../../../contract/content/tables.ts';
import { CodedColumn } from './coded-column.ts';
import type { ColumnReader } from './column.ts';
import type { Dictionary } from './dictionary.ts';
import { release } from './growing.ts';
import { readMany } from './many-values.ts';
import type { Cell, CellBytes } from './source.ts';

/** Each text once, and for each row its place among them, or -1 where the cell is empty. */
export interface Texts {
  kind: 'text';
  codes: Int32Array;
  texts: string[];
}

/** NaN where the cell is empty. */
export interface Values {
  kind: Exclude<ColumnKind, 'text' | 'yes/no'>;
  values: Float64Array;
  unit?: string;
}

/** Makes one of the texts that have the same key, in the first spelling, and drops those whose key is empty. */
export function merged({ codes, texts }: Texts, keyOf: (text: string) => string): Texts {
  const [known, kept] = [new Map<string, number>([['', -1]]), [] as string[]];
  const newCodes = Int32Array.from(texts, (text) => {
    const key = keyOf(text);
    if (!known.has(key)) known.set(key, kept.push(text) - 1);
    return known.get(key) ?? -1;
  });
  const isSame = kept.length === texts.length;
  return { kind: 'text', texts: kept, codes: isSame ? codes : codes.map((code) => newCodes[code] ?? -1) };
}

export function valuesByCode(codes: Int32Array, byCode: ArrayLike<number>): Float64Array {
  const values = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row] as number;
    values[row] = code < 0 ? Number.NaN : (byCode[code] as number);
  }
  return values;
}

/** A million ids become strings only if somebody looks at them. */
function lazyTexts(codes: Int32Array, dictionary: Dictionary): Texts {
  let texts: string[] | undefined;
  dictionary.close();
  return {
    kind: 'text',
    codes,
    get texts() {
      return (texts ??= dictionary.takeTexts());
    },
  };
}

/** Collects a column as text, which nothing in it can stop. */
export class TextCollector {
  readonly column = new CodedColumn();
  /** By their texts, the cells of a workbook, which knows what is a number. */
  readonly #cells = new Map<string, Cell>();

  take(row: number, { view, starts, ends, cells }: CellBytes, column: number): void {
    if (starts[column] === ends[column]) return;
    this.column.add(row, view, starts[column] as number, ends[column] as number);
    const cell = cells?.[column];
    if (typeof cell === 'object') this.#cells.set(cell.text, cell);
  }

  /** Numbers or dates if `typed` reads every cell as one, without a doubt. */
  finish(rows: number, asText: ColumnReader, typed?: ColumnReader): Texts | Values {
    const [{ dictionary }, codes] = [this.column, this.column.codes.take(rows)];
    const mayBeUntidy = dictionary.mayBeUntidy();
    if (!typed && !mayBeUntidy) return lazyTexts(codes, dictionary);
    const written = dictionary.takeTexts();
    const byCode =
      this.#cells.size > 0
        ? typed?.readAll(written.map((text) => this.#cells.get(text) ?? text))
        : typed && readMany(typed, written);
    if (typed && byCode) {
      const values = valuesByCode(codes, byCode);
      release(codes);
      return { kind: typed.kind as Values['kind'], values, unit: typed.unit };
    }
    const isTidy = (text: string) => !/^[\s=]|\s$|'/.test(text);
    if (!mayBeUntidy || written.every(isTidy)) return { kind: 'text', codes, texts: written };
    const texts = written.map((text) => String(asText.read(text, 0) ?? ''));
    return merged({ kind: 'text', codes, texts }, (text) => text);
  }
}
