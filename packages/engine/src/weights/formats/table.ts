import type { StateType } from '../../state/state.ts';
import { type MatrixRecipe, sizeOf } from '../recipe.ts';
import { float32 } from './float32.ts';
import { int4 } from './int4.ts';
import { int8 } from './int8.ts';
import type { Packing } from './packing.ts';
import { q4_0 } from './q4-0.ts';

const WIDE_BLOCK = 256;

export const PACKINGS = {
  float32,
  int8,
  int4: int4(128),
  int4_256: int4(WIDE_BLOCK),
  q4_0,
} satisfies Record<string, Packing>;

export type PackingName = keyof typeof PACKINGS;

/** How a model's matrices are stored and multiplied. */
export type WeightFormat = 'int8' | 'int4' | 'float32';

/** What a user's choice of `weights` means. */
interface Format {
  stateType: StateType;
  /** The checkpoint's numbers are kept, so there is nothing to calibrate and no logit to compute again. */
  exact: boolean;
  /** Chooses each matrix's packing, given the type of its tensor where that is known. */
  packings(matrices: readonly MatrixRecipe[], typeOf: (recipe: MatrixRecipe) => string | undefined): PackingName[];
}

/** The mean size of a weight in memory, in bits, up to which `int4` gives matrices eight bits. */
const INT4_BUDGET = 5;

export const FORMATS: Record<WeightFormat, Format> = {
  int8: {
    stateType: 'float16',
    exact: false,
    packings: (all) => all.map(() => 'int8'),
  },
  int4: { stateType: 'float16', exact: false, packings: smallestFinest },
  float32: { stateType: 'float32', exact: true, packings: (all) => all.map(() => 'float32') },
};

/** A small matrix, such as that of the keys, does about as much harm as a large one, and costs less to spare. */
function smallestFinest(...[matrices, typeOf]: Parameters<Format['packings']>): PackingName[] {
  const whole = ({ shape }: MatrixRecipe) => shape[0] * shape[1];
  const bitsOf = (matrix: MatrixRecipe) => PACKINGS[coarsest(matrix)].bits;
  const finest = new Set<MatrixRecipe>();
  let spare = matrices.reduce((sum, matrix) => sum + sizeOf(matrix) * (INT4_BUDGET - bitsOf(matrix)), 0);
  for (const matrix of matrices.toSorted((one, other) => whole(one) - whole(other))) {
    spare -= sizeOf(matrix) * (int8.bits - bitsOf(matrix));
    if (spare >= 0) finest.add(matrix);
  }
  return matrices.map((matrix) =>
    typeOf(matrix) === 'Q4_0' ? 'q4_0' : finest.has(matrix) ? 'int8' : coarsest(matrix),
  );
}

/** Wide blocks leave more of the budget for eight bits, unless a row would need padding to fill them. */
function coarsest({ shape }: MatrixRecipe): PackingName {
  return shape[1] % WIDE_BLOCK === 0 ? 'int4_256' : 'int4';
}

export function isWeightFormat(name: unknown): name is WeightFormat {
  return typeof name === 'string' && Object.hasOwn(FORMATS, name);
}

export function isPackingName(name: unknown): name is PackingName {
  return typeof name === 'string' && Object.hasOwn(PACKINGS, name);
}
