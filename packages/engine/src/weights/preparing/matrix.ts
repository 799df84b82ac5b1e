import { decode } from '../../sources/encodings.ts';
import { damaged } from '../../sources/files.ts';
import { decodeFloat32 } from '../../sources/floats.ts';
import type { Tensor } from '../../sources/tensor.ts';
import type { Kernel, Matrix } from '../formats/packing.ts';
import type { MatrixRecipe } from '../recipe.ts';
import { rotate } from '../rotation.ts';
import type { Kernels, Operand } from './kernels.ts';

/** So many weights go through a kernel at once, so that they stay in the processor's cache. */
const CHUNK = 2 ** 16;
/** The size of a feature's weights is judged from about so many rows, spread over the matrix. */
const SURVEYED_ROWS = 512;

/** The rows of a recipe, as a packing reads them. With `gains`, they are divided by those and rotated. */
export function matrixOf(kernels: Kernels, tensor: Tensor, recipe: MatrixRecipe, gains?: Float32Array): Matrix {
  const { count, shape, factor } = recipe;
  const width = shape[1];
  const multipliers = Float32Array.from({ length: width }, (_, feature) => factor / (gains?.[feature] ?? 1));

  async function* each(kernel: Kernel) {
    const run = await kernels.load(['float32', 'float32'], (graph, ...both) => {
      const scaled = graph.node('Mul', both);
      const sum = graph.node('ReduceSum', [scaled, graph.integers(2)]);
      return [[sum, 'float32'], ...kernel(graph, gains ? rotate(graph, scaled, width) : scaled)];
    });
    for (const rows of chunksOf(tensor, recipe)) {
      const [sums, ...outputs] = await run(rows, { data: multipliers, dimensions: [width] });
      requireFinite(tensor, decodeFloat32(sums as Uint8Array));
      yield outputs;
    }
  }

  return {
    recipe,
    tensor,
    each,
    async map(kernel) {
      const chunks: Uint8Array[][] = [];
      for await (const outputs of each(kernel)) chunks.push(outputs);
      return (chunks[0] ?? []).map((_, index) => Buffer.concat(chunks.map((outputs) => outputs[index] as Uint8Array)));
    },
    async transpose(bytes, type) {
      const run = await kernels.load([type], (graph, rows) => [[graph.node('Transpose', [rows]), type]]);
      const data = type === 'int8' ? new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length) : decodeFloat32(bytes);
      return (await run({ data, dimensions: [count, width] }))[0] as Uint8Array;
    },
  };
}

/** For each input feature, an estimate of the sum of the squares of its weights. */
export function squaresOf(tensor: Tensor, recipe: MatrixRecipe): Float32Array {
  const width = recipe.shape[1];
  const sums = new Float32Array(width);
  let seen = 0;
  for (const { data } of chunksOf(tensor, recipe, Math.ceil(recipe.count / SURVEYED_ROWS))) {
    for (let start = 0; start < data.length; start += width, seen++) {
      for (let feature = 0; feature < width; feature++) {
        const weight = data[start + feature] as number;
        sums[feature] = (sums[feature] as number) + weight * weight;
      }
    }
  }
  return requireFinite(tensor, sums).map((sum) => (sum * recipe.count) / seen);
}

export function requireFinite({ path, name }: Tensor, values: Float32Array): Float32Array {
  if (values.every(Number.isFinite)) return values;
  throw damaged(path, `${name} holds a number that is not finite`);
}

/** Each chunk is written over by the next, since fresh memory costs more than the arithmetic. */
function* chunksOf(tensor: Tensor, { first, count, shape: [, width] }: MatrixRecipe, every = 1): Generator<Operand> {
  const most = Math.ceil(CHUNK / width);
  const room = new Float32Array(Math.min(most, count) * width);
  for (let done = 0; done < count; done += most * every) {
    const rows = Math.min(most, count - done);
    const data = decode(tensor.type, tensor.readStored(first + done, rows), room.subarray(0, rows * width));
    yield { data, dimensions: [1, rows, width] };
  }
}
