import { damaged } from '../sources/files.ts';
import type { Tensor } from '../sources/tensor.ts';
import type { BalanceRecipe, MatrixRecipe, Recipe, VectorRecipe, WeightFormat } from './recipe.ts';
import { ACTIVATION_RANGE, addSquares, gainsOf, quantize } from './rotated-int8.ts';

const COPY_ROWS = 4096;
/** Rows that are transposed together, so that reads and writes both stay in the processor's cache. */
const TILE = 16;

/** How many of the tensor's bytes a recipe converts. */
export function sourceBytes(recipe: Recipe, tensor: Tensor): number {
  if (recipe.kind === 'balance') return 0;
  return (recipe.kind === 'matrix' ? recipe.count : recipe.kind === 'table' ? recipe.shape[0] : 1) * tensor.rowBytes;
}

/** Turns a checkpoint's tensors into their stored form. */
export class Converter {
  readonly #tensorOf: (recipe: Recipe) => Tensor;
  readonly #format: WeightFormat;
  readonly #gains = new Map<MatrixRecipe, Float32Array>();

  constructor(tensorOf: (recipe: Recipe) => Tensor, format: WeightFormat) {
    this.#format = format;
    this.#tensorOf = tensorOf;
  }

  /** Yields the stored form of one weight. */
  async *convert(recipe: Recipe): AsyncGenerator<NodeJS.ArrayBufferView> {
    if (recipe.kind === 'table') {
      const [rows] = recipe.shape;
      for (let done = 0; done < rows; done += COPY_ROWS) {
        yield this.#tensorOf(recipe).readStored(done, Math.min(COPY_ROWS, rows - done));
      }
    } else if (recipe.kind === 'vector') {
      yield await this.#read(recipe);
    } else if (recipe.kind === 'balance') {
      yield await this.#balance(recipe);
    } else {
      yield* this.#matrix(recipe, await this.#read(recipe));
    }
  }

  async #balance({ shape, readers }: BalanceRecipe): Promise<Float32Array> {
    const sums = new Float64Array(shape[1]);
    for (const reader of readers) addSquares(sums, await this.#read(reader));
    const gains = gainsOf(sums);
    for (const reader of readers) this.#gains.set(reader, gains);
    return gains;
  }

  #matrix(recipe: MatrixRecipe, floats: Float32Array): NodeJS.ArrayBufferView[] {
    if (this.#format === 'float32') return [transpose(floats, new Float32Array(floats.length), recipe.count)];
    const gains = this.#gains.get(recipe) ?? new Float32Array(recipe.shape[1]).fill(1);
    const { values, scales } = quantize(floats, gains);
    // The graph scales by a row's peak, so the rest of an activation's step is folded in here.
    const steps = scales.map((scale) => scale / ACTIVATION_RANGE);
    return [steps, transpose(values, new Int8Array(values.length), recipe.count)];
  }

  async #read(recipe: MatrixRecipe | VectorRecipe): Promise<Float32Array> {
    const tensor = this.#tensorOf(recipe);
    const floats = recipe.kind === 'matrix' ? tensor.read(recipe.first, recipe.count) : tensor.read(0, 1);
    if (!adjust(floats, recipe.kind === 'vector' ? recipe.shift : 0, recipe.factor)) {
      throw damaged(tensor.path, `${recipe.tensor} holds a number that is not finite`);
    }
    return floats;
  }
}

/** Shifts and scales in place, and says whether every result is finite. */
function adjust(values: Float32Array, shift: number, factor: number): boolean {
  let sum = 0;
  for (let index = 0; index < values.length; index++) {
    const value = ((values[index] ?? 0) + shift) * factor;
    values[index] = value;
    sum += value;
  }
  return Number.isFinite(sum);
}

function transpose<T extends Float32Array | Int8Array>(source: T, target: T, rows: number): T {
  const columns = source.length / rows;
  for (let top = 0; top < rows; top += TILE) {
    const bottom = Math.min(top + TILE, rows);
    for (let column = 0; column < columns; column++) {
      for (let row = top; row < bottom; row++) target[column * rows + row] = source[row * columns + column] ?? 0;
    }
  }
  return target;
}
