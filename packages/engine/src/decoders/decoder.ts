import type { PassEntry } from '../forward.ts';

/** What the caller's thread needs to know about a loaded model. */
export interface DecoderFacts {
  vocabularySize: number;
  contextLength: number;
  /** What each token takes in the cache. */
  tokenBytes: number;
}

/** The worker's side of `Forward`. */
export interface Decoder {
  readonly facts: DecoderFacts;
  /** How many tokens a sequence holds. */
  lengthOf(sequence: number): number;
  pass(entries: readonly PassEntry[]): Promise<Float32Array[]>;
  fork(from: number, to: number, length: number): void;
  release(sequence: number): void;
  close(): Promise<void>;
}
