import type { GraphBuilder, Value } from '../../graph/graph-builder.ts';
import type { ElementType } from '../../graph/onnx-schema.ts';
import type { Tensor } from '../../sources/tensor.ts';
import type { MatrixRecipe } from '../recipe.ts';

/** One of the tensors that a matrix is stored as. They lie one after another in the prepared file. */
export interface Part {
  type: Extract<ElementType, 'float32' | 'int8' | 'uint8'>;
  dimensions: number[];
}

/** The activations that some matrices read, `[1, tokens, width]`. */
export interface Input {
  graph: GraphBuilder;
  width: number;
  /** Balanced and rotated, if the packing that asks is {@link Packing.rotated}. */
  value: Value;
  /** Writes nodes that all readers of the input in one packing share. */
  once<T>(write: () => T): T;
}

/** A matrix to be packed. */
export interface Matrix {
  recipe: MatrixRecipe;
  tensor: Tensor;
  /**
   * Runs some nodes on the rows, `[1, some rows, width]`, and joins each of their outputs. The rows have been
   * multiplied by the factor and, for a rotated packing, balanced and rotated.
   */
  map(kernel: Kernel): Promise<Uint8Array[]>;
  /** The same, but yields the outputs of a few rows at a time. */
  each(kernel: Kernel): AsyncIterable<Uint8Array[]>;
  /** Turns a row for each output into a row for each input. */
  transpose(bytes: Uint8Array, type: 'float32' | 'int8'): Promise<Uint8Array>;
}

/** Nodes that run while a matrix is prepared. */
export type Kernel = (graph: GraphBuilder, rows: Value) => [Value, ElementType][];

/** One way to store a matrix and to multiply by it. */
export interface Packing {
  /** What a weight takes in memory once the runtime has loaded it. */
  bits: number;
  /** Whether it reads its input balanced and rotated. */
  rotated: boolean;
  parts(outputs: number, inputs: number): Part[];
  /** The content of each part. A `rough` one is needed only to calibrate, so it may trade accuracy for time. */
  pack(matrix: Matrix, rough: boolean): Promise<ArrayBufferView[]>;
  multiply(input: Input, parts: Value[], outputs: number): Value;
}

export function bytesOfPart({ type, dimensions }: Part): number {
  return dimensions.reduce((bytes, side) => bytes * side, type === 'float32' ? Float32Array.BYTES_PER_ELEMENT : 1);
}
