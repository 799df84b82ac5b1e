/** One sequence's share of a pass. */
export interface PassEntry {
  /** Names the sequence. One that is not known yet starts empty. */
  sequence: number;
  /** The position of the first token. What the sequence holds from there on is dropped first, which is the rollback. */
  position: number;
  tokens: readonly number[];
  /** For how many of the last tokens logits are wanted. It may be 0. */
  rows: number;
}

/**
 * A model's forward pass and its KV cache, wherever they run. Calls take effect in the order that they are made.
 * Once the worker has died every pass rejects with `engine_failed`, and the caller opens a new one.
 */
export interface Forward {
  /** The width of a row of logits. */
  readonly vocabularySize: number;
  readonly contextLength: number;
  /** The bytes of KV cache that a sequence holds at this length. */
  cacheBytes(length: number): number;
  /** Runs all entries through the weights together. Each gets its wanted rows, one after another, to keep or change. */
  pass(entries: readonly PassEntry[]): Promise<Float32Array[]>;
  /** Makes `to` a copy of the first `length` tokens of `from`. */
  fork(from: number, to: number, length: number): void;
  release(sequence: number): void;
  /** Ends the worker, after any pass under way. */
  close(): Promise<void>;
}
