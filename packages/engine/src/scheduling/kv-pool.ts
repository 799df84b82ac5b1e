import type { Forward } from '../forward.ts';

/** One sequence in the worker's KV cache. */
export interface Slot {
  readonly sequence: number;
  /** The cache holds the first `length` of these. */
  tokens: readonly number[];
  length: number;
  /** How many of the tokens were a prompt. The rest is a reply, which is of use only to a prompt that repeats it. */
  promptLength: number;
  /** What it counts for in the budget. */
  bytes: number;
}

/** The bytes that the KV cache may take. */
export interface KvBudget {
  /** Never passed. */
  total: number;
  /** Idle sequences are dropped while the cache is larger than this, all but the latest few. */
  retained: number;
}

/** A cached prompt is cut back in place, and not copied, if that loses no more than this share of it. */
const EXPENDABLE_SHARE = 0.1;
/** So many idle sequences are kept however long they are, if the total allows, for agents that take turns. */
const CONVERSATIONS = 8;

/** The sequences of running requests and, as the prefix cache, those of past ones, within one budget. */
export class KvPool {
  readonly #forward: Forward;
  readonly #budget: KvBudget;
  readonly #active = new Set<Slot>();
  /** The least recently used first. */
  readonly #idle = new Set<Slot>();
  #nextSequence = 0;

  constructor(forward: Forward, budget: KvBudget) {
    this.#forward = forward;
    this.#budget = budget;
  }

  /** The slot that holds the longest start of `tokens`, short of the last token, whose logits are needed. */
  longestPrefix(tokens: readonly number[]): { source: Slot | undefined; length: number } {
    let best: { source: Slot | undefined; length: number } = { source: undefined, length: 0 };
    for (const source of [...this.#active, ...this.#idle]) {
      const length = commonLength(source.tokens, tokens, Math.min(source.length, tokens.length - 1));
      if (length > 0 && length >= best.length) best = { source, length };
    }
    return best;
  }

  /** A slot for `tokens` with room for `capacity`, holding as much of them as was cached; nothing if there is no room. */
  acquire(tokens: readonly number[], promptLength: number, capacity: number): Slot | undefined {
    const bytes = this.#forward.cacheBytes(capacity);
    const free = this.#budget.total - sumOfBytes(this.#active);
    if (bytes > free) return undefined;

    const { source, length } = this.longestPrefix(tokens);
    if (source && this.#idle.delete(source)) {
      const lost = Math.min(source.promptLength, source.length) - length;
      if (lost <= source.promptLength * EXPENDABLE_SHARE || bytes + source.bytes > free) {
        this.#active.add(Object.assign(source, { tokens, length, promptLength }));
        this.grow(source, capacity);
        return source;
      }
      this.#idle.add(source);
    }
    const slot = { sequence: this.#nextSequence++, tokens, length, promptLength, bytes };
    this.#active.add(slot);
    this.#evict(source);
    if (source) this.#forward.fork(source.sequence, slot.sequence, length);
    return slot;
  }

  /** Makes room for `capacity` tokens, at the expense of idle slots only. Returns whether there was enough. */
  grow(slot: Slot, capacity: number): boolean {
    const more = this.#forward.cacheBytes(capacity) - slot.bytes;
    if (more <= 0) return true;
    if (sumOfBytes(this.#active) + more > this.#budget.total) return false;
    slot.bytes += more;
    this.#evict();
    return true;
  }

  /** Hands a slot over to the prefix cache. */
  retire(slot: Slot): void {
    this.#active.delete(slot);
    for (const other of this.#idle) {
      if (commonLength(other.tokens, slot.tokens, Math.min(other.length, slot.length)) === other.length)
        this.#drop(other);
    }
    if (slot.length > 0) this.#idle.add(slot);
    else this.#drop(slot);
    this.#evict();
  }

  #evict(spared?: Slot): void {
    let used = sumOfBytes(this.#active) + sumOfBytes(this.#idle);
    for (const slot of this.#idle) {
      if (used <= (this.#idle.size > CONVERSATIONS ? this.#budget.retained : this.#budget.total)) return;
      if (slot === spared) continue;
      used -= slot.bytes;
      this.#drop(slot);
    }
  }

  #drop(slot: Slot): void {
    this.#idle.delete(slot);
    this.#forward.release(slot.sequence);
  }
}

/** How many tokens two lists start with in common, up to `limit`. */
export function commonLength(a: readonly number[], b: readonly number[], limit: number): number {
  let length = 0;
  while (length < limit && a[length] === b[length]) length++;
  return length;
}

function sumOfBytes(slots: Iterable<Slot>): number {
  let sum = 0;
  for (const slot of slots) sum += slot.bytes;
  return sum;
}
