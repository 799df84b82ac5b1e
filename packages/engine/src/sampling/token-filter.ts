import type { Matcher } from '@tenon/core';

/** Which tokens may come next under a grammar: those that its matcher allows, and stop tokens where it may stop. */
export class TokenFilter {
  readonly #matcher: Matcher;
  readonly #stopIds: ReadonlySet<number>;
  #mask: Uint32Array | undefined;

  constructor(matcher: Matcher, stopIds: ReadonlySet<number>) {
    this.#matcher = matcher;
    this.#stopIds = stopIds;
  }

  /** Whether the reply is complete and nothing can follow. */
  get ended(): boolean {
    return this.#matcher.mustStop();
  }

  get mayStop(): boolean {
    return this.#matcher.mayStop();
  }

  get forcedText(): string {
    return this.#matcher.forcedText();
  }

  allows(id: number): boolean {
    return this.#stopIds.has(id) ? this.#matcher.mayStop() : this.#matcher.allows(id);
  }

  /** One bit for each allowed token. It is computed once for each position. */
  mask(): Uint32Array {
    if (this.#mask) return this.#mask;
    const mask = this.#matcher.mask().slice();
    const mayStop = this.#matcher.mayStop();
    for (const id of this.#stopIds) {
      const word = mask[id >> 5] ?? 0;
      mask[id >> 5] = mayStop ? word | (1 << id) : word & ~(1 << id);
    }
    this.#mask = mask;
    return mask;
  }

  /** Sets the logit of every token that is not allowed to -Infinity. */
  apply(logits: Float32Array): void {
    const mask = this.mask();
    for (let first = 0; first < logits.length; first += 32) {
      const word = mask[first >> 5] ?? 0;
      if (word === 0) logits.fill(-Infinity, first, first + 32);
      else for (let barred = ~word; barred !== 0; barred &= barred - 1) logits[first + lowestBit(barred)] = -Infinity;
    }
  }

  /** The next token, where only one is allowed. Forced text alone does not settle it, as text has many spellings. */
  onlyToken(): number | undefined {
    if (this.forcedText === '') return undefined;
    const mask = this.mask();
    const index = mask.findIndex(Boolean);
    const word = mask[index] ?? 0;
    const single = word !== 0 && (word & (word - 1)) === 0 && mask.findLastIndex(Boolean) === index;
    return single ? index * 32 + lowestBit(word) : undefined;
  }

  /** The longest start of `ids` that may follow. */
  allowedStart(ids: readonly number[]): number[] {
    const refused = ids.findIndex((id) => !this.#matcher.accept(id));
    const allowed = refused < 0 ? [...ids] : ids.slice(0, refused);
    if (allowed.length > 0) this.#matcher.rollback(allowed.length);
    return allowed;
  }

  accept(id: number): boolean {
    this.#mask = undefined;
    return this.#matcher.accept(id);
  }
}

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}
