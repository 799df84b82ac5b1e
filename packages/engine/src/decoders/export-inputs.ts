import { TenonError } from '@tenon/core';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import type { OnnxRuntime } from '../devices/onnx-runtime.ts';
import type { PassEntry } from '../forward.ts';
import type { StateSpec } from '../state/state.ts';

const CACHE_INPUT = /^past_key_values\.(\d+\.(?:key|value))$/;

/** The inputs, other than the cache, that Optimum, Transformers.js and onnxruntime-genai give a decoder. */
const TOKEN_INPUTS = new Map<string, (entry: PassEntry) => number[]>([
  ['input_ids', ({ tokens }) => [...tokens]],
  ['position_ids', ({ position, tokens }) => tokens.map((_, index) => position + index)],
  ['attention_mask', ({ position, tokens }) => Array(position + tokens.length).fill(1)],
  ['num_logits_to_keep', ({ rows }) => [Math.max(rows, 1)]],
  ['use_cache_branch', ({ position }) => [Number(position > 0)]],
]);

/** One layer's keys or values, as `[1, heads, tokens, head size]`. */
export interface CacheInput {
  name: string;
  /** The output that is fed back to it. */
  output: string;
  empty: Tensor;
  spec: StateSpec;
}

export function unusableExport(path: string, problem: string): TenonError {
  return new TenonError('unsupported_model', `The embedded engine cannot run ${path}: ${problem}.`, {
    remedy: "Export a text decoder with its KV cache for the CPU, as Optimum's task text-generation-with-past does.",
  });
}

/** Lists a graph's cache inputs, and refuses a graph with an input that could not be fed. */
export function cacheInputsOf(
  { Tensor }: OnnxRuntime,
  session: InferenceSession,
  path: string,
  usualHeadSize: number | undefined,
): CacheInput[] {
  const inputs = session.inputMetadata
    .filter(({ name }) => !TOKEN_INPUTS.has(name))
    .map((input): CacheInput => {
      const { name } = input;
      const layer = CACHE_INPUT.exec(name)?.[1];
      if (!layer || !input.isTensor) throw unusableExport(path, `its input ${name} is unknown`);
      if (input.type !== 'float32') throw unusableExport(path, `its cache is ${input.type}, not float32`);
      const [, heads, , size] = input.shape;
      const headSize = typeof size === 'number' ? size : usualHeadSize;
      if (typeof heads !== 'number' || !headSize) throw unusableExport(path, `the shape of ${name} is unknown`);
      const empty = new Tensor(new Float32Array(0), [1, heads, 0, headSize]);
      return { name, output: `present.${layer}`, empty, spec: { kind: 'growing', heads, headSize, type: 'float32' } };
    });
  if (inputs.length === 0) throw unusableExport(path, 'it takes no KV cache');
  return inputs;
}

/** The inputs that describe an entry's tokens, each in the type and rank that the graph declares. */
export function tokenFeeds({ Tensor }: OnnxRuntime, session: InferenceSession, entry: PassEntry) {
  const feeds: Record<string, Tensor> = {};
  for (const input of session.inputMetadata) {
    const values = TOKEN_INPUTS.get(input.name)?.(entry);
    if (!values || !input.isTensor) continue;
    feeds[input.name] = new Tensor(input.type, values, [1, values.length].slice(2 - input.shape.length));
  }
  return feeds;
}

/** A cache without what it holds beyond so many tokens. */
export function firstTokens({ Tensor }: OnnxRuntime, cache: Tensor, count: number): Tensor {
  const [, heads = 0, held = 0, headSize = 0] = cache.dims;
  if (held === count) return cache;
  const kept = new Float32Array(heads * count * headSize);
  for (let head = 0; head < heads; head++) {
    const start = head * held * headSize;
    kept.set((cache.data as Float32Array).subarray(start, start + count * headSize), head * count * headSize);
  }
  return new Tensor(kept, [1, heads, count, headSize]);
}
