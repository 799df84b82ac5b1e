import type { Tokenizer } from '@tenon/core';
import { END } from './corpus.ts';
import { draftLength } from './draft-length.ts';
import type { PassCost } from './pass-cost.ts';
import { Predictor } from './predictor.ts';
import { tally } from './votes.ts';

const MAX_TOKENS = 32;
const MAX_BYTES = 192;
/** A guess that is less likely than this is not worth making longer. */
const DOUBTFUL = 0.1;
/** The guess runs on past the point of doubt, so that the last token kept is not one cut short. */
const OVERRUN_BYTES = 14;
/** How far one surprise moves the correction of the odds. */
const LEARNING_RATE = 0.1;

/** Special tokens frame turns, and a copy does not run on from one turn into the next. */
export function predictorFor(
  { vocabulary }: Tokenizer,
  promptIds: readonly number[],
  hints: readonly string[],
): Predictor {
  const frames = new Set([...vocabulary.markers.values()].filter(({ special }) => special).map(({ id }) => id));
  const prompt = promptIds.map((id) => (frames.has(id) ? Uint8Array.of(END) : vocabulary.bytes(id)));
  return new Predictor(Buffer.concat(prompt), hints);
}

/** Guesses the next tokens of one reply. */
export class Drafter {
  readonly #tokenizer: Tokenizer;
  readonly #predictor: Predictor;
  /** How many tokens the predictor has seen. */
  #seen: number;
  /** The last guess. Each token has its chance of being right if those before it are. */
  #last: { id: number; chance: number }[] = [];
  /** Added to the log odds of each token. It follows how often this reply bears the guesses out. */
  #correction = 0;

  constructor(tokenizer: Tokenizer, promptIds: readonly number[], hints: readonly string[]) {
    this.#tokenizer = tokenizer;
    this.#predictor = predictorFor(tokenizer, promptIds, hints);
    this.#seen = promptIds.length;
  }

  /**
   * What is likely to follow `tokens`, which are the prompt and the reply so far. It is as long as is worth
   * the risk in a pass that `sharers` replies share.
   */
  draft(tokens: readonly number[], forcedText: string, cost: PassCost, sharers: number): number[] {
    this.#learn(tokens.slice(this.#seen));
    this.#seen = tokens.length;
    const { text, chances } = this.#predictor.imagine(() => this.#guess(Buffer.from(forcedText)));

    this.#last = [];
    if (text.length === 0 || (forcedText === '' && this.#wouldMerge(tokens.at(-1) ?? 0, text))) return [];
    let [end, predicted, corrected] = [0, 1, 1];
    const guesses = this.#spell(text).map((id) => {
      end += this.#tokenizer.vocabulary.bytes(id).length;
      const share = (chances[end - 1] ?? 0) / predicted;
      const chance = share / (share + (1 - share) * Math.exp(-this.#correction));
      predicted *= share;
      corrected *= chance;
      return { id, chance, soFar: corrected };
    });
    const waste = (cost.extraToken * sharers) / (1 - cost.extraToken);
    const survival = guesses.map(({ soFar }) => soFar);
    const length = Math.min(draftLength(survival, waste), MAX_TOKENS);
    // The token after the draft is checked at no cost, so the correction moves even while nothing is drafted.
    this.#last = guesses.slice(0, length + 1);
    return guesses.slice(0, length).map(({ id }) => id);
  }

  #learn(written: readonly number[]): void {
    for (const id of written) for (const byte of this.#tokenizer.vocabulary.bytes(id)) this.#predictor.push(byte);
    for (const [index, { id, chance }] of this.#last.slice(0, written.length).entries()) {
      const right = id === written[index];
      this.#correction += LEARNING_RATE * (Number(right) - chance);
      if (!right) break;
    }
  }

  /** The likeliest text, and for each of its bytes the chance that the text is right so far. */
  #guess(forced: Uint8Array): { text: Buffer; chances: number[] } {
    const bytes: number[] = [];
    const chances: number[] = [];
    let [chance, doubtful] = [1, 0];
    while (bytes.length < MAX_BYTES && doubtful < OVERRUN_BYTES) {
      const byte = forced[bytes.length];
      const next = byte === undefined ? tally(this.#predictor.votes(bytes.length === 0)) : { byte, chance: 1 };
      if (!next) break;
      chance *= next.chance;
      if (chance < DOUBTFUL && bytes.length === 0) break;
      if (chance < DOUBTFUL) doubtful++;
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
