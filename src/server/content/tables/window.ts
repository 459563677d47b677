/** The bytes of a file that are being read. One buffer serves for all its pieces, which spares the collector. */
export class ByteWindow {
  #store = Buffer.alloc(0);
  #length = 0;

  /** Drops the bytes before `from`, adds these, and returns all that it holds. What it returned before is then void. */
  slide(from: number, piece: Uint8Array): Buffer {
    const [old, kept] = [this.#store, this.#length - from];
    if (kept + piece.length > old.length) this.#store = Buffer.allocUnsafeSlow((kept + piece.length) * 2);
    old.copy(this.#store, 0, from, this.#length);
    this.#store.set(piece, kept);
    this.#length = kept + piece.length;
    return this.#store.subarray(0, this.#length);
  }
}
