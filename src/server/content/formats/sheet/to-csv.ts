import { writeCsv } from '../../tables/index.ts';
import { type Cell, isUncomputed } from './cells.ts';
import { type Sheet, isFilled } from './sheet.ts';
import { shownText } from './shown.ts';
import { codesOf, showsTime, timeText } from './times.ts';
import { dateIn } from './values.ts';
import type { Workbook } from './workbook.ts';

/** A spreadsheet keeps 15 digits, and hides what binary arithmetic leaves beyond them. */
const digits = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });

function numberText(value: number, codes: string): string {
  const isPercent = codes.includes('%');
  const scaled = isPercent ? value * 100 : value;
  const isExact = Number.isSafeInteger(value) && !isPercent;
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e21 || Math.abs(value) < 1e-15);
  const plain = isExact || isExtreme ? String(scaled) : digits.format(scaled);
  const [shown, held] = [/\.(0+)/.exec(codes)?.[1]?.length ?? 0, plain.split('.')[1]?.length ?? 0];
  const zeros = shown > held && !/e/i.test(plain + codes) ? (held > 0 ? '' : '.') + '0'.repeat(shown - held) : '';
  return plain + zeros + (isPercent ? '%' : '');
}

/** What the cell means, with all its digits, in a spelling that every program reads. */
export function plainText(workbook: Workbook, cell: Cell): string {
  const { value = '', style } = cell;
  if (isUncomputed(cell)) return shownText(workbook, cell);
  if (typeof value !== 'number') return typeof value === 'string' ? value : String(value).toUpperCase();
  const format = workbook.styles.of(style).numberFormat;
  const codes = codesOf(format);
  const time = (days: number) => timeText(days, /s/i.test(codes));
  const day = dateIn(workbook, { style, value: Math.floor(value + 1e-9) });
  const rest = Math.max(0, value - Math.floor(value + 1e-9));
  if (day) return showsTime(format) || rest > 1e-8 ? `${day} ${time(rest)}` : day;
  if (showsTime(format)) return time(value);
  // Postal codes and telephone numbers get their zeros from their format.
  const isCode = Number.isInteger(value) && value >= 0 && /^(00|0[#0]+-)[-#0 ;]*$/.test(codes);
  return isCode ? shownText(workbook, cell) : numberText(value, codes);
}

export function csvOfSheet(workbook: Workbook, sheet: Sheet): string {
  let [bottom, right, count] = [0, 0, 0];
  for (const [row, column, cell] of sheet.cells())
    if (isFilled(cell)) [bottom, right, count] = [Math.max(bottom, row), Math.max(right, column), count + 1];
  workbook.countCells((bottom + 1) * (right + 1) - count);
  return writeCsv(
    Array.from({ length: bottom + 1 }, (_, row) =>
      Array.from({ length: right + 1 }, (__, column) => plainText(workbook, sheet.get(row, column))),
    ),
  );
}
