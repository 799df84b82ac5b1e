import { damaged } from './files.ts';
import { bytesIn, floatsOf, picked, type Rows, transposed } from './rows.ts';
import type { StoredTensor, TensorFiles } from './tensor.ts';

const STACK = /^(.*\.experts)\.(gate_up|gate|up|down)_proj\.(weight|bias)$/;
/** Several times as many tensors as any model has. */
const MAX_TENSORS = 2 ** 19;

/** One expert's part of a tensor that holds a matrix or a bias for each of a layer's experts. */
export interface ExpertPart {
  index: number;
  /** Gate and up are in one tensor, of which this is the first or the second. */
  half?: number | undefined;
  /** As in gpt-oss, gate and up alternate, and matrices that are not MXFP4 are transposed. */
  alternates: boolean;
}

/** Lists each expert's tensors under names of their own, as older checkpoints have them. */
export function withExpertsApart(tensors: TensorFiles): TensorFiles {
  const all = new Map(tensors);
  for (const [name, stack] of tensors) {
    const [, module, matrix = '', suffix] = STACK.exec(name) ?? [];
    if (!module) continue;
    const [count = 0] = stack.shape;
    if (all.size + 2 * count > MAX_TENSORS) throw damaged(stack.path, `it holds more than ${MAX_TENSORS} tensors`);
    // No other family has these biases.
    const alternates = tensors.has(`${module}.gate_up_proj.bias`);
    const roles = matrix.split('_');
    for (let index = 0; index < count; index++) {
      for (const [half, role] of roles.entries()) {
        const expert = { index, half: roles.length > 1 ? half : undefined, alternates };
        all.set(`${module}.${index}.${role}_proj.${suffix}`, { ...stack, expert } satisfies StoredTensor);
      }
    }
  }
  return all;
}

export function expertRows(stack: Rows, { index, half, alternates }: ExpertPart): Rows {
  const [, height = 0] = stack.shape;
  if (stack.shape.length === 2) {
    const bias = picked(stack, [height], () => index);
    const read = () => bytesIn(floatsOf(bias).filter((_, place) => place % 2 === half));
    return half === undefined ? bias : { path: bias.path, type: 'F32', shape: [height / 2], read };
  }
  const stored = picked(stack, stack.shape.slice(1), (row) => index * height + row);
  const matrix = alternates && stack.type !== 'MXFP4' ? transposed(stored) : stored;
  if (half === undefined) return matrix;
  const [outputs = 0, ...rest] = matrix.shape;
  return picked(matrix, [outputs / 2, ...rest], (row) => (alternates ? 2 * row + half : (half * outputs) / 2 + row));
}
