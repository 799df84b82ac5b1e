import { type CheckpointOptions, checkpoint } from '@tenon/checkpoint';
import { checkOptions, type KnownOptions, type Plugin, TenonError } from '@tenon/core';
import { hybridRanking, type OnnxEmbedderOptions, onnxEmbedder } from '@tenon/embedder';

/** A small, openly licensed embedding model for English. */
export const DEFAULT_EMBEDDING_MODEL = 'Xenova/all-MiniLM-L6-v2';

/** Where an embedding model comes from, and how it is run. */
export interface StandardEmbedderOptions
  extends Pick<CheckpointOptions, 'cacheDir' | 'revision'>,
    OnnxEmbedderOptions {}

/** The values are for the plugin that takes them to check. */
const KNOWN: KnownOptions<StandardEmbedderOptions> = {
  cacheDir: true,
  revision: true,
  onnxFile: true,
  pooling: true,
  maxTokens: true,
  threads: true,
};

/** An embedder for a hub id or a folder, and tool ranking by meaning on top of it. */
export function standardEmbedder(model = DEFAULT_EMBEDDING_MODEL, options: StandardEmbedderOptions = {}): Plugin[] {
  if (typeof model !== 'string') {
    throw new TenonError(
      'invalid_config',
      'standardEmbedder() takes a hub id or a folder first, and then its options.',
    );
  }
  checkOptions('standardEmbedder()', options, KNOWN);
  const { cacheDir, revision, ...others } = options;
  return [onnxEmbedder(checkpoint(model, { cacheDir, revision }), others), hybridRanking()];
}
