import type { TensorType } from '../sources/encodings.ts';

/** An embedding table, kept as the checkpoint has it and read a row at a time. */
export interface TableRecipe {
  kind: 'table';
  tensor: string;
  shape: readonly [rows: number, width: number];
}

/** Stored as float32, after `(value + shift) × factor`. */
export interface VectorRecipe {
  kind: 'vector';
  tensor: string;
  shape: readonly [length: number];
  shift: number;
  factor: number;
}

/** Some rows of a matrix, times `factor`, stored in one of the packings. */
export interface MatrixRecipe {
  kind: 'matrix';
  tensor: string;
  shape: readonly [outputs: number, inputs: number];
  first: number;
  count: number;
  factor: number;
}

/**
 * A float32 gain for each feature of an input. The graph multiplies the input by it, and the matrices that read the
 * input in a rotated packing are stored divided by it.
 */
export interface BalanceRecipe {
  kind: 'balance';
  /** The first reader's, which names it. */
  tensor: string;
  shape: MatrixRecipe['shape'];
  readers: MatrixRecipe[];
  /** The input is that of the product which gives the logits. */
  head: boolean;
}

/** How one weight is made from a checkpoint's tensor. The graph builder asks for each that it needs. */
export type Recipe = TableRecipe | VectorRecipe | MatrixRecipe | BalanceRecipe;

/** Where a weight lies in the prepared file. */
export interface Place {
  offset: number;
  /** The type of the tensor that it was made from. */
  type: TensorType;
  /** How a matrix is stored. */
  packing?: string | undefined;
}

/** Names a weight in the manifest. */
export function keyOf(recipe: Recipe): string {
  if (recipe.kind === 'balance') return `${recipe.tensor}:balance`;
  return recipe.kind === 'matrix' ? `${recipe.tensor}:${recipe.first}+${recipe.count}` : recipe.tensor;
}

/** How many weights a matrix has. */
export function sizeOf({ count, shape }: MatrixRecipe): number {
  return count * shape[1];
}
