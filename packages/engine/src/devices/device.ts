import type { Scope } from '../blocks/block.ts';
import type { RunLimits } from '../decoders/runs.ts';
import type { Value } from '../graph/graph-builder.ts';
import type { ElementType } from '../graph/onnx-schema.ts';
import type { Resident, Rows, TensorData } from '../graph/ports.ts';
import type { Memory, StateSpec } from '../state/state.ts';

/** Of the tokens in a run, as `[1, tokens, heads × head size]`. */
export interface KeysAndValues {
  keys: Value;
  values: Value;
}

export interface QueryShape {
  heads: number;
  scale: number;
  rows: Rows;
  /** For each head, a score that takes part in the softmax and has no value. */
  sinks?: Value | undefined;
}

/** Writes the nodes by which each sequence's queries, `[1, rows, heads × head size]`, attend to its own tokens. */
export type Attend = (queries: Value, shape: QueryShape) => Value;

/** Writes the nodes that fold one sequence's tokens, `[1, tokens, width]`, into its tensors. There may be no tokens. */
export type Fold = (tokens: Value, tensors: Value[]) => { output: Value; tensors: Value[] };

export interface SessionSettings {
  threads: number;
  /** Where the graph's external data lies. */
  folder: string;
  /** What the graph keeps for a sequence. */
  states: readonly StateSpec[];
  /** What the name of a file starts with, into which the runtime writes its profile. */
  profile?: string | undefined;
}

/** A loaded graph. */
export interface Session extends Memory {
  /** Present if a run of more tokens would give wrong results here. */
  mostTokens?: number | undefined;
  /** An input with no tensor is one that no node of this run reads. Resolves to the outputs that leave the device. */
  run(feeds: Iterable<[string, ElementType, TensorData | Resident | undefined]>): Promise<Map<string, Uint8Array>>;
  close(): Promise<void>;
}

/** Where a graph runs and its state lives. It writes the nodes whose best form depends on the operators that it has. */
export interface Device {
  limits: RunLimits;
  /** The operators that a graph must do without. */
  lacks: readonly string[];
  /** Whether a token can give its keys and values with no query of its own, which spares most of the last layer. */
  skipsQueries: boolean;
  /** Adds a run's keys and values to the two states at these indexes, and returns the way to attend to them. */
  remember(scope: Scope, states: readonly number[], fresh: KeysAndValues): Attend;
  /** Folds a run's tokens into the recurrent state at this index, and returns `[1, tokens, outputs]`. */
  recur(scope: Scope, state: number, tokens: Value, outputs: number, fold: Fold): Value;
  open(graph: Uint8Array, settings: SessionSettings): Promise<Session>;
}
