import { problems } from './problems.ts';
import type { Rows } from './source.ts';

const [QUOTE, SPACE, RETURN] = [34, 32, 13];
/** Beyond this, a quotation mark was surely never closed. */
const MOST_ROW_CHARS = 4 * 1024 * 1024;

/** Finds the rows and cells of delimited text (RFC 4180), and makes a string only of a cell that is asked for. */
export class Splitter implements Rows {
  line = 0;
  width = 0;
  readonly #delimiter: string;
  #text = '';
  #at = 0;
  #isLast = false;
  /** The next delimiter, which may lie rows ahead, so that no text is searched twice. */
  #found = -1;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];

  constructor(delimiter: string) {
    this.#delimiter = delimiter;
  }

  /** A row that the piece leaves unfinished waits for the next one. */
  feed(piece: string, isLast = false): this {
    if (this.#text.length - this.#at > MOST_ROW_CHARS) throw problems.openQuote({ line: String(this.line + 1) });
    const text = this.#text.slice(this.#at) + piece + (isLast ? '\n' : '');
    this.#text = text.includes('\r') ? text.replace(/\r(?=[^\n])/g, '\n') : text;
    [this.#at, this.#found, this.#isLast] = [0, -1, isLast];
    return this;
  }

  next(): boolean {
    const text = this.#text;
    let at = this.#at;
    let lineEnd = text.indexOf('\n', at);
    for (let width = 0; lineEnd >= 0;) {
      let from = at;
      if (text.charCodeAt(at) === SPACE && text.charCodeAt(at + 1) === QUOTE) from = ++at;
      if (text.charCodeAt(at) === QUOTE) {
        from = this.#closingQuote(at);
        const spansLines = from > lineEnd;
        if (spansLines) lineEnd = text.indexOf('\n', from);
        if (from < 0 || lineEnd < 0) break;
        // Two stray marks would swallow the rows between them.
        if (spansLines && !`${this.#delimiter}\r\n`.includes(text.charAt(from + 1)))
          throw problems.openQuote({ line: String(this.line + 1) });
      }
      if (this.#found < from) this.#found = (text.indexOf(this.#delimiter, from) + 1 || text.length + 1) - 1;
      const end = Math.min(this.#found, lineEnd);
      this.#starts[width] = at;
      this.#ends[width++] = end === lineEnd && text.charCodeAt(end - 1) === RETURN && end > at ? end - 1 : end;
      at = end + 1;
      if (end < lineEnd) continue;
      this.#at = at;
      this.width = width;
      this.line++;
      return true;
    }
    this.#found = -1;
    if (this.#isLast && this.#at < text.length) throw problems.openQuote({ line: String(this.line + 1) });
    return false;
  }

  cell(column: number): string {
    if (column >= this.width) return '';
    const cell = this.#text.slice(this.#starts[column], this.#ends[column]);
    if (cell.charCodeAt(0) !== QUOTE) return cell;
    const closed = cell.trimEnd();
    return closed.endsWith('"') ? closed.slice(1, -1).replaceAll('""', '"').replaceAll('\r\n', '\n') : cell;
  }

  #closingQuote(opening: number): number {
    let at = this.#text.indexOf('"', opening + 1);
    while (at >= 0 && this.#text.charCodeAt(at + 1) === QUOTE) at = this.#text.indexOf('"', at + 2);
    return at;
  }
}
