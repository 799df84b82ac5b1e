import { type CheckpointOptions, checkpoint } from '@tenon/checkpoint';
import { constraints } from '@tenon/constraints';
import { checkOptions, type KnownOptions, type Plugin, TenonError } from '@tenon/core';
import { type OnnxEngineOptions, onnxEngine } from '@tenon/engine';
import { standardParsers } from './parsers.ts';

/** A small, openly licensed model that is trained to call tools. */
export const DEFAULT_MODEL = 'ibm-granite/granite-4.0-350m';

/** The options of the checkpoint and of the embedded engine. A `cacheDir` holds both downloads and prepared weights. */
export interface StandardOptions extends CheckpointOptions, OnnxEngineOptions {}

/** The values are for the plugin that takes them to check. */
const KNOWN: KnownOptions<StandardOptions> = {
  cacheDir: true,
  revision: true,
  chatTemplate: true,
  tokenizer: true,
  contextLength: true,
  maxSequences: true,
  maxWaiting: true,
  kvCacheBytes: true,
  prefixCacheBytes: true,
  drafts: true,
  weights: true,
  device: true,
  threads: true,
  onnxFile: true,
  workerPath: true,
};

/**
 * The usual plugins for a hub id, a folder or a GGUF file: its checkpoint, the embedded engine, constraints and every
 * parser. Another plugin beside them, such as `remoteEngine()`, replaces the one whose service it provides.
 *
 * Downloading and preparing the model are reported to the runtime's `onProgress`.
 */
export function standard(model = DEFAULT_MODEL, options: StandardOptions = {}): Plugin[] {
  if (typeof model !== 'string') {
    throw new TenonError('invalid_config', 'standard() takes a hub id or a path first, and then its options.');
  }
  checkOptions('standard()', options, KNOWN);
  const { revision, chatTemplate, tokenizer, ...engineOptions } = options;
  const files = checkpoint(model, { revision, chatTemplate, tokenizer, cacheDir: options.cacheDir });
  const replaceable = [files, onnxEngine(engineOptions), constraints()];
  return [...replaceable.map((plugin) => ({ ...plugin, fallback: true })), ...standardParsers()];
}
