import type { TableAnswers } from '../../../contract/content/tables.ts';
import { EncodedText } from './decode.ts';
import { type HeadingScore, SEP_LINE, bestScore, delimiterOf, firstRows, headingsOf } from './layout.ts';
import { problems } from './problems.ts';
import { OpenQuestion } from './question.ts';
import { type Rows, type SheetCells, type TableSource, rowsOfSheet } from './source.ts';
import { Splitter } from './split.ts';

const START_CHARS = 60_000;

/** The cells of a text file or of one sheet, with no meaning given to them yet. */
export interface Grid {
  /** From the start, each time that it is called. */
  pieces(): AsyncIterable<Rows> | Iterable<Rows>;
  text?: EncodedText;
  delimiter?: string;
  sheet?: string;
  /** Of a sheet's widest row. */
  width?: number;
  /** Those that hold anything. */
  sheets: string[];
}

function openSheet(name: string, all: SheetCells[], answer: string | undefined, score?: HeadingScore): Grid {
  const sheets = all.flatMap((sheet) => {
    const rows = sheet.rows();
    const top = firstRows(rowsOfSheet(rows));
    return top.length > 0 ? { ...sheet, rows, top, score: bestScore(top, score) } : [];
  });
  const shown = sheets.some(({ isHidden }) => !isHidden) ? sheets.filter(({ isHidden }) => !isHidden) : sheets;
  const best = Math.max(...shown.map((sheet) => sheet.score));
  const [chosen, rival] =
    answer === undefined
      ? shown.filter((sheet) => sheet.score === best)
      : sheets.filter((sheet) => sheet.name.normalize().toLowerCase() === answer.normalize().toLowerCase());
  if (sheets.length === 0) throw problems.empty({ name });
  if (!chosen || rival) {
    const choices = shown.map(({ name: value, top }) => ({
      value,
      gives: headingsOf(top[0]?.cells ?? [])
        .filter(Boolean)
        .join(', ')
        .slice(0, 60),
    }));
    throw new OpenQuestion(name, { about: 'sheet', choices });
  }
  return {
    pieces: () => [rowsOfSheet(chosen.rows)],
    sheet: chosen.name,
    width: chosen.rows.reduce((most, cells = []) => Math.max(most, cells.length), 0),
    sheets: sheets.map((sheet) => sheet.name),
  };
}

export async function openGrid(source: TableSource, answers: TableAnswers, score?: HeadingScore): Promise<Grid> {
  if ('sheets' in source) return openSheet(source.name, source.sheets, answers.sheet, score);
  const text = new EncodedText(source, answers.encoding);
  let start = '';
  for await (const piece of text.pieces()) if ((start += piece.toString()).length > START_CHARS) break;
  const delimiter = delimiterOf(start, score);
  async function* pieces() {
    const splitter = new Splitter(delimiter);
    let skipped = SEP_LINE.exec(start)?.[0].length ?? 0;
    for await (const piece of text.pieces()) {
      yield splitter.feed(piece.subarray(skipped));
      skipped = Math.max(0, skipped - piece.length);
    }
    yield splitter.feed(Buffer.alloc(0), true);
  }
  return { pieces, text, delimiter, sheets: [] };
}
