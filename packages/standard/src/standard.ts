import { type CheckpointOptions, checkpoint } from '@tenon/checkpoint';
import { constraints } from '@tenon/constraints';
import type { Plugin } from '@tenon/core';
import { type OnnxEngineOptions, onnxEngine } from '@tenon/engine';
import { standardParsers } from './parsers.ts';

/** A small, openly licensed model that is trained to call tools. */
export const DEFAULT_MODEL = 'ibm-granite/granite-4.0-350m';

/** The options of the checkpoint and of the embedded engine. A `cacheDir` holds both downloads and prepared weights. */
export interface StandardOptions extends CheckpointOptions, OnnxEngineOptions {}

/**
 * The usual plugins for a hub id or a folder: its checkpoint, the embedded engine, constraints and every parser.
 * Another plugin beside them, such as `remoteEngine()`, replaces the one whose service it provides.
 *
 * Downloading and preparing the model are reported to the runtime's `onProgress`.
 */
export function standard(model = DEFAULT_MODEL, options: StandardOptions = {}): Plugin[] {
  const { revision, chatTemplate, ...engineOptions } = options;
  const files = checkpoint(model, { revision, chatTemplate, cacheDir: options.cacheDir });
  const replaceable = [files, onnxEngine(engineOptions), constraints()];
  return [...replaceable.map((plugin) => ({ ...plugin, fallback: true })), ...standardParsers()];
}
