import type {
  ColumnKind,
  TableAnswers,
  TableColumn,
  TableNote,
  TablePreview,
} from '../../../contract/content/tables.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { ColumnReader, type Doubt, type Value, kindOf, shown } from './column.ts';
import { type Context, Evidence } from './evidence.ts';
import { headOf } from './heading-rows.ts';
import { type HeadingScore, type Row, filledIn, firstRows, headingsOf, isTotal, namesOf } from './layout.ts';
import { type Grid, openGrid } from './open.ts';
import { problems } from './problems.ts';
import { OpenQuestion } from './question.ts';
import { RowCollector } from './row-collector.ts';
import { type Cell, type Rows, type TableSource, cellsOf, textOf } from './source.ts';
import type { Texts, Values } from './whole-columns.ts';
import { plainName } from './words.ts';

const SAMPLE_ROWS = 1000;
const EXAMPLES = 3;
/** Enough for a person to find a row that is to be kept among a report's subtotals. */
const NOTED_ROWS = 100;

export interface Wanted {
  column: number;
  /** Without one, the kind that the column's first cells have. */
  kind?: ColumnKind;
  /** An empty cell is then an error, except in a row of one cell, which is left out as a remark. */
  isRequired?: boolean;
}

/** Gets one value for each wanted column, in an array that is used again for the next row. */
export type TakeRow = (values: Value[], line: number) => void;

type Reading = Wanted & { reader: ColumnReader; examples: TableColumn['examples'] };

const lineOf = (cells: Cell[]) => filledIn(cells).map(textOf).join(', ');

/** A table in a file. Its first rows show where it begins and what its columns hold, and the rest is read as a stream. */
export class Table {
  readonly columns: TableColumn[];
  readonly #name: string;
  readonly #grid: Grid;
  readonly #answers: TableAnswers;
  readonly #evidence: Evidence[];
  readonly #firstLine: number;
  /** To know the headings where a long report repeats them. */
  readonly #headings: string[][];
  readonly #kept: Set<string>;
  readonly #aside: TableNote[] = [];
  #notes = new Map<string, TableNote>();
  #readings: Reading[] = [];
  #rows: number | undefined;

  /** `score` helps to find the sheet, the delimiter and the row of headings. It may throw an `OpenQuestion`. */
  static async open(source: TableSource, answers: TableAnswers = {}, score?: HeadingScore): Promise<Table> {
    const grid = await openGrid(source, answers, score);
    const sample: Row[] = [];
    for await (const rows of grid.pieces())
      if (sample.push(...firstRows(rows, SAMPLE_ROWS - sample.length)) >= SAMPLE_ROWS) break;
    if (sample.length === 0) throw problems.empty({ name: source.name });
    return new Table(source.name, grid, answers, sample, score);
  }

  private constructor(name: string, grid: Grid, answers: TableAnswers, sample: Row[], score?: HeadingScore) {
    const { top, rows: head, headings: written } = headOf(sample, score);
    const body = sample.slice(top + head.length);
    // In a text, a row that is wider than the headings has a delimiter too many, and its cells have slipped.
    const widest = grid.delimiter && head.length > 0 ? head : sample.slice(top);
    const width = Math.max(grid.width ?? 0, ...widest.map(({ cells }) => cells.length));
    if (width > LIMITS.tableColumns) throw problems.tooManyColumns({ count: LIMITS.tableColumns });
    const headings = Array.from({ length: width }, (_, at) => written[at] ?? '');
    this.#name = name;
    this.#grid = grid;
    this.#answers = answers;
    this.#firstLine = (sample[top] as Row).line + head.length;
    this.#headings = head.map(({ cells }) => headingsOf(cells).map(plainName));
    this.#kept = new Set(answers.keep?.split(','));
    this.#evidence = headings.map(() => new Evidence());
    const data = body.filter(({ cells }) => !this.#asideAs(cells) && (width < 3 || filledIn(cells).length > 1));
    this.columns = namesOf(headings).map((unique, column) => {
      const cells = filledIn(data.map((row) => row.cells[column] ?? ''));
      for (const cell of new Set(cells)) if (typeof cell === 'string') this.#evidence[column]?.see(cell.trim());
      const examples = cells.slice(0, EXAMPLES).map((cell) => ({ written: textOf(cell).slice(0, 80) }));
      return { name: unique, heading: headings[column] ?? '', kind: kindOf(cells), isUsed: false, examples };
    });
    for (const sheet of grid.sheets) if (sheet !== grid.sheet) this.#note('sheet', undefined, sheet);
    for (const { line, cells } of sample.slice(0, top)) this.#note('title', line, lineOf(cells));
    this.#aside = [...this.#notes.values()];
  }

  /**
   * Reads the wanted columns of every row, or of the first `mostRows`. It stops with an `OpenQuestion` at a cell that
   * the whole file leaves in doubt, and with a `UserError` at one that does not fit.
   */
  async read(wanted: Wanted[], take: TakeRow, mostRows = Infinity): Promise<void> {
    this.#begin(wanted);
    const values: Value[] = wanted.map(() => undefined);
    let count = 0;
    for await (const rows of this.#grid.pieces())
      while (rows.next()) {
        if (rows.line < this.#firstLine || !this.#isData(rows)) continue;
        if (count === mostRows) return;
        for (let index = 0; index < values.length; index++) {
          const reading = this.#readings[index] as Reading;
          const cell = rows.cell(reading.column);
          let value = reading.reader.read(cell, rows.line);
          if (typeof value === 'object') value = await this.#settle(reading, cell, rows.line);
          if (value === undefined && reading.isRequired) throw this.#emptyCell(reading.column, rows.line);
          if (reading.examples.length < EXAMPLES && value !== undefined)
            reading.examples.push({ written: textOf(cell).slice(0, 80), read: shown(reading.reader.kind, value) });
          values[index] = value;
        }
        count++;
        take(values, rows.line);
      }
    this.#rows = count;
  }

  /**
   * Reads whole columns, for files of millions of rows. A column that is wanted as times is read as `read` does. One
   * without a kind becomes numbers or dates if all its cells are, and otherwise stays text.
   */
  async readColumns(wanted: Wanted[], mostRows: number): Promise<{ lines: Int32Array; columns: (Texts | Values)[] }> {
    this.#begin(wanted);
    const collector = new RowCollector(wanted, this.columns.length);
    for await (const rows of this.#grid.pieces()) {
      while (collector.takeUsual(rows, mostRows)) {
        if (rows.line < this.#firstLine || !this.#isData(rows)) continue;
        for (const { index, learn } of collector.takeUnusual(rows)) {
          const reading = this.#readings[index] as Reading;
          let value = reading.reader.read(rows.cell(reading.column), rows.line);
          if (typeof value === 'object') value = await this.#settle(reading, rows.cell(reading.column), rows.line);
          if (value === undefined && reading.isRequired) throw this.#emptyCell(reading.column, rows.line);
          if (typeof value === 'number') learn(value);
        }
      }
      if (collector.count === mostRows) break;
    }
    const columns = this.#readings.map((reading, index) => {
      const isTyped = !reading.kind && /^(number|date)/.test(reading.reader.kind);
      const asText = this.#readerOf({ ...reading, kind: 'text' });
      const whole = collector.finish(index, asText, isTyped ? this.#losslessReaderOf(reading) : undefined);
      if (whole.kind === 'text') reading.reader = asText;
      else reading.reader.unit = whole.unit;
      const examples = this.columns[reading.column]?.examples ?? [];
      const { kind } = reading.reader;
      const again = new ColumnReader('', kind, this.#contextOf(reading.column), () => {});
      reading.examples = examples.map(({ written }) => {
        const [value = Number.NaN] = again.readAll([written]) ?? [];
        return { written, read: Number.isNaN(value) ? undefined : shown(kind, value) };
      });
      return whole;
    });
    this.#rows = collector.count;
    return { lines: collector.lines.take(collector.count), columns };
  }

  /** How the file has been read so far. */
  describe(): TablePreview {
    const { text, sheet, sheets } = this.#grid;
    const columns = this.columns.map((column, index) => {
      const { reader, examples = [] } = this.#readings.find((each) => each.column === index) ?? {};
      if (!reader) return column;
      const shownExamples = examples.length > 0 ? examples : column.examples;
      return { ...column, kind: reader.kind, unit: reader.unit, isUsed: true, examples: shownExamples };
    });
    return { encoding: text?.encoding, sheet, sheets, columns, rows: this.#rows, notes: [...this.#notes.values()] };
  }

  #begin(wanted: Wanted[]): void {
    this.#notes = new Map(this.#aside.map((note) => [note.what, note]));
    this.#rows = undefined;
    this.#readings = wanted.map((each) => ({ ...each, reader: this.#readerOf(each), examples: [] }));
  }

  #emptyCell(column: number, line: number) {
    return problems.emptyCell({ line: String(line), column: this.columns[column]?.name ?? '' });
  }

  /** A later row may have a time of day where the first had none. */
  #losslessReaderOf({ column, reader }: Reading): ColumnReader {
    return this.#readerOf({ column, kind: reader.kind === 'date' ? 'datetime' : reader.kind });
  }

  #readerOf({ column, kind }: Wanted): ColumnReader {
    const found = this.columns[column];
    if (!found) throw new RangeError(`There is no column ${column}.`);
    return new ColumnReader(found.name, kind ?? found.kind, this.#contextOf(column), (what, line, text) =>
      this.#note(what, line || undefined, text, found.name),
    );
  }

  #contextOf(column: number): Context {
    const own = this.#evidence[column] as Evidence;
    return { answers: this.#answers, own, all: this.#evidence, delimiter: this.#grid.delimiter };
  }

  #isData(rows: Rows): boolean {
    const { length } = this.columns;
    const cells = cellsOf(rows);
    const filled = filledIn(cells).length;
    if (filled === 0) return false;
    const cannotBeRow = ({ column, isRequired, reader }: Reading) =>
      textOf(cells[column] ?? '') === '' ? isRequired : reader.kind !== 'text' && length > 2;
    const isRemark = filled === 1 && this.#readings.some(cannotBeRow) && kindOf(cells) === 'text';
    const seems = this.#asideAs(cells) ?? (isRemark ? 'remark' : undefined);
    const aside = seems && !this.#kept.has(String(rows.line)) && !this.#kept.has(seems);
    if (seems) this.#note(aside ? seems : 'kept', rows.line, lineOf(cells));
    if (!aside && filledIn(cells.slice(length)).length > 0) throw problems.tooWide({ line: String(rows.line) });
    // A column without a heading is shown only once it has a value, which may come after the sample.
    for (const [column, { examples }] of this.columns.entries()) {
      const written = aside || examples.length > 0 ? '' : textOf(cells[column] ?? '');
      if (written) examples.push({ written: written.slice(0, 80) });
    }
    return !aside;
  }

  #asideAs(cells: Cell[]): 'heading' | 'total' | undefined {
    const isHeading = (heading: string, column: number) => heading === plainName(textOf(cells[column] ?? ''));
    if (this.#evidence.length < 2) return undefined;
    const isRepeated = (headings: string[]) => headings.every(isHeading) && !cells.slice(headings.length).some(textOf);
    return this.#headings.some(isRepeated) ? 'heading' : isTotal(cells) ? 'total' : undefined;
  }

  /** Looks through the column for a cell that shows what is meant, such as a day past the twelfth. */
  async #settle({ column, reader }: Reading, cell: Cell, line: number): Promise<Value> {
    let doubt: Doubt | undefined;
    for await (const rows of this.#grid.pieces()) {
      while (rows.next()) {
        const other = rows.cell(column);
        if (rows.line >= this.#firstLine && typeof other === 'string') this.#evidence[column]?.see(other.trim());
      }
      const value = reader.read(cell, line);
      if (typeof value !== 'object') return value;
      doubt = value;
    }
    const { about, choices, cell: first } = doubt as Doubt;
    const place = { column: this.columns[column]?.name ?? '', ...first };
    throw new OpenQuestion(this.#name, { about, choices, cell: place });
  }

  #note(what: TableNote['what'], line: number | undefined, text: string, column?: string): void {
    const key = what + (column ?? '');
    const note = this.#notes.get(key) ?? { what, column, count: 0, examples: [] };
    if (note.count++ < (column ? 10 : NOTED_ROWS)) note.examples.push({ line, text: text.slice(0, 120) });
    this.#notes.set(key, note);
  }
}
