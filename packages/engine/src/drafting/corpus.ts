/** Lengths of context that are indexed. The long ones find distant matches, and the shortest is the last resort. */
const ORDERS = [12, 4, 1];
const BUCKETS = 1 << 14;
const MATCHES_PER_ORDER = 24;
/** Beside a match of this length, those of one byte are not worth looking for. */
const ENOUGH = 6;
const QUOTE = 0x22;
const NEWLINE = 0x0a;
const BACKSLASH = 0x5c;

/** Stands where a text ends and nothing can be copied. It is never part of UTF-8. */
export const END = 0xff;
/** Matches are not told apart beyond this length. */
export const LONGEST_MATCH = 40;

/** Bytes that grow and shrink at their end, indexed so as to find where that end has stood before. */
export class Corpus {
  readonly bytes: number[] = [];
  /** For each position, whether it is inside double quotes on its line. */
  readonly #quoted: boolean[] = [false];
  /** For each order, the latest position after each hash of context, and for each position the one before it. */
  readonly #chains = ORDERS.map((order) => ({ order, latest: new Int32Array(BUCKETS), earlier: [0] }));

  push(byte: number): void {
    const toggles = byte === QUOTE && this.bytes.at(-1) !== BACKSLASH;
    this.#quoted.push(byte !== NEWLINE && this.isQuoted(this.bytes.length) !== toggles);
    this.bytes.push(byte);
    for (const { order, latest, earlier } of this.#chains) {
      const bucket = this.#bucket(order);
      earlier.push(latest[bucket] ?? 0);
      latest[bucket] = this.bytes.length;
    }
  }

  truncate(length: number): void {
    while (this.bytes.length > length) {
      for (const { order, latest, earlier } of this.#chains) latest[this.#bucket(order)] = earlier.pop() ?? 0;
      this.bytes.pop();
      this.#quoted.pop();
    }
  }

  isQuoted(position: number): boolean {
    return this.#quoted[position] ?? false;
  }

  /** Earlier positions that follow the same bytes as the end does, each with how many bytes agree. */
  matches(): Map<number, number> {
    const { bytes } = this;
    const end = bytes.length;
    const found = new Map<number, number>();
    let longest = 0;
    for (const { order, earlier } of this.#chains) {
      if (order === 1 && longest >= ENOUGH) break;
      let position = earlier[end] ?? 0;
      for (let tried = 0; position > 0 && tried < MATCHES_PER_ORDER; tried++) {
        let length = 0;
        const limit = Math.min(position, LONGEST_MATCH);
        while (length < limit && bytes[position - 1 - length] === bytes[end - 1 - length]) length++;
        if (length > 0) found.set(position, length);
        longest = Math.max(longest, length);
        position = earlier[position] ?? 0;
      }
    }
    return found;
  }

  #bucket(order: number): number {
    let hash = 0;
    for (let index = Math.max(0, this.bytes.length - order); index < this.bytes.length; index++) {
      hash = Math.imul(hash + (this.bytes[index] ?? 0), 0x9e3779b1);
    }
    return (hash >>> 18) % BUCKETS;
  }
}

/** Letters, digits, `_`, and all of any character beyond ASCII. */
export function isWordByte(byte = END): boolean {
  const letter = byte | 0x20;
  const isDigit = byte >= 0x30 && byte <= 0x39;
  return (letter >= 0x61 && letter <= 0x7a) || isDigit || byte === 0x5f || (byte >= 0x80 && byte < END);
}
