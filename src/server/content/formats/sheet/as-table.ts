import { areaOf } from '../../../../contract/content/cell-names.ts';
import type { Cell as TableCell, SheetCells } from '../../tables/index.ts';
import { type Content, open } from '../open.ts';
import { problems } from '../problems.ts';
import type { Cell } from './cells.ts';
import { mergesOf } from './layout.ts';
import { SheetModel } from './model.ts';
import { type Sheet, isFilled } from './sheet.ts';
import { codesOf, showsTime } from './times.ts';
import { plainText } from './to-csv.ts';
import { dateIn } from './values.ts';
import type { Workbook } from './workbook.ts';

/** The currency or measure that a format shows beside a positive number. */
function unitOf(format = ''): string {
  const [positive = ''] = format.split(';');
  const [, tagged, quoted, sign] =
    /\[\$([^\]-]+)|"\s*([^"\s()+-][^"]*?)\s*"|(\p{Sc}|[원円元])/u.exec(positive.replace(/\[\$-[^\]]*]|[_*]./g, '')) ??
    [];
  // A comma after the digits shows thousands, so the text beside it is not the unit of the value.
  return /[0#],(?![0#])/.test(codesOf(positive)) ? '' : (tagged ?? quoted ?? sign ?? '');
}

function tableCell(workbook: Workbook, cell: Cell): TableCell {
  const [text, format] = [plainText(workbook, cell), workbook.styles.of(cell.style).numberFormat];
  if (typeof cell.value !== 'number' || dateIn(workbook, cell) || showsTime(format)) return text;
  if (text.endsWith('%')) return { value: Number(text.slice(0, -1)), unit: '%', text };
  const value = Number.isInteger(cell.value) ? cell.value : Number(cell.value.toPrecision(15));
  return { value, unit: unitOf(format), text };
}

function rowsOf(workbook: Workbook, sheet: Sheet): TableCell[][] {
  const rows: TableCell[][] = [];
  for (const [row, column, cell] of sheet.cells())
    if (isFilled(cell)) (rows[row] ??= [])[column] = tableCell(workbook, cell);
  // A label that is merged downwards belongs to each of its rows. An amount would be counted twice.
  for (const { top, left, bottom } of mergesOf(sheet).flatMap((range) => areaOf(range) ?? [])) {
    const label = rows[top]?.[left];
    if (typeof label !== 'string') continue;
    for (const cells of rows.slice(top + 1, bottom + 1)) if (cells) cells[left] = label;
  }
  return rows;
}

/** A workbook's values, with formulas computed, for the reader of tables. */
export async function sheetsOf(content: Content): Promise<SheetCells[]> {
  const { model } = await open(content);
  if (!(model instanceof SheetModel)) throw problems.misnamed({ name: content.name, format: model.format });
  return model.workbook.sheets.map((sheet) => ({
    name: sheet.name,
    isHidden: /hidden/i.test(sheet.entry.getAttribute('state') ?? ''),
    rows: () => rowsOf(model.workbook, sheet),
  }));
}
