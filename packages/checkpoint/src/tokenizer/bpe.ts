import { BYTE_CHARACTERS } from './byte-level.ts';
import { MergeTable } from './merge-table.ts';
import { MinHeap } from './min-heap.ts';
import type { BpeJson } from './tokenizer-json.ts';

/** Work that pauses now and then, so that its driver can let other work run. */
export type Steps = Generator<void, void, void>;

/** A candidate merge is one number, `rank * POSITIONS + position`, which orders by rank and then from the left. */
const POSITIONS = 2 ** 30;
const STEP = 1024;
const PARTS = new RegExp(`.{1,${STEP}}`, 'gsu');
const MAX_CACHED_WORDS = 20_000;
/** V8 copies a substring up to this length. A longer one, as a key, would keep its whole prompt alive. */
const MAX_CACHED_LENGTH = 12;

/** Byte-pair encoding of words, in O(n log n) of a word's length. */
export class BytePairEncoder {
  readonly #merges: MergeTable;
  readonly #byteLevel: boolean;
  /** The id of each byte, where the vocabulary has one. */
  readonly #byteIds: (number | undefined)[];
  readonly #characterIds = new Map<string, number | undefined>();
  readonly #wholeWords: BpeJson['vocab'] | undefined;
  readonly #unknownId: number | undefined;
  readonly #fuseUnknown: boolean;
  readonly #cache = new Map<string, number[]>();

  constructor(model: BpeJson, byteLevel: boolean) {
    const { vocab } = model;
    this.#merges = new MergeTable(model);
    this.#byteLevel = byteLevel;
    this.#byteIds = BYTE_CHARACTERS.map((character, byte) => {
      if (byteLevel) return vocab[character];
      return model.byte_fallback ? vocab[`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`] : undefined;
    });
    if (!byteLevel) for (const token in vocab) if (token.length <= 2) this.#characterIds.set(token, vocab[token]);
    this.#wholeWords = model.ignore_merges ? vocab : undefined;
    this.#unknownId = model.unk_token ? vocab[model.unk_token] : undefined;
    this.#fuseUnknown = model.fuse_unk ?? false;
  }

  /** Appends the ids of the words. */
  *encode(words: Iterable<string>, ids: number[]): Steps {
    let count = 0;
    for (const word of words) {
      let wordIds = this.#cache.get(word);
      if (!wordIds) {
        wordIds = word.length < STEP ? this.#symbolsOf(word) : yield* this.#symbolsOfLong(word);
        if (wordIds.length > 1) yield* this.#merge(wordIds);
        if (this.#cache.size >= MAX_CACHED_WORDS) this.#cache.clear();
        if (word.length <= MAX_CACHED_LENGTH) this.#cache.set(word, wordIds.slice());
      }
      for (const id of wordIds) ids.push(id);
      if (++count % 64 === 0) yield;
    }
  }

  #symbolsOf(word: string): number[] {
    const whole = this.#wholeWords?.[this.#spell(word)];
    return whole === undefined ? this.#appendSymbols(word, []) : [whole];
  }

  *#symbolsOfLong(word: string): Generator<void, number[], void> {
    const symbols: number[] = [];
    for (const [part] of word.matchAll(PARTS)) {
      this.#appendSymbols(part, symbols);
      yield;
    }
    return symbols;
  }

  #appendSymbols(word: string, symbols: number[]): number[] {
    const push = (id: number | undefined) => {
      if (id !== undefined) symbols.push(id);
      else if (this.#unknownId !== undefined && !(this.#fuseUnknown && symbols.at(-1) === this.#unknownId)) {
        symbols.push(this.#unknownId);
      }
    };
    if (this.#byteLevel) {
      for (const byte of Buffer.from(word)) push(this.#byteIds[byte]);
      return symbols;
    }
    for (const character of word) {
      const id = this.#characterIds.get(character);
      const bytes = id === undefined ? Array.from(Buffer.from(character), (byte) => this.#byteIds[byte]) : undefined;
      if (bytes && !bytes.includes(undefined)) bytes.forEach(push);
      else push(id);
    }
    return symbols;
  }

  #spell(word: string): string {
    return this.#byteLevel ? Array.from(Buffer.from(word), (byte) => BYTE_CHARACTERS[byte]).join('') : word;
  }

  /** Merges in place. The symbols form a linked list, in which one that was merged away is -1. */
  *#merge(symbols: number[]): Steps {
    const next: number[] = [];
    const previous: number[] = [];
    const candidates = new MinHeap();
    const rankAt = (position: number) => this.#merges.rank(symbols[position] ?? -1, symbols[next[position] ?? 0] ?? -1);
    const offer = (position: number) => {
      const rank = position < 0 ? -1 : rankAt(position);
      if (rank >= 0) candidates.push(rank * POSITIONS + position);
    };

    let work = 0;
    for (let position = 0; position < symbols.length; position++) {
      next.push(position + 1);
      previous.push(position - 1);
      offer(position);
      if (++work % STEP === 0) yield;
    }
    for (let candidate = candidates.pop(); candidate !== undefined; candidate = candidates.pop()) {
      if (++work % STEP === 0) yield;
      const rank = Math.floor(candidate / POSITIONS);
      const position = (candidate - rank * POSITIONS) | 0;
      if (rankAt(position) !== rank) continue;
      const right = next[position] ?? 0;
      const after = next[right] ?? 0;
      symbols[position] = this.#merges.merged(rank);
      symbols[right] = -1;
      next[position] = after;
      if (after < symbols.length) previous[after] = position;
      offer(previous[position] ?? -1);
      offer(position);
    }

    let length = 0;
    for (const symbol of symbols) if (symbol >= 0) symbols[length++] = symbol;
    symbols.length = length;
  }
}
