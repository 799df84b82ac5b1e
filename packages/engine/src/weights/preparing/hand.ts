import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { requireTensor, type StoredTensor } from '../../sources/tensor.ts';
import { PACKINGS, type PackingName } from '../formats/table.ts';
import type { MatrixRecipe, Recipe } from '../recipe.ts';
import { calibrate, type Draft } from './calibrate.ts';
import { Kernels } from './kernels.ts';
import { matrixOf, requireFinite, squaresOf } from './matrix.ts';
import { writing } from './writing.ts';

const COPY_BYTES = 2 ** 22;

/** One weight, and where it goes. */
export interface Task {
  recipe: Recipe;
  stored: StoredTensor;
  path: string;
  offset: number;
  /** For a matrix. */
  packing?: PackingName | undefined;
  /** For a balance, and for the matrices that read it. */
  gains?: Float32Array | undefined;
  rough?: boolean;
}

/** The work of preparing, in pieces that any thread can do. */
export interface Hand {
  /** For each input feature of a matrix, the sum of the squares of its weights. */
  survey(recipe: MatrixRecipe, stored: StoredTensor): Promise<Float32Array>;
  store(task: Task): Promise<void>;
  calibrate(draft: Draft, threads: number): Promise<Map<string, Float32Array>>;
}

export function createHand(): Hand & { close(): Promise<void> } {
  const kernels = new Kernels();
  return {
    survey: async (recipe, stored) => squaresOf(tensorOf(recipe, stored), recipe),
    async store(task) {
      const folder = dirname(task.path);
      const file = await writing(folder, open(task.path, 'r+'));
      try {
        let { offset } = task;
        for await (const piece of piecesOf(kernels, task)) {
          const bytes = new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
          for (let done = 0; done < bytes.length; ) {
            done += (await writing(folder, file.write(bytes, done, undefined, offset + done))).bytesWritten;
          }
          offset += bytes.length;
        }
      } finally {
        await writing(folder, file.close());
      }
    },
    calibrate,
    close: () => kernels.release(),
  };
}

function tensorOf(recipe: Recipe, stored: StoredTensor) {
  return requireTensor(new Map([[recipe.tensor, stored]]), recipe.tensor, recipe.shape);
}

async function* piecesOf(kernels: Kernels, task: Task): AsyncGenerator<ArrayBufferView> {
  const { recipe } = task;
  const tensor = tensorOf(recipe, task.stored);
  const gains = () => task.gains ?? new Float32Array(recipe.shape[1] ?? 0).fill(1);
  if (recipe.kind === 'table') {
    const [rows, most] = [recipe.shape[0], Math.ceil(COPY_BYTES / tensor.rowBytes)];
    for (let done = 0; done < rows; done += most) yield tensor.readStored(done, Math.min(most, rows - done));
  } else if (recipe.kind === 'vector') {
    yield requireFinite(
      tensor,
      tensor.read(0, 1).map((value) => (value + recipe.shift) * recipe.factor),
    );
  } else if (recipe.kind === 'balance') {
    yield gains();
  } else {
    const packing = PACKINGS[task.packing as PackingName];
    const matrix = matrixOf(kernels, tensor, recipe, packing.rotated ? gains() : undefined);
    yield* await packing.pack(matrix, task.rough ?? false);
  }
}
