import { isAscii } from 'node:buffer';

function larger(numbers: Int32Array): Int32Array {
  const all = new Int32Array(numbers.length * 2);
  all.set(numbers);
  return all;
}

/** Numbers texts in the order in which they come. It takes their UTF-8 bytes, so that a cell never becomes a string. */
export class Dictionary {
  size = 0;
  /** All texts, end to end. That of `code` lies between `#offsets[code]` and `#offsets[code + 1]`. */
  #bytes: Buffer = Buffer.alloc(256);
  #offsets: Int32Array = new Int32Array(16);
  /** A hash table of pairs: a text's hash, and its code plus one. */
  #slots = new Int32Array(32);

  codeOf(source: Uint8Array, from: number, to: number): number {
    let hash = 0x811c9dc5 | 0;
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ (source[at] as number), 0x01000193);
    hash ^= hash >>> 15;
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const code = (slots[slot + 1] as number) - 1;
      if (code < 0) return this.#add(source, from, to, slot, hash);
      if (slots[slot] === hash && this.#holds(code, source, from, to)) return code;
    }
  }

  texts(): string[] {
    const [offsets, bytes] = [this.#offsets, this.#bytes.subarray(0, this.#offsets[this.size])];
    // Cutting one string is several times as fast as decoding each part.
    const all = bytes.length < 2 ** 28 && isAscii(bytes) ? bytes.toString('latin1') : undefined;
    const texts: string[] = [];
    for (let code = 0; code < this.size; code++)
      texts.push(
        all?.slice(offsets[code], offsets[code + 1]) ?? bytes.toString('utf8', offsets[code], offsets[code + 1]),
      );
    return texts;
  }

  #holds(code: number, source: Uint8Array, from: number, to: number): boolean {
    const bytes = this.#bytes;
    let own = this.#offsets[code] as number;
    if ((this.#offsets[code + 1] as number) - own !== to - from) return false;
    for (let at = from; at < to; at++) if (bytes[own++] !== source[at]) return false;
    return true;
  }

  #add(source: Uint8Array, from: number, to: number, slot: number, hash: number): number {
    let end = this.#offsets[this.size] as number;
    if (end + to - from > this.#bytes.length) {
      const more = Buffer.allocUnsafeSlow((end + to - from) * 2);
      this.#bytes.copy(more, 0, 0, end);
      this.#bytes = more;
    }
    const bytes = this.#bytes;
    for (let at = from; at < to; at++) bytes[end++] = source[at] as number;
    if (++this.size === this.#offsets.length) this.#offsets = larger(this.#offsets);
    this.#offsets[this.size] = end;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.size;
    if (this.size * 4 > this.#slots.length) this.#spread();
    return this.size - 1;
  }

  #spread(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let slot = ((old[at] as number) << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[at] as number;
      slots[slot + 1] = old[at + 1] as number;
    }
    this.#slots = slots;
  }
}
