import { release } from '../../content/tables/index.ts';
import type { Attribute, NumberColumn, TextColumn } from './log.ts';

export const hasAny = (values?: Float64Array) => values?.some((value) => !Number.isNaN(value)) ?? false;

export function textColumn(name: string, values: (string | undefined)[]): TextColumn {
  const texts = [...new Set(values)].filter((text) => text !== undefined);
  const codeOf = new Map<string | undefined, number>(texts.map((text, code) => [text, code]));
  return { kind: 'text', name, texts, codes: Int32Array.from(values, (text) => codeOf.get(text) ?? -1) };
}

export function columnOf(name: string, values: (string | number | undefined)[]): Attribute {
  if (values.some((value) => typeof value === 'string'))
    return textColumn(
      name,
      values.map((value) => value?.toString()),
    );
  return { kind: 'number', name, values: Float64Array.from(values, Number) };
}

/** Unlike a spread, it leaves texts unmade that are made on demand. */
export const changed = <Column extends object, Changes extends object>(column: Column, changes: Changes) =>
  Object.assign(Object.defineProperties({}, Object.getOwnPropertyDescriptors(column)) as Column, changes);

export function pickedCodes(codes: Int32Array, rows: Int32Array): Int32Array {
  const picked = new Int32Array(rows.length);
  for (let place = 0; place < rows.length; place++) picked[place] = codes[rows[place] as number] as number;
  return picked;
}

export function pickedValues(values: Float64Array, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let place = 0; place < rows.length; place++) picked[place] = values[rows[place] as number] as number;
  return picked;
}

function pickedTexts(column: TextColumn, rows: Int32Array, spares?: Int32Array): TextColumn {
  const codes = pickedCodes(column.codes, rows);
  spares?.forEach((row, place) => {
    if (codes[place] === -1) codes[place] = column.codes[row] as number;
  });
  return changed(column, { codes });
}

function pickedNumbers(column: NumberColumn, rows: Int32Array, spares?: Int32Array): NumberColumn {
  const values = pickedValues(column.values, rows);
  spares?.forEach((row, place) => {
    if (Number.isNaN(values[place])) values[place] = column.values[row] as number;
  });
  return { ...column, values };
}

/** The column with only these rows, in this order. Where a row has no value, its spare's is taken. */
export const picked = <Column extends Attribute>(column: Column, rows: Int32Array, spares?: Int32Array) =>
  (column.kind === 'text' ? pickedTexts(column, rows, spares) : pickedNumbers(column, rows, spares)) as Column;

export const releaseColumn = (column: Attribute) => release(column.kind === 'text' ? column.codes : column.values);
