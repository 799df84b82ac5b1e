import type { Tensor } from 'onnxruntime-node';
import type { PassEntry } from '../forward.ts';
import type { State, StateSpec } from '../state/state.ts';
import type { GraphBuilder, Value } from './graph-builder.ts';
import type { ElementType } from './onnx-schema.ts';

/** One sequence's share of a run of the graph. */
export interface Seat extends PassEntry {
  /** In the order of {@link Ports.states}, as they stand before the share's first token. */
  states: readonly State[];
}

/** The sequences that go through the weights together. Their tokens stand one after another. */
export type Run = readonly Seat[];

/** Which of a run's tokens a value has rows for: all, or those whose logits are wanted. */
export type Rows = 'all' | 'wanted';

/** A tensor outside the graph. Float16 numbers are held as their bits. */
export interface TensorData {
  data: Float32Array | Uint16Array | Int32Array | BigInt64Array | Uint8Array;
  dimensions: readonly number[];
}

/** A tensor that stays on a device, where a run changes it in place. */
export interface Resident {
  /** Gives the tensor, which nothing else then shares. */
  claim(): Promise<Tensor>;
  /** The output that is written into it. */
  output: Value;
}

/** An input's value for a run. It may be left out of a run in which no node reads it. */
export type Feed = (run: Run) => TensorData | Resident | undefined;

/**
 * What passes in and out of a graph. Whoever writes nodes says in the same place how their inputs are made and what
 * becomes of their outputs, so the decoder that runs the graph knows no block.
 */
export class Ports {
  readonly inputs = new Map<string, { type: ElementType; feed: Feed }>();
  readonly outputs = new Map<string, (bytes: Uint8Array, run: Run) => void>();
  /** What each sequence carries from run to run. */
  readonly states: StateSpec[] = [];
  readonly graph: GraphBuilder;

  constructor(graph: GraphBuilder) {
    this.graph = graph;
  }

  /** The first feed under a name serves all who use it, so a name holds whatever its value depends on. */
  input(name: string, type: ElementType, feed: Feed): Value {
    if (!this.inputs.has(name)) this.inputs.set(name, { type, feed });
    return this.graph.input(name, type);
  }

  flag(name: string, holds: (run: Run) => boolean): Value {
    return this.input(name, 'bool', (run) => ({ data: Uint8Array.of(Number(holds(run))), dimensions: [1] }));
  }

  integers(name: string, type: 'int32' | 'int64', list: (run: Run) => number[] | undefined): Value {
    return this.input(name, type, (run) => {
      const values = list(run);
      if (!values) return undefined;
      const data = type === 'int32' ? Int32Array.from(values) : BigInt64Array.from(values, BigInt);
      return { data, dimensions: [data.length] };
    });
  }

  output(value: Value, type: ElementType, take: (bytes: Uint8Array, run: Run) => void): void {
    this.graph.expose(value, type);
    this.outputs.set(value, take);
  }

  /** Adds a state to every sequence, and returns its index. */
  state(spec: StateSpec): number {
    return this.states.push(spec) - 1;
  }
}

/** How many rows a seat has. They are its last tokens. */
export function countOf(seat: PassEntry, rows: Rows): number {
  return rows === 'all' ? seat.tokens.length : seat.rows;
}

/** The position of each row in its own sequence. */
export function positionsOf(run: Run, rows: Rows): number[] {
  return run.flatMap((seat) => {
    const length = countOf(seat, rows);
    return Array.from({ length }, (_, row) => seat.position + seat.tokens.length - length + row);
  });
}
