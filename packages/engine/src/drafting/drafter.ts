import type { Tokenizer } from '@tenon/core';
import type { PassCost } from './pass-cost.ts';
import { END, Predictor, W } from './predictor.ts';

const MAX_TOKENS = 32;
const MAX_BYTES = 192;
/** The guess runs on past the point of doubt, so that the last token kept is not one cut short. */
const OVERRUN_BYTES = 8;
/** How much of its weight a pass keeps, in the record of acceptance, at each later pass. */
const MEMORY = 0.9;

/** Guesses the next tokens of one reply. */
export class Drafter {
  readonly #tokenizer: Tokenizer;
  readonly #predictor: Predictor;
  /** How many tokens the predictor has seen. */
  #seen: number;
  #last: { id: number; chance: number }[] = [];
  /** Recent draft tokens that were right, and how many were expected to be. */
  #right = 0;
  #expected = 0;

  constructor(tokenizer: Tokenizer, promptIds: readonly number[], hints: readonly string[]) {
    this.#tokenizer = tokenizer;
    const { vocabulary } = tokenizer;
    // Special tokens frame turns, and a copy does not run on from one turn into the next.
    const frames = new Set([...vocabulary.markers.values()].filter(({ special }) => special).map(({ id }) => id));
    const prompt = promptIds.map((id) => (frames.has(id) ? Uint8Array.of(END) : vocabulary.bytes(id)));
    this.#predictor = new Predictor(prompt, hints);
    this.#seen = promptIds.length;
  }

  /**
   * What is likely to follow `tokens`, which are the prompt and the reply so far. A token is included while its
   * chance of being right outweighs its cost, in a pass that `sharers` replies share.
   */
  draft(tokens: readonly number[], forcedText: string, cost: PassCost, sharers: number): number[] {
    this.#learn(tokens.slice(this.#seen));
    this.#seen = tokens.length;
    const saving = cost.extraToken + (W.worth * (1 - cost.extraToken)) / sharers;
    const acceptance = (this.#right + W.prior) / (this.#expected + W.prior);
    const leastChance = Math.min(cost.extraToken / saving / acceptance, 1);
    const { text, chances } = this.#predictor.imagine(() => this.#guess(Buffer.from(forcedText), leastChance));

    this.#last = [];
    if (text.length === 0 || (forcedText === '' && this.#wouldMerge(tokens.at(-1) ?? 0, text))) return [];
    let end = 0;
    for (const id of this.#spell(text).slice(0, MAX_TOKENS)) {
      end += this.#tokenizer.vocabulary.bytes(id).length;
      const chance = chances[end - 1] ?? 0;
      if (chance < leastChance) break;
      this.#last.push({ id, chance });
    }
    return this.#last.map(({ id }) => id);
  }

  #learn(written: readonly number[]): void {
    const wrong = this.#last.findIndex(({ id }, index) => id !== written[index]);
    this.#right = this.#right * MEMORY + (wrong < 0 ? this.#last.length : wrong);
    this.#expected = this.#last.reduce((sum, { chance }) => sum + chance, this.#expected * MEMORY);
    for (const id of written) for (const byte of this.#tokenizer.vocabulary.bytes(id)) this.#predictor.push(byte);
  }

  /** The likeliest text, and for each of its bytes the chance that the text is right so far. */
  #guess(forced: Uint8Array, leastChance: number): { text: Buffer; chances: number[] } {
    const bytes: number[] = [];
    const chances: number[] = [];
    let [chance, doubtful] = [1, 0];
    while (bytes.length < MAX_BYTES && doubtful < OVERRUN_BYTES) {
      const byte = forced[bytes.length];
      const next = byte === undefined ? this.#predictor.predict() : { byte, chance: 1 };
      if (!next) break;
      chance *= next.chance;
      if (chance < leastChance && bytes.length === 0) break;
      if (chance < leastChance) doubtful++;
      bytes.push(next.byte);
      chances.push(chance);
      this.#predictor.push(next.byte);
    }
    return { text: Buffer.from(bytes), chances };
  }

  /** Whether the last token would have been a longer one, had this text been meant to follow it. */
  #wouldMerge(last: number, text: Buffer): boolean {
    const { vocabulary } = this.#tokenizer;
    const own = vocabulary.bytes(last);
    const joined = Buffer.concat([own, text.subarray(0, OVERRUN_BYTES)]);
    const first = vocabulary.bytes(this.#tokenizer.encode(joined.toString())[0] ?? last);
    return first.length > own.length && joined.subarray(0, first.length).equals(first);
  }

  /** The tokens for as much of the text as the tokenizer gives back unchanged. */
  #spell(bytes: Buffer): number[] {
    const { vocabulary } = this.#tokenizer;
    const faithful = (ids: number[]) => {
      let end = 0;
      const altered = ids.findIndex((id) => {
        const token = vocabulary.bytes(id);
        end += token.length;
        return !bytes.subarray(end - token.length, end).equals(token);
      });
      return altered < 0 ? ids : ids.slice(0, altered);
    };
    const text = bytes.toString();
    const ids = faithful(this.#tokenizer.encode(text));
    if (ids.length > 0) return ids;
    // SentencePiece puts a space before a text, which a line break before it takes up.
    return faithful(this.#tokenizer.encode(`\n${text}`).slice(this.#tokenizer.encode('\n').length));
  }
}
