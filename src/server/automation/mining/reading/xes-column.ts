import type { TableAnswers } from '../../../../contract/content/tables.ts';
import {
  CodedColumn,
  GrowingValues,
  OpenQuestion,
  isoTimeIn,
  merged,
  readMany,
  timeReader,
  valuesByCode,
} from '../../../content/tables/index.ts';
import { textColumn } from '../attributes.ts';
import type { Attribute, TextColumn } from '../log.ts';
import type { Bytes } from './xml-scanner.ts';

/** So many dates are first asked in which order they are written. */
const SAMPLE = 1000;

/** A number that loses nothing as one. */
const isNumber = (text: string) =>
  /^[-+]?(\d{1,15}|\d*\.\d+|\d+\.|[\d.]+e[-+]?\d+)$/i.test(text) && Number.isFinite(Number(text));

/** The values that one key has in the events, or in the traces. */
export class XesCollector {
  /** The elements that held them, such as "string" and "date". */
  readonly types = new Set<string>();
  readonly column = new CodedColumn();
  readonly #times = new GrowingValues();
  #hasTimes = false;

  take(row: number, { view }: Bytes, from: number, to: number): void {
    if (from < to) this.column.add(row, view, from, to);
  }

  takeDate(row: number, source: Bytes, from: number, to: number): void {
    const time = isoTimeIn(source.bytes, from, to);
    if (Number.isNaN(time)) return this.take(row, source, from, to);
    this.#times.set(row, time);
    this.#hasTimes = true;
  }

  finish(name: string, rows: number): XesColumn {
    const texts = this.column.dictionary.takeTexts();
    const written = texts.length > 0 || !this.#hasTimes ? { codes: this.column.codes.take(rows), texts } : undefined;
    return new XesColumn(name, [...this.types], written, this.#hasTimes ? this.#times.take(rows) : undefined);
  }
}

/** One key's values, as whatever its role needs. */
export class XesColumn {
  readonly name: string;
  readonly types: string[];
  readonly #written: TextColumn | undefined;
  /** The dates that were spelt as the standard says. */
  readonly #times: Float64Array | undefined;

  constructor(name: string, types: string[], written?: Pick<TextColumn, 'codes' | 'texts'>, times?: Float64Array) {
    this.name = name;
    this.types = types;
    this.#written = written && { kind: 'text', name, ...written };
    this.#times = times;
  }

  get isDated(): boolean {
    return this.types.includes('date');
  }

  examples(count: number): string[] {
    const times = this.#times?.subarray(0, 1000).filter((time) => !Number.isNaN(time)) ?? [];
    const dates = Array.from(times.slice(0, count), (time) => new Date(time).toJSON());
    return [...dates, ...(this.#written?.texts.slice(0, count) ?? [])].slice(0, count);
  }

  asTexts(): TextColumn {
    const [written, times] = [this.#written, this.#times];
    const textAt = (time: number, row: number) => new Date(time).toJSON() ?? written?.texts[written.codes[row] ?? -1];
    return times || !written ? textColumn(this.name, Array.from(times ?? [], textAt)) : written;
  }

  asNames(): TextColumn {
    const column = this.asTexts();
    const texts = column.texts.map((text) => text.trim());
    const isTidy = texts.every((text, code) => text === column.texts[code]);
    return isTidy ? column : { ...column, ...merged({ ...column, texts }, (text) => text) };
  }

  asTimes(file: string, answers: TableAnswers, lines: Int32Array): Float64Array {
    if (!this.#written) return this.#times ?? new Float64Array();
    const { codes, texts } = this.#written;
    const quick = readMany(timeReader(this.name, answers, texts.slice(0, SAMPLE)), texts);
    if (quick) return this.#withStandard(valuesByCode(codes, quick));
    // Once more, with all that the file shows about its dates, and with the line of each.
    const [reader, lineOf] = [timeReader(this.name, answers, texts), new Int32Array(texts.length)];
    for (let row = codes.length - 1; row >= 0; row--) lineOf[codes[row] as number] = lines[row] as number;
    const byCode = texts.map((text, code) => {
      const line = lineOf[code] as number;
      const time = reader.read(text, line) ?? Number.NaN;
      if (typeof time === 'object') throw new OpenQuestion(file, { ...time, cell: { column: this.name, line, text } });
      return Number(time);
    });
    return this.#withStandard(valuesByCode(codes, byCode));
  }

  asAttribute(answers: TableAnswers): Attribute {
    const { name, types } = this;
    const { codes, texts = [] } = this.#written ?? {};
    const xesType = types.length === 1 ? types[0] : undefined;
    if (!codes) return { kind: 'time', name, values: this.#times ?? new Float64Array() };
    const times = this.isDated && readMany(timeReader(name, answers, texts.slice(0, SAMPLE)), texts);
    if (times && !times.includes(Number.NaN))
      return { kind: 'time', name, values: this.#withStandard(valuesByCode(codes, times)) };
    // pandas writes "nan" for a number that is not there.
    const areNumbers =
      types.every((type) => /^(int|float)$/.test(type)) && texts.every((text) => isNumber(text) || /^nan$/i.test(text));
    return areNumbers
      ? { kind: 'number', name, xesType, values: valuesByCode(codes, texts.map(Number)) }
      : { ...this.asTexts(), xesType };
  }

  #withStandard(values: Float64Array): Float64Array {
    return this.#times?.map((time, row) => (Number.isNaN(time) ? (values[row] as number) : time)) ?? values;
  }
}
