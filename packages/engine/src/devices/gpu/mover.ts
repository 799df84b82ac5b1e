import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { GraphBuilder } from '../../graph/graph-builder.ts';
import type { ElementType } from '../../graph/onnx-schema.ts';
import type { TensorData } from '../../graph/ports.ts';
import { type OnnxRuntime, sessionOptions } from '../onnx-runtime.ts';

/** With validation, a buffer that could not be had fails the run, and does not give zeros. */
const PROVIDER = { name: 'webgpu', validationMode: 'basic' };
export const ON_GPU: InferenceSession.SessionOptions = { executionProviders: [PROVIDER] };

/**
 * Allocates, copies and reads caches, `[1, heads, tokens, head size]`, each through a graph of one or two nodes. The
 * binding has no other way to allocate, and its own way to read, `getData()`, aborts the process.
 */
export class Mover {
  readonly #runtime: OnnxRuntime;
  readonly #sessions = new Map<string, Promise<InferenceSession>>();

  constructor(runtime: OnnxRuntime) {
    this.#runtime = runtime;
  }

  tensorOf(type: ElementType, { data, dimensions }: TensorData): Tensor {
    return new this.#runtime.Tensor(type, data, dimensions);
  }

  /** A new tensor of `count` tokens from `first` on. Where those run out, the last is repeated. */
  onDevice(cache: Tensor, first: number, count: number): Promise<Tensor> {
    return this.#gather(cache, first, count, 'gpu-buffer');
  }

  /** The same tokens, one whole token after another. */
  toHost(cache: Tensor, first: number, count: number): Promise<Tensor> {
    return this.#gather(cache, first, count, 'cpu');
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#sessions.values()].map(async (session) => (await session).release()));
  }

  async #gather(cache: Tensor, first: number, count: number, to: 'cpu' | 'gpu-buffer'): Promise<Tensor> {
    const last = (cache.dims[2] ?? 0) - 1;
    const data = Int32Array.from({ length: count }, (_, index) => Math.min(first + index, last));
    const session = await this.#sessionFor(cache.type as ElementType, to);
    const outputs = await session.run({ cache, indexes: this.tensorOf('int32', { data, dimensions: [count] }) });
    return Object.values(outputs)[0] as Tensor;
  }

  #sessionFor(type: ElementType, to: 'cpu' | 'gpu-buffer'): Promise<InferenceSession> {
    const known = this.#sessions.get(type + to);
    if (known) return known;
    const graph = new GraphBuilder();
    const tokens = graph.node('Gather', [graph.input('cache', type), graph.input('indexes', 'int32')], { axis: 2 });
    graph.expose(to === 'cpu' ? graph.node('Transpose', [tokens], { perm: [0, 2, 1, 3] }) : tokens, type);
    const options = { ...sessionOptions(1), ...ON_GPU, preferredOutputLocation: to };
    const session = this.#runtime.InferenceSession.create(graph.encode(), options);
    this.#sessions.set(type + to, session);
    return session;
  }
}
