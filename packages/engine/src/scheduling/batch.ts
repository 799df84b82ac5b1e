import type { PassCost } from '../drafting/pass-cost.ts';
import type { Forward, PassEntry } from '../forward.ts';
import { KeptPrefixes } from '../prefixes/kept-prefixes.ts';
import type { PrefixStore } from '../prefixes/prefix-store.ts';
import type { Generation } from './generation.ts';
import { type KvBudget, KvPool } from './kv-pool.ts';
import { commonLength, type Slot } from './slot.ts';

/** Prompt tokens in one pass, when no reply is waiting for its next token and when one is. */
const PROMPT_CHUNK = { alone: 256, besideReplies: 64 };
/** A request is admitted only with room for this much of its reply, so that it is not preempted at once. */
const HEADROOM = 32;
/** A request waits for another to compute their common prefix, if that spares it so many tokens. */
const WORTH_WAITING = 32;
/**
 * A snapshot can go back so many tokens from its mark. The next prompt may branch off before this one's end, since a
 * template takes the opening of the reasoning out of past replies.
 */
const SNAPSHOT_SLACK = 16;

interface Member {
  generation: Generation;
  slot: Slot;
  /**
   * Up to here its tokens are read in chunks, with no logits. The last one gets a pass of its own, so that a prompt
   * gives the same logits to the last bit whether or not it was cached.
   */
  readUntil: number;
  /**
   * Where later requests are likely to branch off, if the model needs a snapshot to go back: after the instructions
   * and tools, and after the prompt. A chunk ends at each.
   */
  marks: number[];
  /** The length of its instructions and tools, while their state is yet to be looked for on disk, or to be put there. */
  prefix?: { length: number; sought: boolean } | undefined;
}

interface Share {
  member: Member;
  entry: PassEntry;
  draft: number[];
}

/** The running requests, whose tokens share each pass through the weights. */
export class Batch {
  readonly #forward: Forward;
  readonly #pool: KvPool;
  readonly #cost: PassCost | undefined;
  readonly #prefixes: KeptPrefixes | undefined;
  /** The oldest first. */
  #members: Member[] = [];
  #passes = 0;

  /** With no `cost`, nothing is drafted. */
  constructor(forward: Forward, budget: KvBudget, cost: PassCost | undefined, store?: PrefixStore) {
    this.#forward = forward;
    this.#pool = new KvPool(forward, budget);
    this.#cost = cost;
    this.#prefixes = store && forward.identity ? new KeptPrefixes(forward, store, forward.identity) : undefined;
  }

  get generations(): Generation[] {
    return this.#members.map((member) => member.generation);
  }

  /** Whether a running request is about to compute much of this one's prompt. */
  willCache({ tokens }: Generation): boolean {
    const readers = this.#members.filter(isReading);
    if (readers.length === 0) return false;
    const enough = this.#pool.longestPrefix(tokens).length + WORTH_WAITING;
    return readers.some(({ generation, slot, readUntil }) => {
      const common = commonLength(generation.tokens, tokens, Math.min(readUntil, tokens.length - 1));
      return common >= enough && common > slot.length;
    });
  }

  /** Returns false if the KV budget has no room for it yet. */
  admit(generation: Generation): boolean {
    const { tokens, promptLength, maxLength } = generation;
    const slot = this.#pool.acquire(tokens, promptLength, Math.min(tokens.length + HEADROOM, maxLength));
    if (!slot) return false;
    generation.cachedTokens ??= Math.min(slot.length, promptLength);
    const forgets = this.#forward.snapshotBytes(maxLength) > 0;
    const marks = forgets ? [generation.sharedPrefix, promptLength - 1].filter((mark) => mark > 0) : [];
    const length = isolated(generation, () => this.#prefixes?.wanted(generation, slot));
    const prefix = length ? { length, sought: false } : undefined;
    if (length && !forgets) marks.push(length);
    this.#members.push({ generation, slot, readUntil: tokens.length - 1, marks, prefix });
    return true;
  }

  /**
   * Makes room for every reply's next token, and returns the requests that had to give way. The youngest go first,
   * and any one request fits the budget alone, so the oldest always gets on.
   */
  preempt(): Generation[] {
    const preempted: Generation[] = [];
    while (!this.#members.every(({ slot, generation }) => this.#pool.grow(slot, generation.tokens.length))) {
      const youngest = this.#members.pop();
      if (!youngest) break;
      this.#pool.retire(youngest.slot);
      preempted.unshift(youngest.generation);
    }
    return preempted;
  }

  /** Runs one pass, and lets go of the requests that ended. It rejects only if the pass itself fails. */
  async step(): Promise<void> {
    for (const member of this.#members) if (member.prefix) await this.#exchangePrefix(member);
    for (const { slot, marks } of this.#members) if (marks.includes(slot.length)) this.#pool.snapshot(slot, marks);
    const replies = this.#members.filter((member) => !isReading(member)).flatMap((member) => this.#planReply(member));
    const shares = [...replies, ...this.#planPrompts(PROMPT_CHUNK[replies.length > 0 ? 'besideReplies' : 'alone'])];
    if (shares.length > 0) {
      const pass = this.#forward.pass(shares.map((share) => share.entry));
      for (const { member } of replies) isolated(member.generation, (generation) => generation.prepare());
      const logits = await pass;
      shares.forEach(({ member: { generation, slot }, entry, draft }, index) => {
        const rows = logits[index];
        const right = rows && entry.rows > 0 ? isolated(generation, () => generation.advance(rows, draft)) : 0;
        const earliest = this.#forward.earliest(entry.position + entry.tokens.length, entry.revocable);
        slot.earliest = Math.max(slot.earliest, earliest);
        slot.length += entry.tokens.length - draft.length + (right ?? 0);
      });
    }
    for (const { generation, slot } of this.#members) if (generation.done) this.#pool.retire(slot);
    this.#members = this.#members.filter(({ generation }) => !generation.done);
  }

  async #exchangePrefix(member: Member): Promise<void> {
    const { generation, slot, prefix } = member;
    if (!prefix || !this.#prefixes) return;
    if (slot.length === prefix.length) this.#prefixes.keep(slot);
    else if (!prefix.sought && (await this.#prefixes.recall(slot, prefix.length)))
      generation.cachedTokens = slot.length;
    member.prefix = slot.length < prefix.length ? { ...prefix, sought: true } : undefined;
  }

  #planReply(member: Member): Share[] {
    const { generation, slot } = member;
    const cost = this.#cost;
    const guess = (cost && isolated(generation, () => generation.draft(cost, this.#members.length))) ?? [];
    if (generation.done) return [];
    const { length } = generation.tokens;
    const revocable = guess.filter((_, index) => this.#forward.earliest(length + index + 1, index + 1) <= length);
    const draft = this.#pool.grow(slot, length + revocable.length) ? revocable : [];
    const tokens = [...generation.tokens.slice(slot.length), ...draft];
    const entry = { sequence: slot.sequence, position: slot.length, tokens, rows: draft.length + 1 };
    return [{ member, draft, entry: { ...entry, revocable: draft.length } }];
  }

  /** Passes serve the oldest and the shortest prompt by turns, so that neither kind can hold up the other. */
  #planPrompts(chunk: number): Share[] {
    const readers = this.#members.filter((member) => isReading(member) && !member.generation.done);
    if (this.#passes++ % 2 === 1) readers.sort((a, b) => unread(a) - unread(b));
    const shares: Share[] = [];
    let left = chunk;
    for (const member of readers) {
      if (left <= 0) break;
      const { sequence, length: position } = member.slot;
      const stretch = Math.min(member.readUntil, ...member.marks.filter((mark) => mark > position)) - position;
      // A short tail would pay for a whole pass, so it stays with the chunk before it.
      const count = stretch <= left * 1.25 ? stretch : left;
      const tokens = member.generation.tokens.slice(position, position + count);
      const toMark = Math.min(...member.marks.filter((mark) => mark > position)) - position - count;
      const revocable = Math.max(0, SNAPSHOT_SLACK - toMark);
      shares.push({ member, draft: [], entry: { sequence, position, tokens, rows: 0, revocable } });
      left -= count;
    }
    return shares;
  }
}

function unread({ slot, readUntil }: Member): number {
  return readUntil - slot.length;
}

function isReading(member: Member): boolean {
  return unread(member) > 0;
}

/** Runs one request's own work, so that an error in it, such as its grammar's, ends that request alone. */
function isolated<T>(generation: Generation, work: (generation: Generation) => T): T | undefined {
  try {
    return generation.done ? undefined : work(generation);
  } catch (error) {
    generation.fail(error);
    return undefined;
  }
}
