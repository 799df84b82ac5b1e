import { type ModelFile, type ModelFiles, TenonError } from '@tenon/core';
import { findSafetensors } from './safetensors.ts';
import type { TensorFiles } from './tensor.ts';

/** A model's configuration and weights, whatever kind of file holds them. The weights have not been fetched. */
export interface Checkpoint {
  /** The fields of a `config.json` for transformers. */
  config: Record<string, unknown>;
  shards: ModelFile[];
  /** Downloads the shards, if they are not on disk, and lists their tensors. */
  fetch(): Promise<TensorFiles>;
}

/** Each gives `undefined` for a model that has no files of its kind. */
const SOURCES = [findSafetensors];

/** Finds a model's weights without downloading them. */
export async function findCheckpoint(files: ModelFiles): Promise<Checkpoint> {
  for (const find of SOURCES) {
    const checkpoint = await find(files);
    if (checkpoint) return checkpoint;
  }
  const missing = (await files.json('config.json')) ? 'model.safetensors' : 'config.json';
  throw new TenonError('unsupported_model', `${files.id} has no ${missing}.`, {
    remedy: 'The embedded engine runs safetensors checkpoints, GGUF files and ONNX exports.',
  });
}
