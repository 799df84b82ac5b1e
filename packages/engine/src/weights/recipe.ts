import type { TensorType } from '../sources/encodings.ts';

/** How matrices are stored and multiplied. */
export type WeightFormat = 'int8' | 'float32';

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

/** Some rows of a matrix, times `factor`, stored transposed. In int8, a float32 scale for each output comes first. */
export interface MatrixRecipe {
  kind: 'matrix';
  tensor: string;
  shape: readonly [outputs: number, inputs: number];
  first: number;
  count: number;
  factor: number;
}

/**
 * For int8, a float32 gain for each feature of an input. The graph multiplies the input by it, and the matrices that
 * read the input are stored divided by it, so it is prepared before them.
 */
export interface BalanceRecipe {
  kind: 'balance';
  /** The first reader's, which names it. */
  tensor: string;
  shape: MatrixRecipe['shape'];
  readers: MatrixRecipe[];
}

/** How one weight is made from a checkpoint's tensor. The graph builder asks for each that it needs. */
export type Recipe = TableRecipe | VectorRecipe | MatrixRecipe | BalanceRecipe;

/** Where a weight lies in the prepared file, and the type of the tensor that it was made from. */
export interface Place {
  offset: number;
  type: TensorType;
}

/** Names a weight in the manifest. */
export function keyOf(recipe: Recipe): string {
  if (recipe.kind === 'balance') return `${recipe.tensor}:balance`;
  return recipe.kind === 'matrix' ? `${recipe.tensor}:${recipe.first}+${recipe.count}` : recipe.tensor;
}
