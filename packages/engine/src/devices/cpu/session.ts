import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { GraphBuilder } from '../../graph/graph-builder.ts';
import type { Session, SessionSettings } from '../device.ts';
import { loadOnnxRuntime, type OnnxRuntime, sessionOptions } from '../onnx-runtime.ts';

export async function openSession(graph: Uint8Array, { threads, folder }: SessionSettings): Promise<Session> {
  const runtime = await loadOnnxRuntime();
  const sparing = await canSpareInputs(runtime);
  const session = await runtime.InferenceSession.create(graph, {
    ...sessionOptions(threads, { model_external_initializers_file_folder_path: folder }),
    // The graph is written as it should run.
    graphOptimizationLevel: 'disabled',
  });
  if (sparing) spareInputs(session);

  return {
    async run(inputs) {
      const feeds: Record<string, Tensor> = {};
      for (const [name, type, tensor] of inputs) {
        if (tensor) feeds[name] = new runtime.Tensor(type, tensor.data, tensor.dimensions);
        else if (!sparing) feeds[name] = new runtime.Tensor(type, type === 'float16' ? new Uint16Array(0) : []);
      }
      const outputs = Object.entries(await session.run(feeds));
      return new Map(outputs.map(([name, { data }]) => [name, bytesOf(data as ArrayBufferView)]));
    },
    close: () => session.release(),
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

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
