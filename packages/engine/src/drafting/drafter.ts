import type { Tokenizer } from '@tenon/core';
import type { PassCost } from './pass-cost.ts';

/** Guesses how one reply goes on. */
export class Drafter {
  readonly #tokenizer: Tokenizer;

  constructor(tokenizer: Tokenizer, _promptIds: readonly number[], _hints: readonly string[]) {
    this.#tokenizer = tokenizer;
  }

  draft(_tokens: readonly number[], forcedText: string, _cost: PassCost, _sharers: number): number[] {
    return this.#tokenizer.encode(forcedText).slice(0, 16);
  }
}
