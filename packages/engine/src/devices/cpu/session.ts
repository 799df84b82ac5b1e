import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { GraphBuilder } from '../../graph/graph-builder.ts';
import type { TensorData } from '../../graph/ports.ts';
import type { Session, SessionSettings } from '../device.ts';
import { bytesIn, loadOnnxRuntime, type OnnxRuntime, profiling, sessionOptions } from '../onnx-runtime.ts';
import { HostStore } from './host-store.ts';

export async function openSession(graph: Uint8Array, { threads, folder, profile }: SessionSettings): Promise<Session> {
  const runtime = await loadOnnxRuntime();
  const sparing = await canSpareInputs(runtime);
  const session = await runtime.InferenceSession.create(graph, {
    ...sessionOptions(threads, { model_external_initializers_file_folder_path: folder }),
    ...profiling(profile),
    // The graph is written as it should run.
    graphOptimizationLevel: 'disabled',
  });
  if (sparing) spareInputs(session);

  return {
    tokenStore: (shape) => new HostStore(shape),
    async run(inputs) {
      const feeds: Record<string, Tensor> = {};
      for (const [name, type, feed] of inputs) {
        const tensor = feed as TensorData | undefined;
        if (tensor) feeds[name] = new runtime.Tensor(type, tensor.data, tensor.dimensions);
        else if (!sparing) feeds[name] = new runtime.Tensor(type, type === 'float16' ? new Uint16Array(0) : []);
      }
      const outputs = Object.entries(await session.run(feeds));
      return new Map(outputs.map(([name, tensor]) => [name, bytesIn(tensor)]));
    },
    close() {
      if (profile) session.endProfiling();
      return session.release();
    },
  };
}

/**
 * The runtime needs only the inputs of the branches that run, but its JavaScript wrapper insists on all that it lists.
 * Feeding the hundreds that belong to empty seats would cost a millisecond a pass.
 */
function spareInputs(session: InferenceSession): void {
  Object.defineProperty(session, 'inputNames', { value: [] });
}

/** Nothing promises that {@link spareInputs} works, so it is tried on a graph of two branches. */
async function canSpareInputs({ InferenceSession, Tensor }: OnnxRuntime): Promise<boolean> {
  const graph = new GraphBuilder();
  const negate = (name: string) => () => graph.node('Neg', [graph.input(name, 'float32')]);
  graph.output('result', graph.choose(graph.input('flag', 'bool'), negate('spared'), negate('fed')));
  const session = await InferenceSession.create(graph.encode(), sessionOptions(1));
  try {
    spareInputs(session);
    const { result } = await session.run({ flag: new Tensor('bool', [false]), fed: new Tensor('float32', [3]) });
    return result?.data[0] === -3;
  } catch {
    return false;
  } finally {
    await session.release();
  }
}
