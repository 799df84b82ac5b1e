import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { TenonError } from '@tenon/core';
import { describeArchitecture } from '../architectures/describe.ts';
import { requireTensor, type TensorFiles } from '../sources/tensor.ts';
import { Converter, sourceBytes } from './convert.ts';
import { LAYOUT_VERSION, MANIFEST_FILE, sealChecksum, WEIGHTS_FILE } from './manifest.ts';
import { recipesOf } from './plan.ts';
import { keyOf, type Place, type Recipe, type WeightFormat } from './recipe.ts';

const ALIGNMENT = 64;

/** A checkpoint to prepare, and the folder to write into. */
export interface Preparation {
  model: string;
  config: Record<string, unknown>;
  tensors: TensorFiles;
  weights: WeightFormat;
  folder: string;
}

/** Writes the weights file and its manifest, holding one tensor in memory at a time. */
export async function prepareWeights(job: Preparation, report: (done: number, total: number) => void): Promise<void> {
  const tensorOf = (recipe: Recipe) => requireTensor(job.tensors, recipe.tensor, recipe.shape);
  const recipes = recipesOf(describeArchitecture(job.config), job.weights);
  const steps = recipes.map((recipe) => ({ recipe, tensor: tensorOf(recipe) }));
  const converter = new Converter(tensorOf, job.weights);
  const total = steps.reduce((sum, { recipe, tensor }) => sum + sourceBytes(recipe, tensor), 0);
  const places: Record<string, Place> = {};
  let done = 0;
  let offset = 0;
  let checksum = 0;

  const file = await writing(job.folder, open(join(job.folder, WEIGHTS_FILE), 'w'));
  const append = async (piece: NodeJS.ArrayBufferView) => {
    const bytes = new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
    if (bytes.length === 0) return;
    checksum = crc32(bytes, checksum);
    offset += bytes.length;
    await writing(job.folder, file.appendFile(bytes));
  };
  try {
    for (const { recipe, tensor } of steps) {
      report(done, total);
      await append(new Uint8Array((ALIGNMENT - (offset % ALIGNMENT)) % ALIGNMENT));
      places[keyOf(recipe)] = { offset, type: tensor.type };
      for await (const piece of converter.convert(recipe)) await append(piece);
      done += sourceBytes(recipe, tensor);
    }
  } finally {
    await writing(job.folder, file.close());
  }

  const manifest = { version: LAYOUT_VERSION, model: job.model, weights: job.weights, config: job.config, places };
  const text = JSON.stringify({ ...manifest, checksum: sealChecksum(manifest, checksum) });
  await writing(job.folder, writeFile(join(job.folder, MANIFEST_FILE), text));
  report(total, total);
}

/** Names the folder and the cause when a write into it fails. */
export async function writing<T>(folder: string, write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (cause) {
    if (!(cause instanceof Error) || TenonError.isInstance(cause)) throw cause;
    const full = 'code' in cause && (cause.code === 'ENOSPC' || cause.code === 'EDQUOT');
    throw new TenonError('write_failed', `Cannot write to ${folder}: ${full ? 'the disk is full' : cause.message}.`, {
      remedy: full ? 'Free some space, or choose another folder.' : 'Choose a folder that can be written to.',
      cause,
    });
  }
}
