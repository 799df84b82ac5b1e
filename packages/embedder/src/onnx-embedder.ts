import { availableParallelism } from 'node:os';
import {
  CONTRACT_VERSION,
  checkOptions,
  createHost,
  EMBEDDER,
  type Embedder,
  type Embeddings,
  type Host,
  type KnownOptions,
  MODEL_FILES,
  type Plugin,
  TenonError,
} from '@tenon/core';
import { type EncoderGraph, openEncoderGraph } from './encoder-graph.ts';
import { type Pooling, recipeOf } from './recipe.ts';
import { loadTextEncoder, type TextEncoder } from './text-encoder.ts';

/** How an embedding model is run. What is not set is read from the model's files. */
export interface OnnxEmbedderOptions {
  /** The default is `onnx/model.onnx`, or `model.onnx`. */
  onnxFile?: string | undefined;
  pooling?: Pooling | undefined;
  /** The most tokens that are read of a text. */
  maxTokens?: number | undefined;
  /** The default is one for each core, up to 4. */
  threads?: number | undefined;
}

const KNOWN: KnownOptions<OnnxEmbedderOptions> = {
  onnxFile: 'string',
  pooling: ['mean', 'cls'],
  maxTokens: 'number',
  threads: 'number',
};
/** A batch holds up the event loop, so it is kept to about so many tokens, padding included. */
const BATCH_TOKENS = 512;

/**
 * Provides `EMBEDDER` from the ONNX export of a sentence-transformers model. `files` is the plugin that has that model's
 * files, such as `checkpoint('Xenova/all-MiniLM-L6-v2')`. Its vectors have length 1.
 */
export function onnxEmbedder(files: Plugin, options: OnnxEmbedderOptions = {}): Plugin {
  if (typeof files?.setup !== 'function') {
    throw new TenonError('invalid_config', 'onnxEmbedder() takes a plugin first, such as checkpoint(id).');
  }
  checkOptions('onnxEmbedder()', options, KNOWN);
  const { threads = Math.min(availableParallelism(), 4) } = options;
  if (!Number.isInteger(threads) || threads < 1)
    throw new TenonError('invalid_config', 'threads must be a whole number above 0.');
  return {
    name: 'onnx-embedder',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(EMBEDDER, () => load(files, { ...options, threads }, host)),
  };
}

async function load(source: Plugin, options: OnnxEmbedderOptions & { threads: number }, host: Host): Promise<Embedder> {
  // The runtime's own `MODEL_FILES` are the language model's.
  const inner = createHost({ plugins: [source], logger: host.logger, onProgress: host.progress, onWarning: host.warn });
  host.signal.addEventListener('abort', inner.dispose);
  try {
    const files = await inner.get(MODEL_FILES);
    const { pooling, maxTokens } = await recipeOf(files, options);
    const encode = await loadTextEncoder(files, maxTokens);
    const graph = await openEncoderGraph(files, { ...options, pooling });
    host.onDispose(graph.release);
    const [probe = []] = await graph.run([encode('').ids]);
    return {
      id: files.id,
      dimensions: probe.length,
      async embed(texts, how = {}) {
        checkOptions('embed()', how, { signal: 'object' }, 'invalid_request');
        if (!Array.isArray(texts) || !texts.every((text) => typeof text === 'string')) {
          throw new TenonError('invalid_request', 'embed() takes a list of strings.');
        }
        return embedAll(texts, encode, graph, () => {
          if (host.signal.aborted) throw new TenonError('disposed', 'The embedder was disposed.');
          if (how.signal?.aborted)
            throw new TenonError('aborted', 'Embedding was cancelled.', { cause: how.signal.reason });
        });
      },
    };
  } finally {
    host.signal.removeEventListener('abort', inner.dispose);
    await inner.dispose();
  }
}

/** Texts of like length go together, which spares padding. `checkIn` throws once the work is no longer wanted. */
async function embedAll(texts: readonly string[], encode: TextEncoder, graph: EncoderGraph, checkIn: () => void) {
  const result: Embeddings = { vectors: Array(texts.length), tokens: 0, truncated: [] };
  let batch: { place: number; ids: number[] }[] = [];
  async function flush(): Promise<void> {
    checkIn();
    const vectors = await graph.run(batch.map(({ ids }) => ids)).finally(checkIn);
    for (const [row, { place }] of batch.entries()) result.vectors[place] = vectors[row] as Float32Array;
    batch = [];
  }

  for (const [place, text] of [...texts.entries()].sort(([, a], [, b]) => a.length - b.length)) {
    const { ids, isCut } = encode(text);
    const width = Math.max(ids.length, ...batch.map((other) => other.ids.length));
    if (batch.length > 0 && width * (batch.length + 1) > BATCH_TOKENS) await flush();
    batch.push({ place, ids });
    result.tokens += ids.length;
    if (isCut) result.truncated.push(place);
  }
  if (batch.length > 0) await flush();
  result.truncated.sort((a, b) => a - b);
  return result;
}
