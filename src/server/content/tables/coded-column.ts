import { Dictionary, hashOf } from './dictionary.ts';
import { GrowingCodes } from './growing.ts';

const BATCH = 256;

/**
 * Collects a column of texts as codes. It looks them up in batches: in a column of a million ids each look-up waits
 * for memory, and a batch lets the processor wait for many at once.
 */
export class CodedColumn {
  readonly dictionary = new Dictionary();
  readonly codes = new GrowingCodes();
  /** Of each waiting text: its row, and where it begins and ends. */
  readonly #waiting = new Int32Array(BATCH * 3);
  readonly #hashes = new Int32Array(BATCH);
  #count = 0;
  #view: DataView = new DataView(new ArrayBuffer(0));

  /** The bytes must stay as they are until `flush`. */
  add(row: number, view: DataView, from: number, to: number): void {
    if (this.#count === BATCH || view !== this.#view) {
      this.flush();
      this.#view = view;
    }
    const at = this.#count++ * 3;
    this.#waiting[at] = row;
    this.#waiting[at + 1] = from;
    this.#waiting[at + 2] = to;
  }

  flush(): void {
    const { dictionary, codes } = this;
    const view = this.#view;
    const waiting = this.#waiting;
    const hashes = this.#hashes;
    const count = this.#count;
    this.#count = 0;
    for (let place = 0; place < count; place++)
      hashes[place] = hashOf(view, waiting[place * 3 + 1] as number, waiting[place * 3 + 2] as number);
    dictionary.prepareFor(hashes, count);
    for (let place = 0, at = 0; place < count; place++, at += 3) {
      const code = dictionary.codeOf(view, waiting[at + 1] as number, waiting[at + 2] as number, hashes[place]);
      codes.set(waiting[at] as number, code);
    }
  }
}
