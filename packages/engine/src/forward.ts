/** One sequence's share of a pass. */
export interface PassEntry {
  /** Names the sequence. One that is not known yet starts empty. */
  sequence: number;
  /**
   * The position of the first token. What the sequence holds from there on is dropped first, which is the rollback. It
   * is 0, or no less than {@link StateLayout.earliest}.
   */
  position: number;
  tokens: readonly number[];
  /** For how many of the last tokens logits are wanted. It may be 0. */
  rows: number;
  /** How many of the sequence's last tokens may have to be taken back. Recurrent state allows no others. */
  revocable?: number;
}

/** What a sequence's state takes, and what it allows. */
export interface StateLayout {
  /** The bytes that a sequence holds at this length. */
  cacheBytes(length: number): number;
  /** The bytes of a snapshot at this length. It is 0 for a model that can go back anywhere, and so needs none. */
  snapshotBytes(length: number): number;
  /**
   * The earliest position, other than 0, that a sequence can go back to after a pass to this length. It can never go
   * back further than it could before the pass.
   */
  earliest(length: number, revocable?: number): number;
}

/**
 * A model's forward pass and its state, wherever they run. Calls take effect in the order that they are made.
 * Once the worker has died every pass rejects with `engine_failed`, and the caller opens a new one.
 */
export interface Forward extends StateLayout {
  /** The width of a row of logits. */
  readonly vocabularySize: number;
  readonly contextLength: number;
  readonly device?: string | undefined;
  /** Differs between any two models whose states could differ. Without one, a state cannot be saved. */
  readonly identity?: string | undefined;
  /** Runs all entries through the weights together. Each gets its wanted rows, one after another, to keep or change. */
  pass(entries: readonly PassEntry[]): Promise<Float32Array[]>;
  /**
   * Makes `to`, which may be `from` itself, a copy of the first `length` tokens of `from`. With a snapshot of `from`,
   * the length may be any that it could go back to when the snapshot was taken.
   */
  fork(from: number, to: number, length: number, snapshot?: number): void;
  /** Copies the part of a sequence's state that later tokens would push out, under a number that no sequence has. */
  snapshot(sequence: number, snapshot: number): void;
  /** A sequence's whole state, as bytes that mean the same in any process. */
  save(sequence: number): Promise<Uint8Array[]>;
  /** Replaces a sequence with what {@link save} gave at this length. */
  restore(sequence: number, length: number, parts: Uint8Array[]): Promise<void>;
  /** Frees a sequence or a snapshot. */
  release(id: number): void;
  /** Ends the worker, after any pass under way. */
  close(): Promise<void>;
}
