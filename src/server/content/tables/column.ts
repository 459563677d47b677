import type { ColumnKind, TableNote, TableQuestion } from '../../../contract/content/tables.ts';
import { DAY_MS } from '../../../contract/platform/limits.ts';
import { UserError } from '../../platform/errors.ts';
import { clockOf, clockOfNumber, momentOf, timeOfNumber } from './dates.ts';
import { type Context, Evidence, crossFor, markFor, ordersFor } from './evidence.ts';
import { isoTimeIn } from './iso-time.ts';
import { type Amount, type DecimalMark, amountOf, isExact, isSameUnit, plainDigits } from './numbers.ts';
import { problems } from './problems.ts';
import { type Cell, textOf } from './source.ts';
import { isDash, meansNoDate, meansNone, truthOf } from './words.ts';
import { unguarded } from './write-csv.ts';

/** A date is milliseconds since 1970, in UTC if it names no zone, and a time is milliseconds since midnight. */
export type Value = string | number | boolean | undefined;

/** What comes of a cell that reads in two ways, as far as the file has been looked at. */
export class Doubt {
  readonly about: TableQuestion['about'];
  readonly choices: TableQuestion['choices'];
  readonly cell: { line: number; text: string };

  constructor(about: Doubt['about'], choices: Record<string, string>, cell: Doubt['cell']) {
    this.cell = cell;
    this.about = about;
    this.choices = Object.entries(choices).map(([value, gives]) => ({ value, gives }));
  }
}

type Note = (what: TableNote['what'], line: number, text: string) => void;

const isoDay = (time = 0) => new Date(time).toJSON().slice(0, 10);
const MISFITS = {
  number: problems.notANumber,
  date: problems.notADate,
  datetime: problems.notADate,
  time: problems.notATime,
  'yes/no': problems.notATruth,
};

/** Reads the cells of one column as one kind. */
export class ColumnReader {
  readonly kind: ColumnKind;
  unit: string | undefined;
  readonly #name: string;
  readonly #context: Context;
  readonly #note: Note;
  /** The first number with a unit, and the first without. */
  #withUnit = '';
  #bare = '';
  #firstTime: { hasZone: boolean; text: string } | undefined;
  /** The first number that could have been read with the other decimal mark. */
  #assumed: { mark: DecimalMark; amount: Amount; doubt: Doubt } | undefined;

  constructor(name: string, kind: ColumnKind, context: Context, note: Note) {
    this.kind = kind;
    this.#name = name;
    this.#context = context;
    this.#note = note;
  }

  read(cell: Cell, line: number): Value | Doubt {
    const { kind } = this;
    const written = textOf(cell);
    if (written === '') return undefined;
    const bytes = kind === 'datetime' ? Buffer.from(written) : undefined;
    const quick = bytes ? isoTimeIn(bytes, 0, bytes.length) : Number.NaN;
    if (!Number.isNaN(quick)) {
      if (written.includes(':') && !written.endsWith('Z')) this.#requireAlike(/:.*[+-]/.test(written), written, line);
      return quick;
    }
    const text = this.#context.delimiter ? unguarded(written) : written;
    if (kind === 'text') return text || undefined;
    if (kind === 'number' && isDash(text)) {
      this.#note('zero', line, text);
      return 0;
    }
    const isNone = kind.startsWith('date') ? meansNoDate(text) : meansNone(text);
    if (isNone && !(kind === 'yes/no' && truthOf(text) === false)) {
      this.#note('none', line, text);
      return undefined;
    }
    const value = this.#parse(typeof cell === 'string' ? text : cell, text, line);
    if (value === undefined) throw MISFITS[kind](this.#place(line, text));
    return value;
  }

  /** NaN for an empty cell. Undefined if a cell does not fit or is in doubt. */
  readAll(cells: Cell[]): number[] | undefined {
    try {
      const values = cells.map((cell) => this.read(cell, 0) ?? Number.NaN);
      return values.every((value) => typeof value === 'number') ? values : undefined;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  #parse(cell: Cell, text: string, line: number): Value | Doubt {
    if (this.kind === 'number') return this.#number(cell, text, line);
    if (this.kind === 'time') return clockOf(text)?.ms ?? clockOfNumber(text);
    if (this.kind !== 'yes/no') return this.#date(text, line);
    const truth = truthOf(text);
    if (truth !== 'cross') return truth;
    const meant = crossFor(this.#context);
    if (meant === undefined) return new Doubt('cross', { yes: 'yes', no: 'no' }, { line, text });
    return meant;
  }

  #number(cell: Cell, text: string, line: number): number | undefined | Doubt {
    if (typeof cell !== 'string') return this.#inUnit(cell.value, cell.unit, `${cell.value} ${cell.unit}`.trim(), line);
    const amount = amountOf(text);
    if (!amount) return undefined;
    const read = { point: plainDigits(amount, 'point'), comma: plainDigits(amount, 'comma') };
    let plain = read.point ?? read.comma;
    if (plain === undefined) return undefined;
    if (read.point && read.comma && read.point !== read.comma) {
      const mark = markFor(amount, this.#context);
      const doubt = () =>
        new Doubt('decimal', { point: `${Number(read.point)}`, comma: `${Number(read.comma)}` }, { line, text });
      if (!mark) return doubt();
      plain = read[mark] as string;
      this.#assumed ??= { mark, amount, doubt: doubt() };
    } else if (!read.point || !read.comma) {
      // Far below the sample, a number may yet show that an earlier one was meant otherwise.
      this.#context.own.marks.add(read.point ? 'point' : 'comma');
      const assumed = this.#assumed;
      if (assumed && markFor(assumed.amount, this.#context) !== assumed.mark) return assumed.doubt;
    }
    if (!isExact(plain)) throw problems.notExact(this.#place(line, text));
    return this.#inUnit(Number(plain) + 0, amount.after || amount.before, text, line);
  }

  /** Numbers in two units cannot be added up or compared. Nor can 0.5 and 50%. */
  #inUnit(value: number, unit: string, text: string, line: number): number {
    if (unit) this.#withUnit ||= text;
    else if (value !== 0) this.#bare ||= text;
    const first = (this.unit ??= unit || undefined);
    const clash = unit && first && !isSameUnit(unit, first) ? this.#withUnit : first === '%' && this.#bare;
    if (clash) throw problems.twoUnits({ ...this.#place(line, text), other: clash === text ? this.#withUnit : clash });
    return value;
  }

  #date(text: string, line: number): number | undefined | Doubt {
    const moment = momentOf(text);
    if (!moment) {
      const time = /^\d+([.,]\d+)?$/.test(text) ? timeOfNumber(Number(text.replace(',', '.'))) : undefined;
      return time && this.#at(time - (time % DAY_MS), time % DAY_MS, 0, text, line);
    }
    const { days, clock } = moment;
    if (clock && clock.zone !== 0 && this.kind === 'datetime') this.#requireAlike(clock.zone !== undefined, text, line);
    const orders = ordersFor(moment, this.#context);
    const [day, ...others] = orders.map((order) => days[order]);
    if (day === undefined) throw problems.otherOrder(this.#place(line, text));
    // The dates that follow must keep to the order in which this one is read.
    if (!moment.isFixed && orders.length === 1) this.#context.own.orders = orders;
    if (others.every((other) => other === day)) return this.#at(day, clock?.ms ?? 0, clock?.zone ?? 0, text, line);
    return orders[0] === 'ymd'
      ? new Doubt('years', { first: isoDay(day), last: [...new Set(others)].map(isoDay).join(' / ') }, { line, text })
      : new Doubt('dates', { dmy: isoDay(days.dmy), mdy: isoDay(days.mdy) }, { line, text });
  }

  /** Beside times with an offset from UTC, one without a zone is probably local time, which the file does not name. */
  #requireAlike(hasZone: boolean, text: string, line: number): void {
    const first = (this.#firstTime ??= { hasZone, text });
    if (first.hasZone !== hasZone) throw problems.someZones({ ...this.#place(line, text), other: first.text });
  }

  /** A zone must not move a date to another day. */
  #at(day: number, clock: number, zone: number, text: string, line: number): number {
    if (this.kind === 'datetime') return day + clock - zone;
    if (clock > 0) this.#note('clock', line, text);
    return day;
  }

  #place(line: number, text: string) {
    return { line: String(line), column: this.#name, value: text.slice(0, 80) };
  }
}

/** For dates that stand in no table. Without an answer, one that reads in two ways is a `Doubt`. */
export function timeReader(name: string, answers: Context['answers'], texts: string[]): ColumnReader {
  const own = new Evidence();
  for (const text of texts) own.see(text.trim());
  return new ColumnReader(name, 'datetime', { answers, own, all: [own] }, () => {});
}

function kindOfCell(cell: Cell): ColumnKind {
  if (typeof cell !== 'string') return /^0\d/.test(cell.text) ? 'text' : 'number';
  const text = cell.trim();
  const amount = amountOf(text);
  const plain = amount && (plainDigits(amount, 'point') ?? plainDigits(amount, 'comma'));
  if (plain) return isExact(plain) && !text.startsWith('+') ? 'number' : 'text';
  const moment = momentOf(text);
  if (moment) return moment.clock ? 'datetime' : 'date';
  if (/[:：시時时]/.test(text) && clockOf(text)) return 'time';
  return truthOf(text) === undefined ? 'text' : 'yes/no';
}

/** The kind that all of these cells have, or else text. */
export function kindOf(cells: Cell[]): ColumnKind {
  const [kinds, units] = [new Set<ColumnKind>(), new Set<string>()];
  for (const cell of cells) {
    if (textOf(cell) === '' || meansNoDate(textOf(cell))) continue;
    const kind = kindOfCell(cell);
    if (kind === 'text') return kind;
    kinds.add(kind);
    const amount = kind === 'number' && typeof cell === 'string' ? amountOf(cell.trim()) : undefined;
    units.add(typeof cell === 'string' ? amount?.after || amount?.before || '' : cell.unit);
  }
  if (kinds.has('datetime')) kinds.delete('date');
  const [[kind = 'text'], [unit = '', ...others]] = [kinds, [...units].filter(Boolean)];
  if (unit === '%' && units.has('')) return 'text';
  return kinds.size === 1 && others.every((other) => isSameUnit(unit, other)) ? kind : 'text';
}

/** As a preview shows it. */
export function shown(kind: ColumnKind, value: Value): Value {
  if (typeof value !== 'number' || kind === 'number') return value;
  const [day = '', clock = ''] = new Date(value).toJSON().split(/T|(?::00)?\.000Z|Z/);
  if (kind === 'time') return String(Math.floor(value / 3_600_000)).padStart(2, '0') + clock.slice(2);
  return kind === 'date' ? day : `${day} ${clock}`;
}
