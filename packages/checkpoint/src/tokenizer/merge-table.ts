import type { BpeJson } from './tokenizer-json.ts';

/** Which pairs of ids merge, how early, and into what. A hash table in typed arrays: a `Map` is several times larger. */
export class MergeTable {
  /** By rank: the left id, the right id and the merged id. */
  readonly #merges: Int32Array;
  /** Ranks by hash, with -1 for a free slot. */
  readonly #slots: Int32Array;

  constructor({ vocab, merges }: BpeJson) {
    this.#merges = new Int32Array(3 * merges.length);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * merges.length + 2))).fill(-1);
    merges.forEach((merge, rank) => {
      const [first = '', second = ''] = typeof merge === 'string' ? merge.split(' ') : merge;
      const left = vocab[first];
      const right = vocab[second];
      const merged = vocab[first + second];
      if (left === undefined || right === undefined || merged === undefined) {
        throw new Error(`merge ${rank} names a token that is not in the vocabulary`);
      }
      this.#merges[3 * rank] = left;
      this.#merges[3 * rank + 1] = right;
      this.#merges[3 * rank + 2] = merged;
      this.#slots[this.#slotOf(left, right)] = rank;
    });
  }

  /** The pair's place in the order of merging, or -1. */
  rank(left: number, right: number): number {
    return this.#slots[this.#slotOf(left, right)] ?? -1;
  }

  merged(rank: number): number {
    return this.#merges[3 * rank + 2] ?? -1;
  }

  #slotOf(left: number, right: number): number {
    const mask = this.#slots.length - 1;
    const hash = Math.imul(Math.imul(left, 0x9e3779b1) ^ right, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const rank = this.#slots[slot] ?? -1;
      if (rank < 0 || (this.#merges[3 * rank] === left && this.#merges[3 * rank + 1] === right)) return slot;
    }
  }
}
