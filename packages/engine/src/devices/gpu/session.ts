import type { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Session, SessionSettings } from '../device.ts';
import { bytesIn, loadOnnxRuntime, profiling, sessionOptions } from '../onnx-runtime.ts';
import { explainFailure } from './failures.ts';
import { GpuStore } from './gpu-store.ts';
import { Mover, ON_GPU } from './mover.ts';
import { mostTokensOn } from './prompt-kernel.ts';

export async function openGpuSession(graph: Uint8Array, settings: SessionSettings): Promise<Session> {
  const runtime = await loadOnnxRuntime();
  const { threads, folder, states, profile } = settings;
  const options: InferenceSession.SessionOptions = {
    ...sessionOptions(threads, { model_external_initializers_file_folder_path: folder }),
    ...profiling(profile),
    ...ON_GPU,
    // It folds constants, which puts stored weights into the layout that the GPU's product takes.
    graphOptimizationLevel: 'basic',
  };
  const mostTokens = await mostTokensOn(runtime, states).catch(explainFailure);
  const session = await runtime.InferenceSession.create(graph, options).catch(explainFailure);
  const mover = new Mover(runtime);

  const run: Session['run'] = async (inputs) => {
    const feeds: Record<string, Tensor> = {};
    const fetches: Record<string, Tensor | null> = Object.fromEntries(session.outputNames.map((name) => [name, null]));
    for (const [name, type, feed] of inputs) {
      if (!feed) feeds[name] = new runtime.Tensor(type, []);
      else if ('data' in feed) feeds[name] = mover.tensorOf(type, feed);
      else feeds[name] = fetches[feed.output] = await feed.claim();
    }
    const results = new Map<string, Uint8Array>();
    for (const [name, tensor] of Object.entries(await session.run(feeds, fetches))) {
      // What comes back for a cache is a second handle to it.
      if (fetches[name]) tensor.dispose();
      else results.set(name, bytesIn(tensor));
    }
    return results;
  };

  return {
    mostTokens,
    tokenStore: (shape) => new GpuStore(shape, mover),
    run: (inputs) => run(inputs).catch(explainFailure),
    async close() {
      if (profile) session.endProfiling();
      await mover.close();
      await session.release();
    },
  };
}
