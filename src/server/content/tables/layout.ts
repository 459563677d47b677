import { cellName } from '../../../contract/content/cell-names.ts';
import { kindOf } from './column.ts';
import { type Cell, type Rows, cellsOf, textOf } from './source.ts';
import { Splitter } from './split.ts';
import { namesTotal, namesTotalOf, surelyNamesTotal } from './words.ts';
import { unguarded } from './write-csv.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const TOP_ROWS = 50;
export const SEP_LINE = /^"?sep=([\t -~])"?[,;\t]*(?:\r\n?|\n)/i;

/** How many of the headings that a caller looks for are among these. */
export type HeadingScore = (headings: string[]) => number;

export interface Row {
  line: number;
  cells: Cell[];
}

export const filledIn = (cells: Cell[]) => cells.filter((cell) => textOf(cell) !== '');
export const headingsOf = (cells: Cell[]) => cells.map((cell) => unguarded(textOf(cell)).replace(/\s+/g, ' '));

/** The first rows that hold anything. */
export function firstRows(rows: Rows, count = TOP_ROWS): Row[] {
  const found: Row[] = [];
  while (found.length < count && rows.next()) {
    const cells = cellsOf(rows);
    if (cells.some((cell) => textOf(cell) !== '')) found.push({ line: rows.line, cells });
  }
  return found;
}

export const bestScore = (rows: Row[], score?: HeadingScore) =>
  Math.max(0, ...rows.slice(0, TOP_ROWS).map(({ cells }) => score?.(headingsOf(cells)) ?? 0));

function rowsUnder(delimiter: string, start: string): Row[] {
  const [splitter, rows] = [new Splitter(delimiter).feed(Buffer.from(`${start}\n`)), [] as Row[]];
  try {
    while (rows.length < TOP_ROWS && splitter.next()) rows.push({ line: splitter.line, cells: cellsOf(splitter) });
  } catch {
    // A stray quotation mark is reported once the delimiter is known.
  }
  return rows;
}

/**
 * The delimiter that Excel's `sep=` line names, or that brings out the wanted headings, or else the one that gives most
 * rows one width. A title above the table would mislead a guess from the first row.
 */
export function delimiterOf(start: string, score?: HeadingScore): string {
  const named = SEP_LINE.exec(start)?.[1];
  if (named) return named;
  const candidates = DELIMITERS.map((delimiter) => {
    const rows = rowsUnder(delimiter, start).filter(({ cells }) => cells.length > 1);
    const byWidth = [...Map.groupBy(rows, ({ cells }) => cells.length)];
    // Of two that split as many rows, a tab wins, since nobody types one in a cell, and then the one with more columns.
    const evenness = byWidth.map(([width, alike]) => alike.length + (delimiter === '\t' ? 0.5 : width / 1e5));
    return { delimiter, evenness: Math.max(0, ...evenness), score: bestScore(rows, score) };
  });
  return candidates.toSorted((a, b) => b.score - a.score || b.evenness - a.evenness)[0]?.delimiter ?? ',';
}

export const isValue = (cell: Cell) => !['text', 'yes/no'].includes(kindOf([cell]));

/** Which of the first rows begins the table, below any title, and whether that row holds headings. */
export function topOf(all: Row[], score?: HeadingScore): { top: number; hasHeadings: boolean } {
  const rows = all.slice(0, TOP_ROWS);
  const widths = rows.map(({ cells }) => filledIn(cells).length);
  // The width of the row that a typical cell is in, since a form may have more spare rows than filled ones.
  const byCell = widths.toSorted((a, b) => a - b).flatMap((width) => Array<number>(width).fill(width));
  const usual = Math.min(byCell[byCell.length >> 1] ?? 0, widths.toSorted((a, b) => b - a)[1] ?? Infinity);
  const best = bestScore(rows, score);
  const named = rows.findIndex(({ cells }) => best > 0 && score?.(headingsOf(cells)) === best);
  // One known word may as well be a value.
  if (best > 1) return { top: named, hasHeadings: true };
  const isWide = (index: number) => (widths[index] ?? 0) >= Math.max(Math.min(usual, 2), usual * 0.6);
  const hasValues = (index: number) => rows[index]?.cells.some(isValue) ?? false;
  let top = widths.findIndex((_, index) => isWide(index));
  // Such as "Printed, 2026-01-05" or a row of group headings, above a fuller row of words.
  const fuller = widths.findIndex((width, index) => width >= usual && !hasValues(index));
  if (fuller > top && widths.slice(top, fuller).every((width) => width < usual) && hasValues(fuller + 1)) top = fuller;
  const cells = filledIn(rows[top]?.cells ?? []);
  // Years and months also serve as headings, but then they fill the row.
  const isSeries = cells.length > 2 && cells.slice(1).every((cell) => /^(19|20)\d\d\b/.test(textOf(cell)));
  const isData = hasValues(top) && !(isSeries && !/^(19|20)\d\d\b/.test(textOf(rows[top + 1]?.cells.at(-1) ?? '')));
  return { top: Math.max(top, 0), hasHeadings: top === named || !isData };
}

/** A name for each column that no other has. */
export function namesOf(headings: string[]): string[] {
  const [taken, counts] = [new Set(headings), new Map<string, number>()];
  return headings.map((heading, column) => {
    const base = heading || cellName(0, column).slice(0, -1);
    let count = (counts.get(base) ?? 0) + 1;
    const name = () => (count > 1 ? `${base} (${count})` : base);
    if (!heading || count > 1) while (taken.has(name())) count++;
    counts.set(base, count);
    taken.add(name());
    return name();
  });
}

/** A label such as "Total" with nothing but figures. With a date, or another word beside a label that could be a name, it is data. */
export function isTotal(cells: Cell[]): boolean {
  const filled = filledIn(cells);
  const label = filled
    .slice(0, 2)
    .find((cell, at) => namesTotal(textOf(cell)) || (at === 0 && namesTotalOf(textOf(cell))));
  if (label === undefined || (label !== filled[0] && isValue(filled[0] ?? ''))) return false;
  const rest = filled.slice(filled.indexOf(label) + 1);
  const kinds = new Set(rest.map((cell) => kindOf([cell])));
  const mayHaveRemark = label === filled[0] && surelyNamesTotal(textOf(label));
  if (mayHaveRemark && kinds.has('number') && kinds.isSubsetOf(new Set(['number', 'text']))) return true;
  const isAlone = label === filled[0] || filled.length < cells.length;
  return isAlone && rest.every((cell) => kindOf([cell]) === 'number' || !/[\p{L}\p{N}]/u.test(textOf(cell)));
}
