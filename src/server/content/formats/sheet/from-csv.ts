import { MAX_COLUMNS, MAX_ROWS, cellName } from '../../../../contract/content/cell-names.ts';
import type { TableAnswers } from '../../../../contract/content/tables.ts';
import { DAY_MS } from '../../../../contract/platform/limits.ts';
import { type Meaning, readCells, unguarded } from '../../tables/index.ts';
import { type Remarks, mistake } from '../model.ts';
import type { Content } from '../open.ts';
import { problems } from '../problems.ts';
import { cellFrom } from './values.ts';
import type { Workbook } from './workbook.ts';
import { writtenIn } from './written.ts';

// Only what has one reading becomes a number or a date. All else stays as it was written.

type Typed = { value: number | boolean; numberFormat?: string };

const MOST_TEXT = 32_767;
/** Spreadsheets disagree about the days before it. */
const FIRST_DAY = Date.UTC(1900, 2, 1);

/** Without a format, 1.50 would show as 1.5, and a long number as 1.2E+11. */
function typedNumber({ plain, amount: { digits, before, after } }: Meaning & { kind: 'number' }): Typed | undefined {
  const [, whole = '', fraction = '', exponent] = /(\d+)\.?(\d*)(e.*)?/i.exec(plain) ?? [];
  const isPercent = after === '%';
  if (exponent && isPercent) return undefined;
  const value = Number(isPercent ? `${plain}e-2` : plain);
  const isGrouped = !exponent && digits.length > plain.replace('-', '').length;
  if (!before && !after && !isGrouped && !exponent && !fraction.endsWith('0') && whole.length < 12) return { value };
  const code = (isGrouped ? '#,##0' : '0') + (fraction && `.${'0'.repeat(fraction.length)}`) + (exponent ? 'E+00' : '');
  return { value, numberFormat: (before && `"${before}"`) + code + (isPercent ? '%' : after && `"${after}"`) };
}

function typedMoment(workbook: Workbook, { day, clock }: Meaning & { kind: 'moment' }): Typed | undefined {
  // A cell holds no zone, and nothing finer than milliseconds.
  if ((day ?? FIRST_DAY) < FIRST_DAY || clock?.zone !== undefined || (clock?.ms ?? 0) % 1 > 0) return undefined;
  const { ms = 0, hasSeconds } = clock ?? {};
  const seconds = hasSeconds ? `:ss${ms % 1000 > 0 ? '.000' : ''}` : '';
  if (day === undefined) return { value: ms / DAY_MS, numberFormat: `${ms < DAY_MS ? 'hh' : '[h]'}:mm${seconds}` };
  const days = Number(cellFrom(workbook, { date: new Date(day).toJSON().slice(0, 10) }, 0).value);
  return { value: days + ms / DAY_MS, numberFormat: `yyyy-mm-dd${clock ? ` hh:mm${seconds}` : ''}` };
}

function typedOf(workbook: Workbook, text: string, meaning: Meaning): Typed | undefined {
  if (meaning?.kind === 'number') return typedNumber(meaning);
  if (meaning?.kind === 'moment') return typedMoment(workbook, meaning);
  return /^(TRUE|FALSE)$/.test(text) ? { value: text === 'TRUE' } : undefined;
}

/** Fills the first sheet of a blank workbook. */
export async function readIntoWorkbook(
  workbook: Workbook,
  { name, bytes }: Content,
  answers: TableAnswers,
  { warnings }: Remarks,
): Promise<void> {
  let [height, width] = [0, 0];
  const { rows, meaningOf } = await readCells({ name, bytes: () => [bytes] }, answers, (cells) => {
    width = Math.max(width, cells);
    if (++height > MAX_ROWS || width > MAX_COLUMNS)
      throw problems.tooLargeTable({ rows: MAX_ROWS, columns: MAX_COLUMNS });
    workbook.countCells(cells);
  });
  if (rows.length === 0) throw mistake(`${name} is empty.`);

  const [sheet, inDoubt] = [workbook.sheet(), [] as string[]];
  for (const [row, cells] of rows.entries())
    for (const [column, written] of cells.entries()) {
      if (written.length > MOST_TEXT)
        throw mistake(`${cellName(row, column)} has more than the ${MOST_TEXT} characters that a cell holds.`);
      const meaning = meaningOf(written, column);
      const typed = typedOf(workbook, written.trim(), meaning);
      const style = typed?.numberFormat ? workbook.styles.with(0, { numberFormat: typed.numberFormat }) : 0;
      sheet.set(row, column, cellFrom(workbook, typed?.value ?? unguarded(written), style));
      if (meaning?.kind === 'doubt' && inDoubt.length < 5) inDoubt.push(`${cellName(row, column)} "${written.trim()}"`);
    }
  writtenIn(sheet).areas.push({ top: 0, left: 0, bottom: height - 1, right: width - 1 });
  if (inDoubt.length > 0)
    warnings.add(
      `Dates and numbers that can be read in two ways stayed text, such as ${inDoubt.join(', ')}. Ask which is meant, and give "dates", "years" or "decimal".`,
    );
}
