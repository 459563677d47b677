import type { TableAnswers } from '../../../contract/content/tables.ts';
import { type Clock, clockOf, momentOf } from './dates.ts';
import { type Context, Evidence, markFor, ordersFor } from './evidence.ts';
import { type Amount, amountOf, isExact, plainDigits } from './numbers.ts';
import { openGrid } from './open.ts';
import { type TableSource, cellsOf, narrowed, textOf } from './source.ts';

/** What a cell surely stands for. `plain` has a point and no grouping, and `day` is in milliseconds since 1970. */
export type Meaning =
  | { kind: 'number'; plain: string; amount: Amount }
  | { kind: 'moment'; day?: number; clock?: Clock }
  | { kind: 'doubt' }
  | undefined;

const DOUBT = { kind: 'doubt' } as const;
/** A postal code, an account or a card, which makes codes of all the whole numbers in its column. */
const CODE = /^(0\d+|\d{16,})$/;
/** With no field to say what they are, these may as well be a footnote, a telephone number, a version or a part. */
const NO_NUMBER = /^(\(\d+\)|\d+-|\+.*|\d+[a-z]+)$/i;
const NO_DATE = /^(\d+|\d\d?[.-]\d\d?[.-]\d|\d[.-]\d\d?[.-]\d\d|\d\d[.-]\d[.-]\d\d|[A-Z]\d+-.*|[STM]\d.*)$/;

function numberIn(text: string, context: Context): Meaning {
  const amount = NO_NUMBER.test(text) ? undefined : amountOf(text);
  if (!amount) return undefined;
  const read = { point: plainDigits(amount, 'point'), comma: plainDigits(amount, 'comma') };
  const mark = markFor(amount, context);
  // Between commas, 1,2 is more often a list. And 555 123 456 is a number only where others are written so.
  const isUnusual = amount.digits.includes(' ') ? mark !== 'comma' : !read.point && context.delimiter === ',';
  if (isUnusual && !context.answers.decimal && !amount.before && !amount.after) return read.point ? undefined : DOUBT;
  const isOpen = read.point && read.comma && read.point !== read.comma;
  const plain = isOpen ? mark && read[mark] : (read.point ?? read.comma);
  if (isOpen && !plain) return DOUBT;
  return plain && isExact(plain) && !Object.is(Number(plain), -0) ? { kind: 'number', plain, amount } : undefined;
}

function momentIn(text: string, context: Context): Meaning {
  const moment = NO_DATE.test(text) ? undefined : momentOf(text);
  if (!moment) {
    const clock = /:[0-5]\d|[시時]\s?\d+[분分]/.test(text) ? clockOf(text) : undefined;
    return clock && { kind: 'moment', clock };
  }
  const [day, ...others] = new Set(ordersFor(moment, context).map((order) => moment.days[order]));
  return day === undefined || others.length > 0 ? DOUBT : { kind: 'moment', day, clock: moment.clock };
}

/** Every row that holds anything, titles and totals too, for a copy in which each cell stands for itself. */
export async function readCells(source: TableSource, answers: TableAnswers, onRow: (width: number) => void) {
  const { pieces, delimiter } = await openGrid(source, answers);
  const [rows, all, codes] = [[] as string[][], [] as Evidence[], new Set<number>()];
  for await (const piece of pieces())
    while (piece.next()) {
      const cells = cellsOf(piece).map((cell) => (typeof cell === 'string' ? cell : cell.text));
      if (!cells.some(textOf)) continue;
      onRow(cells.length);
      rows.push(cells);
    }
  for (const cells of rows)
    for (const [column, written] of cells.entries()) {
      const text = written.trim();
      const evidence = (all[column] ??= new Evidence());
      if (CODE.test(text)) codes.add(column);
      if (!NO_DATE.test(text)) evidence.see(text);
    }
  const telling = all.filter(({ marks, orders }) => marks.size > 0 || orders.length === 1);

  function meaningOf(written: string, column: number): Meaning {
    const text = narrowed(written.trim());
    if (text.length > 80 || !/\d/.test(text) || (codes.has(column) && /^\d+$/.test(text))) return undefined;
    if (/^[1-9]\d{0,10}$/.test(text))
      return { kind: 'number', plain: text, amount: { isNegative: false, digits: text, before: '', after: '' } };
    const context = { answers, own: all[column] as Evidence, all: telling, delimiter };
    return momentIn(text, context) ?? numberIn(text, context);
  }
  return { rows, meaningOf };
}
