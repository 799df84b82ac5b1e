import type { Forward } from '../forward.ts';
import type { Generation } from '../scheduling/generation.ts';
import type { Slot } from '../scheduling/slot.ts';
import type { PrefixStore } from './prefix-store.ts';

/** Fewer tokens are read about as quickly as a file is. */
const WORTH_KEEPING = 32;

/** Carries the state of requests' instructions and tools between the worker and the disk. */
export class KeptPrefixes {
  readonly #forward: Forward;
  readonly #store: PrefixStore;
  readonly #model: string;

  constructor(forward: Forward, store: PrefixStore, model: string) {
    this.#forward = forward;
    this.#store = store;
    this.#model = model;
  }

  /** The length of the prefix that belongs on disk, if the slot lacks enough of it. Otherwise 0. */
  wanted(generation: Generation, slot: Slot): number {
    if (generation.promptLength - slot.length < WORTH_KEEPING) return 0;
    const length = generation.sharedPrefix;
    return length - slot.length >= WORTH_KEEPING && this.#store.takes(this.#forward.cacheBytes(length)) ? length : 0;
  }

  /** Brings a slot up to `length`, and says whether it could. */
  async recall(slot: Slot, length: number): Promise<boolean> {
    const parts = await this.#store.read(this.#model, slot.tokens.slice(0, length));
    if (!parts) return false;
    await this.#forward.restore(slot.sequence, length, parts);
    slot.length = length;
    slot.earliest = this.#forward.earliest(length);
    return true;
  }

  /** Saves all that a slot holds. */
  keep({ sequence, tokens, length }: Slot): void {
    this.#store.write(this.#model, tokens.slice(0, length), this.#forward.save(sequence));
  }
}
