const FLOAT = Float32Array.BYTES_PER_ELEMENT;
/** How many times its size a buffer reserves in address space, to grow in place. */
const RESERVE = 4;

/**
 * Rows of floats that are lengthened and shortened together, in place. The buffer is resizable, so that memory goes
 * back to the system at once and not at some later collection.
 */
class Rows {
  readonly #count: number;
  #buffer = new ArrayBuffer(0, { maxByteLength: 0 });
  #length = 0;
  data = new Float32Array(0);

  constructor(count: number) {
    this.#count = count;
  }

  resize(length: number): void {
    const before = this.#length;
    const bytes = this.#count * length * FLOAT;
    if (length < before) {
      for (let row = 1; row < this.#count; row++)
        this.data.copyWithin(row * length, row * before, row * before + length);
    }
    if (bytes > this.#buffer.maxByteLength) {
      const larger = new ArrayBuffer(bytes, { maxByteLength: RESERVE * bytes });
      new Float32Array(larger).set(this.data);
      this.#buffer.resize(0);
      this.#buffer = larger;
    }
    // Memory is kept after a rollback, which is about to be written over.
    if (bytes === 0 || bytes > this.#buffer.byteLength) this.#buffer.resize(bytes);
    this.data = new Float32Array(this.#buffer, 0, bytes / FLOAT);
    if (length > before) {
      for (let row = this.#count - 1; row > 0; row--)
        this.data.copyWithin(row * length, row * before, (row + 1) * before);
    }
    this.#length = length;
  }

  /** Fills each row from the start of the other's. */
  copy(source: Rows): void {
    for (let row = 0; row < this.#count; row++) {
      const start = row * source.#length;
      this.data.set(source.data.subarray(start, start + this.#length), row * this.#length);
    }
  }
}

/** One sequence's keys and values in one layer. Values lie transposed, as the left side of their product. */
export class LayerCache {
  readonly #heads: number;
  readonly #headSize: number;
  readonly #keys: Rows;
  readonly #values: Rows;
  #capacity = 0;

  constructor(heads: number, headSize: number) {
    this.#heads = heads;
    this.#headSize = headSize;
    this.#keys = new Rows(heads);
    this.#values = new Rows(heads * headSize);
  }

  get keys(): { data: Float32Array; dimensions: number[] } {
    return { data: this.#keys.data, dimensions: [this.#heads, this.#capacity, this.#headSize] };
  }

  get values(): { data: Float32Array; dimensions: number[] } {
    return { data: this.#values.data, dimensions: [this.#heads, this.#headSize, this.#capacity] };
  }

  /** Keeps the tokens that still fit. The room beyond the last token holds leftovers, which the mask hides. */
  resize(capacity: number): void {
    if (capacity === this.#capacity) return;
    this.#keys.resize(capacity * this.#headSize);
    this.#values.resize(capacity);
    this.#capacity = capacity;
  }

  /** Fills its capacity from a cache that has at least as much. */
  copy(source: LayerCache): void {
    this.#keys.copy(source.#keys);
    this.#values.copy(source.#values);
  }

  /** Stores `count` tokens at `position`, from the graph's outputs, in which they start at token `first`. */
  write(position: number, keys: Float32Array, values: Float32Array, first: number, count: number): void {
    const headSize = this.#headSize;
    const width = this.#heads * headSize;
    const keyRows = this.#keys.data;
    const valueRows = this.#values.data;
    for (let head = 0; head < this.#heads; head++) {
      for (let feature = 0; feature < headSize; feature++) {
        const column = head * headSize + feature;
        const start = column * this.#capacity + position;
        for (let token = 0; token < count; token++)
          valueRows[start + token] = values[(first + token) * width + column] ?? 0;
      }
      for (let token = 0; token < count; token++) {
        const start = (first + token) * width + head * headSize;
        keyRows.set(keys.subarray(start, start + headSize), (head * this.#capacity + position + token) * headSize);
      }
    }
  }
}
