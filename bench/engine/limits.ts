import type { Tensor } from 'onnxruntime-node';
import { loadOnnxRuntime, sessionOptions } from '../../packages/engine/src/devices/onnx-runtime.ts';
import { GraphBuilder, type Value } from '../../packages/engine/src/graph/graph-builder.ts';

const ROUNDS = 15;
/** A square of floats far larger than any processor's cache. */
const SIDE = 11_264;
/** A product of the size that a prompt's are, small enough to stay in the cache. */
const [TOKENS, INPUTS, OUTPUTS] = [256, 1024, 2048];

/** Prints what the machine can do at best: the bytes that decoding can read, and the products that a prompt can use. */
export async function measureLimits(threads: number): Promise<void> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { InferenceSession, Tensor } = await loadOnnxRuntime();

  async function fastestSeconds(input: Tensor, build: (graph: GraphBuilder, input: Value) => Value): Promise<number> {
    const graph = new GraphBuilder();
    graph.output('output', build(graph, graph.input('input', input.type === 'uint8' ? 'uint8' : 'float32')));
    const session = await InferenceSession.create(graph.encode(), {
      ...sessionOptions(threads),
      graphOptimizationLevel: 'disabled',
    });
    let fastest = Infinity;
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      await session.run({ input });
      fastest = Math.min(fastest, performance.now() - start);
    }
    await session.release();
    return fastest / 1000;
  }

  const floats = new Tensor(new Float32Array(SIDE * SIDE).fill(1), [SIDE, SIDE]);
  const reading = await fastestSeconds(floats, (graph, input) => graph.node('ReduceMax', [input, graph.integers(1)]));

  const repeats = 32;
  const bytes = new Tensor(new Uint8Array(TOKENS * INPUTS).fill(1), [TOKENS, INPUTS]);
  const multiplying = await fastestSeconds(bytes, (graph, input) => {
    const weights = graph.constant('int8', [INPUTS, OUTPUTS], new Int8Array(INPUTS * OUTPUTS).fill(1));
    const product = () =>
      graph.node('com.microsoft.MatMulIntegerToFloat', [input, weights, graph.scalar(1), graph.scalar(1)]);
    // With no optimisation, the products that nothing reads are computed too.
    for (let repeat = 1; repeat < repeats; repeat++) product();
    return product();
  });

  const billions = (count: number, seconds: number) => (count / seconds / 1e9).toFixed(1);
  const bandwidth = billions(floats.data.byteLength, reading);
  const throughput = billions(repeats * TOKENS * INPUTS * OUTPUTS, multiplying);
  console.log(`Limits: ${bandwidth} GB read from memory a second, and ${throughput} billion int8 multiply-adds`);
}
