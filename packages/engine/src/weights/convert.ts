import { FLOAT_BYTES, toFloat32 } from './floats.ts';
import type { Recipe, WeightFormat } from './recipe.ts';
import { quantize } from './rotated-int8.ts';
import { damaged, type FloatTensor, readBytes } from './safetensors.ts';

const COPY_BYTES = 16 * 2 ** 20;
/** Rows that are transposed together, so that reads and writes both stay in the processor's cache. */
const TILE = 16;

/** How many of the tensor's bytes a recipe reads. */
export function sourceBytes(recipe: Recipe, tensor: FloatTensor): number {
  return recipe.kind === 'matrix' ? recipe.count * recipe.shape[1] * FLOAT_BYTES[tensor.type] : tensor.length;
}

/** Yields the stored form of one weight. */
export async function* convert(
  recipe: Recipe,
  tensor: FloatTensor,
  format: WeightFormat,
): AsyncGenerator<NodeJS.ArrayBufferView> {
  if (recipe.kind === 'table') {
    for (let done = 0; done < tensor.length; done += COPY_BYTES) {
      yield Buffer.from(await readBytes(tensor.path, tensor.offset + done, Math.min(COPY_BYTES, tensor.length - done)));
    }
    return;
  }

  const skipped = recipe.kind === 'matrix' ? recipe.first * recipe.shape[1] * FLOAT_BYTES[tensor.type] : 0;
  const bytes = await readBytes(tensor.path, tensor.offset + skipped, sourceBytes(recipe, tensor));
  const floats = toFloat32(tensor.type, bytes);
  if (!adjust(floats, recipe.kind === 'vector' ? recipe.shift : 0, recipe.factor)) {
    throw damaged(tensor.path, `${recipe.tensor} holds a number that is not finite`);
  }

  if (recipe.kind === 'vector') {
    yield floats;
  } else if (format === 'float32') {
    yield transpose(floats, new Float32Array(floats.length), recipe.count);
  } else {
    const { values, scales } = quantize(floats, recipe.shape[1]);
    yield scales;
    yield transpose(values, new Int8Array(values.length), recipe.count);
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
