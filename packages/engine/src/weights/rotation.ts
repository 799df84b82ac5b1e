/**
 * A few huge activations or weights would take the whole of a small range, so each block of input features is mixed by
 * a Hadamard matrix: the activations in the graph, and the weights once. The matrix is orthogonal, so the product is
 * unchanged.
 */
import type { GraphBuilder, Value } from '../graph/graph-builder.ts';

const LARGEST_BLOCK = 64;

/** Mixes the rows of a value of this width, and gives them as `[1, rows, width]`. */
export function rotate(graph: GraphBuilder, value: Value, width: number): Value {
  const block = Math.min(width & -width, LARGEST_BLOCK);
  const mixer = graph.constant('float32', [block, block], hadamard(block));
  return graph.reshape(graph.node('MatMul', [graph.reshape(value, -1, block), mixer]), 1, -1, width);
}

const MATRICES = new Map<number, Float32Array>();

/** Sylvester's matrix, normalised. An entry is negative where its row and column share an odd number of bits. */
function hadamard(block: number): Float32Array {
  const sign = (bits: number): number => (bits ? -sign(bits & (bits - 1)) : 1);
  const entry = (_: unknown, index: number) => sign(Math.floor(index / block) & (index % block)) / Math.sqrt(block);
  const matrix = MATRICES.get(block) ?? Float32Array.from({ length: block * block }, entry);
  MATRICES.set(block, matrix);
  return matrix;
}
