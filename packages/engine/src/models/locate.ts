import { type ModelFiles, TenonError } from '@tenon/core';
import { fetchExport, onnxFilesOf } from '../sources/onnx/export-files.ts';
import { MANIFEST_FILE, type PreparedSource, readManifest, WEIGHTS_FILE } from '../weights/manifest.ts';
import type { ModelSource } from '../worker/protocol.ts';
import { cacheEntry, type PrepareOptions } from './cache-entry.ts';

/** The files that a worker opens. */
export interface LocatedModel {
  source: ModelSource;
  /** Present if the files are made from a checkpoint, and so may be missing. Makes them unless they are sound. */
  prepare?(): Promise<void>;
}

/** Decides how a model is run: as the prepared folder that it is, from its checkpoint, or else from its ONNX export. */
export async function locateModel(files: ModelFiles, options: PrepareOptions): Promise<LocatedModel> {
  const listed = await files.list();
  if (options.onnxFile === undefined) {
    if (listed.some(({ name }) => name === MANIFEST_FILE)) return { source: await shipped(files, options) };
    try {
      return await cacheEntry(files, options);
    } catch (error) {
      const cannotBuild = TenonError.isInstance(error) && error.code === 'unsupported_model';
      if (!cannotBuild || onnxFilesOf(listed).length === 0) throw error;
    }
  }
  return { source: await fetchExport(files, options.onnxFile) };
}

async function shipped(files: ModelFiles, { weights: asked }: PrepareOptions): Promise<PreparedSource> {
  const manifest = await files.path(MANIFEST_FILE);
  const { weights } = await readManifest(manifest);
  if (asked !== undefined && asked !== weights) {
    throw new TenonError('invalid_config', `${files.id} was prepared with ${weights} weights, not ${asked}.`, {
      remedy: `Leave the format out, or prepare the folder again with \`tenon pull --weights ${asked}\`.`,
    });
  }
  return { kind: 'prepared', manifest, weights: await files.path(WEIGHTS_FILE) };
}
