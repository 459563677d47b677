const BLOCK_BITS = 15;
const BLOCK = 2 ** BLOCK_BITS;

/** Gives its memory back at once. The collector would wait until much more has piled up. */
export function release({ buffer }: ArrayBufferView): void {
  if (buffer instanceof ArrayBuffer && !buffer.detached) buffer.transfer(0);
}

/** Numbers that are set row by row, when it is not known how many rows will come. Blocks save copying as it grows. */
class Growing<Numbers extends Int32Array | Float64Array> {
  protected readonly blocks: Numbers[] = [];
  readonly #empty: (length: number) => Numbers;

  constructor(empty: (length: number) => Numbers) {
    this.#empty = empty;
  }

  /** Hands over the first rows, and forgets them. */
  take(count: number): Numbers {
    const all = this.#empty(count);
    for (const [index, block] of this.blocks.splice(0).entries()) {
      if (block && index * BLOCK < count) all.set(block.subarray(0, count - index * BLOCK), index * BLOCK);
      if (block) release(block);
    }
    return all;
  }
}

export class GrowingCodes extends Growing<Int32Array> {
  constructor() {
    super((length) => new Int32Array(length).fill(-1));
  }

  set(row: number, code: number): void {
    (this.blocks[row >> BLOCK_BITS] ??= new Int32Array(BLOCK).fill(-1))[row & (BLOCK - 1)] = code;
  }
}

export class GrowingValues extends Growing<Float64Array> {
  constructor() {
    super((length) => new Float64Array(length).fill(Number.NaN));
  }

  set(row: number, value: number): void {
    (this.blocks[row >> BLOCK_BITS] ??= new Float64Array(BLOCK).fill(Number.NaN))[row & (BLOCK - 1)] = value;
  }
}
