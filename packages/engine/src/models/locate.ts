import type { ModelFiles } from '@tenon/core';
import { MANIFEST_FILE, WEIGHTS_FILE } from '../weights/manifest.ts';
import type { ModelSource } from '../worker/protocol.ts';
import { cacheEntry, type PrepareOptions } from './cache-entry.ts';

/** The files that a worker opens. */
export interface LocatedModel {
  source: ModelSource;
  /** Present if the files are made from a checkpoint, and so may be missing. Makes them unless they are sound. */
  prepare?(): Promise<void>;
}

/** Decides how a model is run: as the prepared folder that it is, or from its checkpoint. */
export async function locateModel(files: ModelFiles, options: PrepareOptions): Promise<LocatedModel> {
  const listed = await files.list();
  if (listed.some(({ name }) => name === MANIFEST_FILE)) {
    return {
      source: { kind: 'prepared', manifest: await files.path(MANIFEST_FILE), weights: await files.path(WEIGHTS_FILE) },
    };
  }
  return cacheEntry(files, options);
}
