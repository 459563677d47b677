export type CsvValue = string | number | boolean | null | undefined;

/**
 * Where a spreadsheet could find a formula: at the start of a text, and after anything that ends a cell or a row for a
 * spreadsheet that expects another delimiter, to which our quotation marks mean nothing. A dash or a negative amount is harmless.
 */
const START = String.raw`(?<=^|[;\t\r\n])`;
const FORMULA = String.raw`(?=[' "]*[=+\-@])(?!-[\d.,]*%?$)`;
const RUNNABLE = new RegExp(START + FORMULA, 'g');
const GUARD = new RegExp(`${START}'${FORMULA}`, 'g');

function cellText(value: CsvValue): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = /[=+\-@]/.test(value) ? value.replace(RUNNABLE, "'") : value;
  return text !== value || /[",;|\t\r\n\ufeff]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row with its line end. No text in it can become a formula. */
export const csvLine = (cells: readonly CsvValue[]) => `${cells.map(cellText).join()}\r\n`;

/** Excel needs it at the start of a file to read UTF-8. */
export const CSV_START = '\ufeff';

export const writeCsv = (rows: readonly (readonly CsvValue[])[]) => CSV_START + rows.map(csvLine).join('');

/** A cell's text without the apostrophes that `csvLine` gave it, or the ="007" by which other programs keep a text. */
export function unguarded(text: string): string {
  if (text.startsWith('="')) return /^="([^"]*)"$/.exec(text)?.[1] ?? text;
  return text.includes("'") ? text.replace(GUARD, '') : text;
}
