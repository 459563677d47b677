import { LIMITS } from '../../../contract/platform/limits.ts';
import { type HeadingScore, type Row, headingsOf, isValue, topOf } from './layout.ts';
import { plainName } from './words.ts';

const MOST_ROWS = 3;
/** Figures that serve as headings. */
const PERIOD = /^((19|20)\d\d ?[년年]?|\d\d? ?(월|月|일|日|분기|Q))$/;
const UNIT = /^[(（[].*[)）\]]$/;

const isLabel = (text: string) => !isValue(text) || PERIOD.test(text);
const countOf = (paths: string[][]) => new Set(paths.map((path) => path.join('\n'))).size;

/** Each column's headings from the top down. A merged cell has its text in its first cell, or in all of them. */
function pathsOf(block: string[][]): string[][] {
  const paths: string[][] = [];
  for (let column = 0; column < Math.max(...block.map(({ length }) => length)); column++) {
    const [own, left] = [block.map((texts) => texts[column] ?? ''), paths.at(-1) ?? []];
    const first = own.findIndex(Boolean);
    const isInGroup = first > 0 && left[first] && left[first] !== left[first - 1];
    paths.push(isInGroup ? [...left.slice(0, first), ...own.slice(first)] : own);
  }
  return paths.map((path) => [...new Set(path.filter(Boolean))]);
}

/** Whether these rows are headings in groups, and not a title above headings, or headings above data. */
function areGrouped(block: string[][], below: Row[]): boolean {
  const paths = pathsOf(block);
  const hasFigures = (column: number) => below.some(({ cells }) => isValue(cells[column] ?? ''));
  const parts = paths.map((path, column) => path.filter((text, at) => !(at && UNIT.test(text) && hasFigures(column))));
  const hasSibling = (path: string[], column: number) =>
    [parts[column - 1], parts[column + 1]].some(
      (other) => other && other.at(-1) !== path.at(-1) && path.slice(0, -1).every((text, at) => other[at] === text),
    );
  const addsText = (texts: string[], row: number) => texts.some((text, at) => text && text !== block[row - 1]?.[at]);
  if (!block.every(addsText) || !block.flat().every(isLabel)) return false;
  if (!parts.every((path, column) => path.length < 2 || hasSibling(path, column))) return false;
  const isFromTop = (path: string[]) => path.length === 0 || block[0]?.includes(path[0] as string);
  const isMergedDown = (path: string[], column: number) =>
    path.length === 1 && below.some(({ cells }) => cells[column]);
  if (parts.every(isFromTop) && parts.some(isMergedDown)) return true;
  // Without a heading that is merged downwards, the first row counts only if it tells namesakes apart.
  return countOf(paths) > countOf(pathsOf(block.slice(1))) && paths.some((_, column) => hasFigures(column));
}

/** All its headings in a row, unless the caller looks for another spelling, or for the last one alone. */
function nameOf(path: string[], paths: string[][], score?: HeadingScore): string {
  const own = path.findLast((text) => !UNIT.test(text)) ?? '';
  const isUnique = paths.filter((other) => other.some((text) => plainName(text) === plainName(own))).length === 1;
  const spellings = [' ', '-', '/'].map((between) => path.join(between));
  spellings.push(`${path.slice(0, -1).join(' ')}(${path.at(-1)})`, ...(isUnique ? [own] : []));
  return (path.length > 1 && spellings.find((name) => score?.([name]))) || path.join(' ');
}

/** Where the table begins, and its rows of headings: none, one, or several as merged cells make them. */
export function headOf(sample: Row[], score?: HeadingScore): { top: number; rows: Row[]; headings: string[] } {
  const { top, hasHeadings } = topOf(sample, score);
  for (let count = MOST_ROWS; count > 1; count--)
    for (let from = Math.max(0, top - count + 1); from <= top; from++) {
      const rows = sample.slice(from, from + count);
      const block = rows.map(({ cells }) => headingsOf(cells));
      const areAdjacent = rows.at(-1)?.line === (rows[0] as Row).line + count - 1;
      if (!areAdjacent || block.some(({ length }) => length > LIMITS.tableColumns)) continue;
      if (!areGrouped(block, sample.slice(from + count, from + count + 20))) continue;
      const paths = pathsOf(block);
      return { top: from, rows, headings: paths.map((path) => nameOf(path, paths, score)) };
    }
  const rows = sample.slice(top, top + Number(hasHeadings));
  return { top, rows, headings: headingsOf(rows[0]?.cells ?? []) };
}
