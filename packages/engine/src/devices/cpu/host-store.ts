import type { TensorData } from '../../graph/ports.ts';
import { type TokenShape, type TokenStore, tokenBytes } from '../../state/state.ts';

/** How many times its size a buffer reserves in address space, to grow in place. */
const RESERVE = 4;

/**
 * Tokens in this process's memory, head after head. The buffer is resizable, so that memory goes back to the system at
 * once and not at some later collection. Room that holds no token holds leftovers, which a mask hides.
 */
export class HostStore implements TokenStore {
  readonly #shape: TokenShape;
  /** The bytes of one head of one token. */
  readonly #cell: number;
  #buffer = new ArrayBuffer(0, { maxByteLength: 0 });
  #bytes = new Uint8Array(0);
  #capacity = 0;

  constructor(shape: TokenShape) {
    this.#shape = shape;
    this.#cell = tokenBytes(shape) / shape.heads;
  }

  get tensor(): TensorData {
    const { heads, headSize, type } = this.#shape;
    const Numbers = type === 'float16' ? Uint16Array : Float32Array;
    const data = new Numbers(this.#buffer, 0, heads * this.#capacity * headSize);
    return { data, dimensions: [1, heads, this.#capacity, headSize] };
  }

  resize(capacity: number): void {
    if (capacity === this.#capacity) return;
    const { heads } = this.#shape;
    const [before, after] = [this.#capacity * this.#cell, capacity * this.#cell];
    const move = (head: number) =>
      this.#bytes.copyWithin(head * after, head * before, head * before + Math.min(before, after));
    if (after < before) for (let head = 1; head < heads; head++) move(head);
    this.#hold(heads * after);
    if (after > before) for (let head = heads - 1; head > 0; head--) move(head);
    this.#capacity = capacity;
  }

  shift(count: number): void {
    for (let head = 0; head < this.#shape.heads; head++) {
      this.#bytes.copyWithin(this.#offset(head, 0), this.#offset(head, count), this.#offset(head + 1, 0));
    }
  }

  copy(source: this, count: number): void {
    for (let head = 0; head < this.#shape.heads; head++) {
      const tokens = source.#bytes.subarray(source.#offset(head, 0), source.#offset(head, count));
      this.#bytes.set(tokens, this.#offset(head, 0));
    }
  }

  write(first: number, tokens: Uint8Array): void {
    this.#eachCell(first, tokens.length, (inside, outside) =>
      this.#bytes.set(tokens.subarray(outside, outside + this.#cell), inside),
    );
  }

  async read(first: number, count: number): Promise<Uint8Array> {
    const tokens = new Uint8Array(count * tokenBytes(this.#shape));
    this.#eachCell(first, tokens.length, (inside, outside) =>
      tokens.set(this.#bytes.subarray(inside, inside + this.#cell), outside),
    );
    return tokens;
  }

  /** Visits each head of each token, with its offsets in the store and in a list of `size` bytes of whole tokens. */
  #eachCell(first: number, size: number, visit: (inside: number, outside: number) => void): void {
    for (let token = first, outside = 0; outside < size; token++) {
      for (let head = 0; head < this.#shape.heads; head++, outside += this.#cell) {
        visit(this.#offset(head, token), outside);
      }
    }
  }

  #offset(head: number, token: number): number {
    return (head * this.#capacity + token) * this.#cell;
  }

  #hold(size: number): void {
    if (size > this.#buffer.maxByteLength) {
      const larger = new ArrayBuffer(size, { maxByteLength: RESERVE * size });
      new Uint8Array(larger).set(this.#bytes);
      this.#buffer.resize(0);
      this.#buffer = larger;
    }
    // Memory is kept after a rollback, which is about to be written over.
    if (size === 0 || size > this.#buffer.byteLength) this.#buffer.resize(size);
    this.#bytes = new Uint8Array(this.#buffer, 0, size);
  }
}
