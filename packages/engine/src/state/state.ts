import type { GrowingSpec } from './growing.ts';
import type { RecurrentSpec } from './recurrent.ts';
import type { WindowSpec } from './window.ts';

const TYPE_BYTES = { float32: 4, float16: 2 };

/** How keys and values are stored. */
export type StateType = keyof typeof TYPE_BYTES;

/** What a block keeps for a sequence, as plain data, so that the scheduler's thread can reckon with it. */
export type StateSpec = GrowingSpec | WindowSpec | RecurrentSpec;

/** One kind of state. */
export interface StateKind<Spec> {
  /** The memory that it takes at this length. */
  bytes(spec: Spec, length: number): number;
  /**
   * The earliest position that it can go back to after a pass to this length, in which the last tokens were
   * `revocable`. It can always start again from 0.
   */
  earliest(spec: Spec, length: number, revocable: number): number;
  create(spec: Spec, memory: Memory): State;
}

/** What one block keeps for one sequence. A method that is given a length that it cannot go back to throws. */
export interface State {
  /** Forgets the tokens from this position on. */
  trim(length: number): void;
  /** A copy as it would be after {@link trim}. */
  fork(length: number): State;
  /** The same copy as bytes, which mean the same on every device. */
  save(length: number): Promise<Uint8Array>;
  /** Replaces what it holds with what {@link save} gave. */
  restore(length: number, bytes: Uint8Array): void;
  release(): void;
}

/** What a token's keys, or its values, look like. */
export interface TokenShape {
  heads: number;
  headSize: number;
  type: StateType;
}

export function tokenBytes({ heads, headSize, type }: TokenShape): number {
  return heads * headSize * TYPE_BYTES[type];
}

/** Room for tokens on a device, as `[1, heads, capacity, head size]`. Bytes go in and out as whole tokens, one after another. */
export interface TokenStore {
  /** Keeps the tokens that still fit. A capacity of 0 frees the memory. */
  resize(capacity: number): void;
  /** Drops the first tokens, and moves the others down. */
  shift(count: number): void;
  /** Takes the first tokens of another store. */
  copy(source: this, count: number): void;
  write(first: number, tokens: Uint8Array): void;
  read(first: number, count: number): Promise<Uint8Array>;
}

/** Where state lives. */
export interface Memory {
  tokenStore(shape: TokenShape): TokenStore;
}
