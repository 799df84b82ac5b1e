import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Tensor } from 'onnxruntime-node';
import { loadOnnxRuntime, sessionOptions } from '../../packages/engine/src/devices/onnx-runtime.ts';
import { GraphBuilder, type Value } from '../../packages/engine/src/graph/graph-builder.ts';

/** The default model's attention. The layers' caches together pass the processor's own. */
const [HEADS, GROUPS, SIZE, LAYERS, CONTEXT] = [16, 4, 64, 12, 5000];
const ROUNDS = 5;
const ARRAYS = { float32: Float32Array, float16: Uint16Array, int8: Int8Array };

type CacheType = keyof typeof ARRAYS;
/** Writes one layer, and returns its output and, if it writes in place, its caches. */
type Layer = (graph: GraphBuilder, tokens: number, caches: Value[], type: CacheType) => Value[];

const zeros = (graph: GraphBuilder, ...shape: number[]) =>
  graph.constant('float32', shape, new Float32Array(shape.reduce((size, side) => size * side)));

/** As the engine does it: the queries of a group are stacked, and the cache is only read. */
const stacked: Layer = (graph, tokens, caches, type) => {
  const [keys = '', values = ''] = caches.map((cache) => (type === 'float32' ? cache : graph.cast(cache, 'float32')));
  const queries = zeros(graph, 1, GROUPS, (tokens * HEADS) / GROUPS, SIZE);
  const scores = graph.node('com.microsoft.FusedMatMul', [queries, keys], { transB: 1 });
  return [graph.node('MatMul', [graph.node('Softmax', [scores]), values])];
};

const inPlace: Layer = (graph, tokens, caches, type) => {
  const fresh = [HEADS, GROUPS, GROUPS].map((heads) => zeros(graph, 1, tokens, heads * SIZE));
  const lengths = [CONTEXT - 1, CONTEXT].map((length) => graph.constant('int32', [1], Int32Array.of(length)));
  const scale = () => graph.constant('float32', [1], Float32Array.of(0.1));
  const int8 = { k_quant_type: 'PER_TENSOR', v_quant_type: 'PER_TENSOR', kv_cache_bit_width: 8 };
  const inputs = [
    ...fresh.map((value) => (type === 'float16' ? graph.cast(value, type) : value)),
    ...caches,
    ...lengths,
  ];
  if (type === 'int8') inputs.push('', '', '', '', '', scale(), scale());
  const attributes = { num_heads: HEADS, kv_num_heads: GROUPS, ...(type === 'int8' && int8) };
  const output = graph.nodeWithOutputs('com.microsoft.GroupQueryAttention', inputs, 3, attributes);
  return [graph.cast(output(0), 'float32'), output(1), output(2)];
};

/** Prints a layer's time for attention with each layout of the cache. It is the operators' own, without any copy out. */
export async function compareCaches(threads: number, scratch: string): Promise<void> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { InferenceSession, Tensor } = await loadOnnxRuntime();

  async function time(layer: Layer, type: CacheType, tokens: number): Promise<string> {
    const graph = new GraphBuilder();
    const feeds: Record<string, Tensor> = {};
    const fetches: Record<string, Tensor | null> = {};
    for (let index = 0; index < LAYERS; index++) {
      const caches = ['keys', 'values'].map((name) => graph.input(name + index, type));
      const data = () => new ARRAYS[type](GROUPS * CONTEXT * SIZE).fill(type === 'float16' ? 0x3c00 : 1);
      for (const cache of caches) feeds[cache] = new Tensor(type, data(), [1, GROUPS, CONTEXT, SIZE]);
      for (const [place, output] of layer(graph, tokens, caches, type).entries()) {
        graph.expose(output, place === 0 ? 'float32' : type);
        fetches[output] = feeds[caches[place - 1] ?? ''] ?? null;
      }
    }
    const session = await InferenceSession.create(graph.encode(), {
      ...sessionOptions(threads),
      graphOptimizationLevel: 'disabled',
      enableProfiling: true,
      profileFilePrefix: join(scratch, 'caches'),
    });
    for (let round = 0; round < ROUNDS; round++) await session.run(feeds, fetches);
    session.endProfiling();
    await session.release();
    const trace = join(scratch, readdirSync(scratch).find((name) => name.startsWith('caches')) ?? '');
    const events: { name: string; dur: number }[] = JSON.parse(readFileSync(trace, 'utf8'));
    rmSync(trace);
    const fastest = Math.min(...events.filter(({ name }) => name.endsWith('::Execute')).map(({ dur }) => dur));
    return (fastest / 1000 / LAYERS).toFixed(2);
  }

  console.log(`\n| Attention at ${CONTEXT} tokens, ms a layer | 1 token | 8 tokens |\n| --- | --- | --- |`);
  const layouts = [
    ['Stacked products', stacked, ['float32', 'float16']],
    ['GroupQueryAttention in place', inPlace, ['float32', 'float16', 'int8']],
  ] as const;
  for (const [name, layer, types] of layouts) {
    for (const type of types) {
      console.log(`| ${name}, ${type} | ${await time(layer, type, 1)} | ${await time(layer, type, 8)} |`);
    }
  }
}
