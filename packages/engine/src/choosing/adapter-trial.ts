import { explainFailure } from '../devices/gpu/failures.ts';
import { ON_GPU } from '../devices/gpu/mover.ts';
import { loadOnnxRuntime, sessionOptions } from '../devices/onnx-runtime.ts';
import { GraphBuilder } from '../graph/graph-builder.ts';

const [ROWS, WIDTH] = [256, 1024];
/** One after another, so that the way to the device and back counts for little. */
const PRODUCTS = 4;

/** Throws if there is no adapter. */
export async function findAdapter(): Promise<void> {
  const { InferenceSession } = await loadOnnxRuntime();
  const graph = new GraphBuilder();
  graph.expose(graph.node('Neg', [graph.input('value', 'float32')]), 'float32');
  const session = await InferenceSession.create(graph.encode(), { ...sessionOptions(1), ...ON_GPU }).catch(
    explainFailure,
  );
  await session.release();
}

/**
 * How many times as fast as the CPU the adapter multiplies matrices. No API names an adapter, so this is how a software
 * one is told from a GPU, before a whole model is loaded onto it. It runs in the worker.
 */
export async function tryAdapter(threads: number): Promise<number> {
  const { InferenceSession, Tensor } = await loadOnnxRuntime();
  const graph = new GraphBuilder();
  const matrix = graph.constant('float32', [WIDTH, WIDTH], new Float32Array(WIDTH * WIDTH).fill(1 / WIDTH));
  let value = graph.input('rows', 'float32');
  for (let count = 0; count < PRODUCTS; count++) value = graph.node('MatMul', [value, matrix]);
  graph.expose(value, 'float32');
  const rows = new Tensor('float32', new Float32Array(ROWS * WIDTH).fill(1), [ROWS, WIDTH]);

  async function time(options: object): Promise<number> {
    const session = await InferenceSession.create(graph.encode(), { ...sessionOptions(threads), ...options });
    try {
      await session.run({ rows });
      const start = performance.now();
      await session.run({ rows });
      return performance.now() - start;
    } finally {
      await session.release();
    }
  }
  const onGpu = await time(ON_GPU).catch(explainFailure);
  return (await time({})) / onGpu;
}
