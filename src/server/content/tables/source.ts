import { viewOf } from './dictionary.ts';

/** A number that a workbook holds as such, so that no spelling has to be read. */
export interface NumberCell {
  value: number;
  unit: string;
  /** For a column that is read as text. */
  text: string;
}

/** A workbook's dates and times come as text in ISO 8601. */
export type Cell = string | NumberCell;

export interface SheetCells {
  name: string;
  isHidden: boolean;
  /** With holes for empty rows. */
  rows: () => (Cell[] | undefined)[];
}

/** Text, which may be read more than once and may use one buffer for all its pieces, or the sheets of a workbook. */
export type TableSource = { name: string } & (
  | { bytes: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array> }
  | { sheets: SheetCells[] }
);

/** A row's texts in UTF-8. That of a column lies between `starts[column]` and `ends[column]`. */
export interface CellBytes {
  bytes: Buffer;
  view: DataView;
  starts: number[];
  ends: number[];
  /** Those of a workbook. */
  cells?: Cell[];
}

/** Walks the rows of one piece of a file. */
export interface Rows {
  /** The row's number, as a spreadsheet shows it. */
  readonly line: number;
  readonly width: number;
  next(): boolean;
  cell(column: number): Cell;
  asBytes(): CellBytes;
}

export const textOf = (cell: Cell) => (typeof cell === 'string' ? cell.trim() : cell.text);

export const cellsOf = (rows: Rows) => Array.from({ length: rows.width }, (_, column) => rows.cell(column));

export function rowsOfSheet(all: (Cell[] | undefined)[]): Rows {
  const rows = {
    line: 0,
    width: 0,
    next() {
      rows.width = all[rows.line]?.length ?? 0;
      return rows.line++ < all.length;
    },
    cell: (column: number) => all[rows.line - 1]?.[column] ?? '',
    asBytes(): CellBytes {
      const cells = cellsOf(rows);
      const texts = cells.map(textOf);
      let end = 0;
      const ends = texts.map((text) => (end += Buffer.byteLength(text)));
      const bytes = Buffer.from(texts.join(''));
      return { bytes, view: viewOf(bytes), starts: [0, ...ends], ends, cells };
    },
  };
  return rows;
}

/** Full-width letters and digits as plain ones, and every kind of space as one plain space. */
export const narrowed = (text: string) =>
  /[^ -~]| {2}/.test(text)
    ? text
        .replace(/[！-～￠-￦㋿㍻-㍾]/g, (char) => char.normalize('NFKC'))
        .replace(/[\u200b-\u200f\ufeff]/g, '')
        .replace(/\s+/g, ' ')
        .trim()
    : text;
