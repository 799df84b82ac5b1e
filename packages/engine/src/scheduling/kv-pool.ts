import type { Forward } from '../forward.ts';
import { bytesOf, type Reach, reach, type Slot, type Snapshot } from './slot.ts';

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
  #nextId = 0;

  constructor(forward: Forward, budget: KvBudget) {
    this.#forward = forward;
    this.#budget = budget;
  }

  /** The slot that can give the longest start of `tokens`, short of the last token, whose logits are needed. */
  longestPrefix(tokens: readonly number[]): Reach & { source?: Slot } {
    let best: Reach & { source?: Slot } = { length: 0 };
    for (const source of [...this.#active, ...this.#idle]) {
      const found = reach(source, tokens, tokens.length - 1);
      if (found.length > 0 && found.length >= best.length) best = { ...found, source };
    }
    return best;
  }

  /** A slot for `tokens` with room for `capacity`, holding as much of them as was cached; nothing if there is no room. */
  acquire(tokens: readonly number[], promptLength: number, capacity: number): Slot | undefined {
    const bytes = this.#forward.cacheBytes(capacity);
    const free = this.#budget.total - bytesOf(this.#active);
    if (bytes > free) return undefined;

    const { source, length, snapshot } = this.longestPrefix(tokens);
    const start = { tokens, length, promptLength, earliest: (snapshot ?? source)?.earliest ?? 0 };
    if (source && this.#idle.delete(source)) {
      const lost = Math.min(source.promptLength, source.length) - length;
      if (lost <= source.promptLength * EXPENDABLE_SHARE || bytes + bytesOf([source]) > free) {
        if (snapshot) this.#forward.fork(source.sequence, source.sequence, length, snapshot.id);
        this.#active.add(Object.assign(source, start));
        this.#keepSnapshots(source, (kept) => kept.length <= length);
        this.grow(source, capacity);
        return source;
      }
      this.#idle.add(source);
    }
    const slot: Slot = { sequence: this.#nextId++, ...start, snapshots: [], bytes };
    this.#active.add(slot);
    this.#evict(source);
    if (source) this.#forward.fork(source.sequence, slot.sequence, length, snapshot?.id);
    return slot;
  }

  /** Makes room for `capacity` tokens, at the expense of idle slots and its own snapshots. Returns whether it could. */
  grow(slot: Slot, capacity: number): boolean {
    const more = this.#forward.cacheBytes(capacity) - slot.bytes;
    if (more <= 0) return true;
    if (!this.#fits(more)) this.#keepSnapshots(slot, () => false);
    if (!this.#fits(more)) return false;
    slot.bytes += more;
    this.#evict();
    return true;
  }

  /** Keeps the way back to where a slot stands, if there is room. Of its earlier snapshots, only those at `marks` stay. */
  snapshot(slot: Slot, marks: readonly number[]): void {
    const { length, earliest } = slot;
    this.#keepSnapshots(slot, (kept) => marks.includes(kept.length));
    const bytes = this.#forward.snapshotBytes(length);
    if (bytes === 0 || slot.snapshots.at(-1)?.length === length || !this.#fits(bytes)) return;
    const id = this.#nextId++;
    slot.snapshots.push({ id, length, earliest, bytes });
    this.#evict();
    this.#forward.snapshot(slot.sequence, id);
  }

  /** Hands a slot over to the prefix cache. */
  retire(slot: Slot): void {
    this.#active.delete(slot);
    for (const other of this.#idle) {
      if (reach(slot, other.tokens, other.length).length === other.length) this.#drop(other);
    }
    if (slot.length > 0) this.#idle.add(slot);
    else this.#drop(slot);
    this.#evict();
  }

  #fits(more: number): boolean {
    return bytesOf(this.#active) + more <= this.#budget.total;
  }

  #keepSnapshots(slot: Slot, stays: (snapshot: Snapshot) => boolean): void {
    for (const snapshot of slot.snapshots) if (!stays(snapshot)) this.#forward.release(snapshot.id);
    slot.snapshots = slot.snapshots.filter(stays);
  }

  #evict(spared?: Slot): void {
    let used = bytesOf(this.#active) + bytesOf(this.#idle);
    for (const slot of this.#idle) {
      if (used <= (this.#idle.size > CONVERSATIONS ? this.#budget.retained : this.#budget.total)) return;
      if (slot === spared) continue;
      used -= bytesOf([slot]);
      this.#drop(slot);
    }
  }

  #drop(slot: Slot): void {
    this.#idle.delete(slot);
    this.#keepSnapshots(slot, () => false);
    this.#forward.release(slot.sequence);
  }
}
