import { viewOf } from './dictionary.ts';
import { problems } from './problems.ts';
import type { CellBytes, Rows } from './source.ts';
import { ByteWindow } from './window.ts';

const [NEWLINE, RETURN, SPACE, QUOTE] = [10, 13, 32, 34];
/** Beyond this, a quotation mark was surely never closed. */
const MOST_ROW_BYTES = 8 * 1024 * 1024;

/** Finds the rows and cells of delimited text (RFC 4180) in UTF-8, and makes a string only of a cell that is asked for. */
export class Splitter implements Rows, CellBytes {
  line = 0;
  width = 0;
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = viewOf(this.bytes);
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly #delimiter: number;
  /** By byte, 1 if it does not end a cell. */
  readonly #goesOn = new Uint8Array(256).fill(1);
  readonly #window = new ByteWindow();
  #at = 0;
  /** Where the piece's last line ends, so that no search for a cell's end can run past the bytes. */
  #end = 0;
  #isLast = false;

  constructor(delimiter: string) {
    this.#delimiter = delimiter.charCodeAt(0);
    for (const byte of [this.#delimiter, NEWLINE, RETURN]) this.#goesOn[byte] = 0;
  }

  /** A row that the piece leaves unfinished waits for the next one. */
  feed(piece: Uint8Array, isLast = false): this {
    if (this.bytes.length - this.#at > MOST_ROW_BYTES) throw this.#openQuote();
    const bytes = this.#window.slide(this.#at, isLast ? Buffer.concat([piece, Buffer.of(NEWLINE)]) : piece);
    // A return at the very end may be half of a line end.
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    this.#end = end + bytes.subarray(end, -1).lastIndexOf(RETURN) + 1;
    [this.bytes, this.view, this.#at, this.#isLast] = [bytes, viewOf(bytes), 0, isLast];
    return this;
  }

  next(): boolean {
    const { bytes, starts, ends } = this;
    const goesOn = this.#goesOn;
    let hasQuotes = false;
    for (let at = this.#at, width = 0; at < this.#end;) {
      if (bytes[at] === SPACE && bytes[at + 1] === QUOTE) at++;
      starts[width] = at;
      if (bytes[at] === QUOTE) {
        hasQuotes = true;
        at = this.#closingQuote(at);
        if (at < 0) break;
      }
      while (goesOn[bytes[at] as number] === 1) at++;
      ends[width++] = at;
      if (bytes[at++] === this.#delimiter) continue;
      this.#at = bytes[at - 1] === RETURN && bytes[at] === NEWLINE ? at + 1 : at;
      this.width = width;
      this.line++;
      if (hasQuotes) for (let column = 0; column < width; column++) this.#unquote(column);
      return true;
    }
    if (this.#isLast && this.#at < bytes.length) throw this.#openQuote();
    return false;
  }

  cell(column: number): string {
    return column < this.width ? this.bytes.toString('utf8', this.starts[column], this.ends[column]) : '';
  }

  asBytes(): CellBytes {
    return this;
  }

  #closingQuote(opening: number): number {
    const bytes = this.bytes;
    let spansLines = false;
    for (let at = opening + 1, end = this.#end; at < end; at++) {
      const byte = bytes[at];
      if (byte === NEWLINE || byte === RETURN) spansLines = true;
      if (byte !== QUOTE || bytes[++at] === QUOTE) continue;
      // Two stray marks would swallow the rows between them.
      if (spansLines && this.#goesOn[bytes[at] as number] === 1) throw this.#openQuote();
      return at - 1;
    }
    return -1;
  }

  /** In place, since the text only gets shorter. A cell that goes on after its closing mark stays as it is. */
  #unquote(column: number): void {
    const bytes = this.bytes;
    const start = this.starts[column] as number;
    if (bytes[start] !== QUOTE) return;
    let closing = (this.ends[column] as number) - 1;
    while ((bytes[closing] as number) <= SPACE) closing--;
    if (bytes[closing] !== QUOTE) return;
    let end = start;
    for (let at = start + 1; at < closing; at++) {
      const byte = bytes[at] as number;
      if (byte === QUOTE ? bytes[at + 1] === QUOTE : byte === RETURN && bytes[at + 1] === NEWLINE) at++;
      bytes[end++] = byte === RETURN ? NEWLINE : byte;
    }
    this.ends[column] = end;
  }

  #openQuote() {
    return problems.openQuote({ line: String(this.line + 1) });
  }
}
