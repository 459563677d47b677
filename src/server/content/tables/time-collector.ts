import { Dictionary, viewOf } from './dictionary.ts';
import { GrowingValues } from './growing.ts';
import { isoTimeIn, twoDigits } from './iso-time.ts';
import type { CellBytes } from './source.ts';

const [SPACE, DOT, ZERO, COLON] = [32, 46, 48, 58];
const LONGEST_TIME = 80;

const isDigit = (byte: number | undefined) => ((byte ?? 0) - ZERO) >>> 0 < 10;
const isSixtieths = (bytes: Buffer, at: number, to: number) =>
  at + 2 < to && bytes[at] === COLON && ((bytes[at + 1] as number) - ZERO) >>> 0 < 6 && isDigit(bytes[at + 2]);

/**
 * Collects a column of times. Reading a spelling is slow, so it is done once for each hour: cells that differ only in
 * their minutes and seconds share a key, which is the cell without these.
 */
export class TimeCollector {
  readonly values = new GrowingValues();
  readonly #keys = new Dictionary();
  readonly #hours: number[] = [];
  /** The first ISO time of each length is read in full, since it may be the first with or without a zone. */
  readonly #lengths = new Uint8Array(LONGEST_TIME);
  readonly #key = Buffer.alloc(LONGEST_TIME);
  readonly #keyView = viewOf(this.#key);
  /** Of the cell that `timeIn` last saw. */
  #code = -1;
  #withinHour = 0;
  #isoLength = 0;

  /** False if the cell must be read, and given to `learn`. */
  take(row: number, cells: CellBytes, column: number): boolean {
    if (cells.starts[column] === cells.ends[column]) return true;
    const time = this.timeIn(cells, column);
    this.values.set(row, time);
    return !Number.isNaN(time);
  }

  learn(row: number, time: number): void {
    this.values.set(row, time);
    this.remember(time);
  }

  /** NaN if nothing like it has been read yet. */
  timeIn({ bytes, starts, ends }: CellBytes, column: number): number {
    const from = starts[column] as number;
    const to = ends[column] as number;
    const time = isoTimeIn(bytes, from, to);
    const isIso = !Number.isNaN(time);
    if (isIso && this.#lengths[to - from] === 1) return time;
    this.#isoLength = isIso ? to - from : 0;
    this.#code = isIso || to - from > LONGEST_TIME ? -1 : this.#keyOf(bytes, from, to);
    return (this.#hours[this.#code] ?? Number.NaN) + this.#withinHour;
  }

  remember(time: number): void {
    this.#lengths[this.#isoLength] = 1;
    if (this.#code >= 0) this.#hours[this.#code] = time - this.#withinHour;
  }

  #keyOf(bytes: Buffer, from: number, to: number): number {
    const key = this.#key;
    let length = 0;
    let at = from;
    while (at < to && bytes[at] !== COLON) key[length++] = bytes[at++] as number;
    // The hour stands first or after a space or a letter. After a sign, it is that of a zone.
    const before = at - (at - 2 >= from && isDigit(bytes[at - 2]) ? 3 : 2);
    const followsHour = before < from || bytes[before] === SPACE || (bytes[before] as number) > COLON;
    this.#withinHour = 0;
    if (followsHour && isSixtieths(bytes, at, to)) {
      this.#withinHour = twoDigits(bytes, at + 1) * 60_000;
      key[length++] = 0;
      at += 3;
      if (isSixtieths(bytes, at, to)) {
        this.#withinHour += twoDigits(bytes, at + 1) * 1000;
        key[length++] = 0;
        at += 3;
        if (at + 1 < to && bytes[at] === DOT && isDigit(bytes[at + 1]))
          for (let worth = 100; ++at < to && isDigit(bytes[at]); worth /= 10)
            this.#withinHour += ((bytes[at] as number) - ZERO) * worth;
      }
    }
    while (at < to) key[length++] = bytes[at++] as number;
    const code = this.#keys.codeOf(this.#keyView, 0, length);
    if (code === this.#hours.length) this.#hours.push(Number.NaN);
    return code;
  }
}
