import { isUtf8 } from 'node:buffer';
import type { Vocabulary } from '@tenon/core';
import { PLAIN } from '../automata/shortcuts.ts';
import type { TokenKind } from '../matching/cursor.ts';
import { memo } from '../memo.ts';
import { holds, pointOf } from '../regular/char-set.ts';
import { Trie } from './trie.ts';

/** All but about one token in a hundred have no more bytes than this. */
export const SHORT = 16;

const indexes = new WeakMap<Vocabulary, TokenIndex>();

export function setBit(mask: Uint32Array, id: number): void {
  mask[id >> 5] = (mask[id >> 5] ?? 0) | (1 << id);
}

export function clearBit(mask: Uint32Array, id: number): void {
  mask[id >> 5] = (mask[id >> 5] ?? 0) & ~(1 << id);
}

/** A vocabulary arranged for masks. It does not depend on any grammar, and lives as long as the vocabulary. */
export class TokenIndex {
  readonly vocabulary: Vocabulary;
  /** The length of a mask. */
  readonly words: number;
  /** The most bytes in a token. */
  readonly longest: number = 0;
  readonly trie: Trie;
  /** The roots of the tries of all ordinary tokens, of those of them that are not plain or not short, and of the rest. */
  readonly roots: { ordinary: number; unusual: number; long: number; special: number };
  /** For each node of the unusual and the long tokens, the same node of the ordinary ones. */
  readonly counterparts: Int32Array;
  /** The characters in each plain token, and 0 for the others. */
  readonly #plainLengths: Uint16Array;
  readonly #plainMasks = new Map<number, Uint32Array>();
  readonly #kinds = new Map<number, TokenKind>();
  readonly #ordinary: TokenKind;

  static of(vocabulary: Vocabulary): TokenIndex {
    const index = indexes.get(vocabulary) ?? new TokenIndex(vocabulary);
    indexes.set(vocabulary, index);
    return index;
  }

  private constructor(vocabulary: Vocabulary) {
    const { size, markers } = vocabulary;
    this.vocabulary = vocabulary;
    this.words = Math.ceil(size / 32);
    this.#ordinary = { markers, marker: undefined, special: false };
    for (const [marker, { id, special }] of markers) this.#kinds.set(id, { markers, marker, special });

    this.#plainLengths = new Uint16Array(size);
    const [ordinary, unusual, special]: [number[], number[], number[]] = [[], [], []];
    const spellings: string[] = [];
    for (let id = 0; id < size; id++) {
      const bytes = vocabulary.bytes(id);
      spellings.push(Reflect.apply(String.fromCharCode, undefined, bytes));
      this.longest = Math.max(this.longest, bytes.length);
      if (bytes.length === 0) continue;
      if (this.kindOf(id).special) special.push(id);
      else {
        ordinary.push(id);
        this.#plainLengths[id] = plainLength(bytes);
        if (this.#plainLengths[id] === 0) unusual.push(id);
      }
    }
    const long = ordinary.filter((id) => (spellings[id] ?? '').length > SHORT);
    this.trie = new Trie(spellings, [ordinary, unusual, long, special]);
    const [, unusualRoot = 0, longRoot = 0, specialRoot = 0] = this.trie.roots;
    this.roots = { ordinary: 0, unusual: unusualRoot, long: longRoot, special: specialRoot };

    this.counterparts = new Int32Array(specialRoot);
    const path = [0];
    for (let node = unusualRoot + 1; node < specialRoot; node++) {
      const depth = this.trie.depth[node] ?? 0;
      path[depth] = depth && this.trie.child(path[depth - 1] ?? 0, this.trie.byte[node] ?? 0);
      this.counterparts[node] = path[depth];
    }
  }

  kindOf(id: number): TokenKind {
    return this.#kinds.get(id) ?? this.#ordinary;
  }

  /** The plain tokens of at most `length` characters. */
  plainMask(length: number): Uint32Array {
    return memo(this.#plainMasks, Math.min(length, this.longest), () => {
      const mask = new Uint32Array(this.words);
      const lengths = this.#plainLengths;
      for (let id = 0; id < lengths.length; id++) {
        const characters = lengths[id] ?? 0;
        if (characters > 0 && characters <= length) setBit(mask, id);
      }
      return mask;
    });
  }
}

function plainLength(bytes: Uint8Array): number {
  if (bytes.every((byte) => byte < 0x80)) return bytes.every((byte) => holds(PLAIN, byte)) ? bytes.length : 0;
  const characters = isUtf8(bytes) ? [...Buffer.from(bytes).toString()] : [];
  return characters.every((character) => holds(PLAIN, pointOf(character))) ? characters.length : 0;
}
