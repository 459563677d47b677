import { isAscii } from 'node:buffer';
import { release } from './growing.ts';

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

const SUSPECT = Uint8Array.from({ length: 256 }, (_, byte) => Number(byte <= 32 || byte === 61));

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x2c_1b_3c_6d);
  return product ^ (product >>> 15);
}

/** Four bytes at a time. The last four may overlap those before. */
export function hashOf(view: DataView, from: number, to: number): number {
  let hash = to - from;
  if (hash < 4) {
    for (let at = from; at < to; at++) hash = (hash << 8) | view.getUint8(at);
    return mixed(mixed(hash, 0), 0);
  }
  for (let at = from; at < to - 4; at += 4) hash = mixed(hash, view.getInt32(at, true));
  return mixed(mixed(hash, view.getInt32(to - 4, true)), 0);
}

/** Numbers texts in the order in which they come. It takes their UTF-8 bytes, so that a cell never becomes a string. */
export class Dictionary {
  size = 0;
  protected touched = 0;
  /** All texts, end to end. That of `code` lies between `#offsets[code]` and `#offsets[code + 1]`. */
  #bytes = new DataView(new ArrayBuffer(256));
  #offsets = new Int32Array(16);
  /** A hash table of pairs: a text's hash, and its code plus one. */
  #slots = new Int32Array(32);

  /** Brings their slots into the processor's cache. The sum is kept only so that the reads are not optimised away. */
  prepareFor(hashes: Int32Array, count: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let sum = 0;
    for (let place = 0; place < count; place++) sum ^= slots[((hashes[place] as number) << 1) & mask] as number;
    this.touched = sum & 1;
  }

  codeOf(view: DataView, from: number, to: number, hash = hashOf(view, from, to)): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const code = (slots[slot + 1] as number) - 1;
      if (code < 0) return this.#add(view, from, to, slot, hash);
      if (slots[slot] === hash && this.#holds(code, view, from, to)) return code;
    }
  }

  /** Whether a text begins or ends with a space or an equals sign, or has an apostrophe: whether it may need tidying. */
  mayBeUntidy(): boolean {
    const [bytes, offsets] = [this.#all(), this.#offsets];
    for (let code = 0; code < this.size; code++)
      if (
        SUSPECT[bytes[offsets[code] as number] as number] ||
        SUSPECT[bytes[(offsets[code + 1] as number) - 1] as number]
      )
        return true;
    return bytes.includes("'") || (!isAscii(bytes) && /[^\S -~\t\r\n]/.test(bytes.toString()));
  }

  /** Once no more texts will come. */
  close(): void {
    release(this.#slots);
  }

  /** Ends its use, and gives its memory back at once. */
  takeTexts(): string[] {
    const [offsets, bytes] = [this.#offsets, this.#all()];
    this.close();
    // Cutting one string is several times as fast as decoding each part.
    const all = bytes.length < 2 ** 28 && isAscii(bytes) ? bytes.toString('latin1') : undefined;
    // oxlint-disable-next-line unicorn/no-new-array -- pushing would copy a million entries again and again
    const texts = new Array<string>(this.size);
    for (let code = 0; code < this.size; code++)
      texts[code] =
        all?.slice(offsets[code], offsets[code + 1]) ?? bytes.toString('utf8', offsets[code], offsets[code + 1]);
    [this.#bytes, offsets].forEach(release);
    return texts;
  }

  #all(): Buffer {
    return Buffer.from(this.#bytes.buffer, 0, this.#offsets[this.size]);
  }

  #holds(code: number, view: DataView, from: number, to: number): boolean {
    const bytes = this.#bytes;
    const shift = (this.#offsets[code] as number) - from;
    if (this.#offsets[code + 1] !== to + shift) return false;
    let at = from;
    for (; at <= to - 4; at += 4) if (bytes.getInt32(at + shift, true) !== view.getInt32(at, true)) return false;
    for (; at < to; at++) if (bytes.getUint8(at + shift) !== view.getUint8(at)) return false;
    return true;
  }

  #add(view: DataView, from: number, to: number, slot: number, hash: number): number {
    const shift = (this.#offsets[this.size] as number) - from;
    if (to + shift > this.#bytes.byteLength) this.#bytes = new DataView(this.#bytes.buffer.transfer((to + shift) * 2));
    const bytes = this.#bytes;
    let at = from;
    for (; at <= to - 4; at += 4) bytes.setInt32(at + shift, view.getInt32(at, true), true);
    for (; at < to; at++) bytes.setUint8(at + shift, view.getUint8(at));
    if (++this.size === this.#offsets.length)
      this.#offsets = new Int32Array(this.#offsets.buffer.transfer(this.size * 8));
    this.#offsets[this.size] = to + shift;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.size;
    if (this.size * 3 > this.#slots.length) this.#spread();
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
    release(old);
  }
}
