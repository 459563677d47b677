import type { ColumnKind } from '../../../contract/content/tables.ts';
import type { ColumnReader } from './column.ts';
import { Dictionary } from './dictionary.ts';
import { GrowingCodes, GrowingValues } from './growing.ts';
import { isoTimeIn } from './iso-time.ts';
import type { Cell, CellBytes } from './source.ts';

const [SPACE, DOT, ZERO, COLON] = [32, 46, 48, 58];
const LONGEST_TIME = 80;
/** One that reads the same with either decimal mark, and loses nothing as a number. */
const PLAIN_NUMBER = /^(?:0|-?[1-9]\d{0,9}|(?:0|-?[1-9]\d{0,9})\.(?:\d\d?|\d{4,5}))$/;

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

/** Collects a column as text, which nothing in it can stop. */
export class TextCollector {
  readonly #dictionary = new Dictionary();
  readonly #codes = new GrowingCodes();
  /** By code, for a workbook, which knows what is a number. */
  readonly #cells: Cell[] = [];

  take(row: number, { bytes, starts, ends, cells }: CellBytes, column: number): void {
    const from = starts[column] as number;
    const to = ends[column] as number;
    if (from === to) return;
    const code = this.#dictionary.codeOf(bytes, from, to);
    this.#codes.set(row, code);
    if (cells) this.#cells[code] ??= cells[column] ?? '';
  }

  /** Numbers or dates if `typed` reads every cell as one, without a doubt. */
  finish(rows: number, asText: ColumnReader, typed?: ColumnReader): Texts | Values {
    const [codes, written] = [this.#codes.take(rows), this.#dictionary.texts()];
    const byCode = typed && this.#valuesOf(written, typed);
    if (byCode) return { kind: typed.kind as Values['kind'], values: valuesByCode(codes, byCode), unit: typed.unit };
    const isTidy = (text: string) => !/^[\s=]|\s$|'/.test(text);
    if (written.every(isTidy)) return { kind: 'text', codes, texts: written };
    const texts = written.map((text) => String(asText.read(text, 0) ?? ''));
    return merged({ kind: 'text', codes, texts }, (text) => text);
  }

  #valuesOf(written: string[], typed: ColumnReader): number[] | undefined {
    if (typed.kind === 'number' && written.every((text) => PLAIN_NUMBER.test(text))) return written.map(Number);
    return typed.readAll(this.#cells.length > 0 ? this.#cells : written);
  }
}

const isDigit = (byte: number | undefined) => ((byte ?? 0) - ZERO) >>> 0 < 10;
const isSixtieths = (bytes: Buffer, at: number, to: number) =>
  at + 2 < to && bytes[at] === COLON && ((bytes[at + 1] as number) - ZERO) >>> 0 < 6 && isDigit(bytes[at + 2]);
const twoDigits = (bytes: Buffer, at: number) => ((bytes[at] as number) - ZERO) * 10 + (bytes[at + 1] as number) - ZERO;

/**
 * Collects a column of times. Reading a spelling is slow, so it is done once for each hour: cells that differ only in
 * their minutes and seconds share a key, which is the cell without these.
 */
export class TimeCollector {
  readonly values = new GrowingValues();
  readonly #keys = new Dictionary();
  readonly #hours: number[] = [];
  readonly #key = Buffer.alloc(LONGEST_TIME);
  /** Of the cell that `take` last saw. */
  #code = -1;
  #withinHour = 0;

  /** False if the cell must be read, and given to `learn`. */
  take(row: number, { bytes, starts, ends }: CellBytes, column: number): boolean {
    const from = starts[column] as number;
    const to = ends[column] as number;
    if (from === to) return true;
    let time = isoTimeIn(bytes, from, to);
    if (Number.isNaN(time)) {
      this.#code = to - from > LONGEST_TIME ? -1 : this.#keyOf(bytes, from, to);
      time = (this.#hours[this.#code] ?? Number.NaN) + this.#withinHour;
    }
    this.values.set(row, time);
    return !Number.isNaN(time);
  }

  learn(row: number, time: number): void {
    this.values.set(row, time);
    if (this.#code >= 0) this.#hours[this.#code] = time - this.#withinHour;
  }

  #keyOf(bytes: Buffer, from: number, to: number): number {
    const key = this.#key;
    let length = 0;
    let at = from;
    while (at < to && bytes[at] !== COLON) key[length++] = bytes[at++] as number;
    // The hour stands first or after a space or a letter. After a sign, it is that of a zone.
    const before = at - (at - 2 >= from && isDigit(bytes[at - 2]) ? 3 : 2);
    const followsHour = before < from || bytes[before] === SPACE || (bytes[before] as number) > COLON;
    this.#withinHour = 0;
    if (followsHour && isSixtieths(bytes, at, to)) {
      this.#withinHour = twoDigits(bytes, at + 1) * 60_000;
      key[length++] = 0;
      at += 3;
      if (isSixtieths(bytes, at, to)) {
        this.#withinHour += twoDigits(bytes, at + 1) * 1000;
        key[length++] = 0;
        at += 3;
        if (at + 1 < to && bytes[at] === DOT && isDigit(bytes[at + 1]))
          for (let worth = 100; ++at < to && isDigit(bytes[at]); worth /= 10)
            this.#withinHour += ((bytes[at] as number) - ZERO) * worth;
      }
    }
    while (at < to) key[length++] = bytes[at++] as number;
    const code = this.#keys.codeOf(key, 0, length);
    if (code === this.#hours.length) this.#hours.push(Number.NaN);
    return code;
  }
}
