import { type ModelFile, type ModelFiles, TenonError } from '@tenon/core';
import { findGguf } from './gguf/find-gguf.ts';
import { findSafetensors } from './safetensors.ts';
import type { TensorFiles } from './tensor.ts';

/** A model's configuration and weights, whatever kind of file holds them. The weights have not been fetched. */
export interface Checkpoint {
  /** The fields of a `config.json` for transformers. */
  config: Record<string, unknown>;
  shards: ModelFile[];
  /** Each tensor's type, where that is known before the download. */
  types?: ReadonlyMap<string, string>;
  /** Downloads the shards, if they are not on disk, and lists their tensors. */
  fetch(): Promise<TensorFiles>;
}

/** Each gives `undefined` for a model that has no files of its kind. */
const SOURCES = [findGguf, findSafetensors];

/** Finds a model's weights without downloading them. */
export async function findCheckpoint(files: ModelFiles): Promise<Checkpoint> {
  for (const find of SOURCES) {
    const checkpoint = await find(files);
    if (checkpoint) return checkpoint;
  }
  const gguf = (await files.list()).find(({ name }) => name.endsWith('.gguf'))?.name;
  const missing = (await files.json('config.json')) ? 'model.safetensors' : 'config.json';
  throw new TenonError('unsupported_model', `${files.id} has no ${missing}.`, {
    remedy: gguf
      ? `To run its GGUF file, name the model ${files.id}:${gguf}.`
      : 'The embedded engine runs safetensors checkpoints, GGUF files and ONNX exports.',
  });
}
