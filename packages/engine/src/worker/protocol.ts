import type { ErrorCode } from '@tenon/core';
import type { DecoderFacts, Placement } from '../decoders/decoder.ts';
import type { ExportSource } from '../decoders/exported-decoder.ts';
import type { PassEntry } from '../forward.ts';
import type { PreparedSource } from '../weights/manifest.ts';
import type { Hand } from '../weights/preparing/hand.ts';

export type ModelSource = PreparedSource | ExportSource;

/** What a worker can be asked. It answers each call in turn. */
export interface Calls extends Hand {
  open(source: ModelSource, threads: number, placement: Placement): Promise<DecoderFacts>;
  findAdapter(): Promise<void>;
  tryAdapter(threads: number): Promise<number>;
  pass(entries: readonly PassEntry[]): Promise<Float32Array[]>;
  fork(from: number, to: number, length: number, snapshot?: number): Promise<void>;
  snapshot(sequence: number, snapshot: number): Promise<void>;
  save(sequence: number): Promise<Uint8Array[]>;
  restore(sequence: number, length: number, parts: Uint8Array[]): Promise<void>;
  release(id: number): Promise<void>;
  close(): Promise<void>;
}

export interface Call<Name extends keyof Calls = keyof Calls> {
  name: Name;
  parameters: Parameters<Calls[Name]>;
}

export type Answer =
  { type: 'result'; value: unknown } | { type: 'error'; code: ErrorCode; message: string; remedy: string | undefined };
