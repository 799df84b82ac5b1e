import type { InferenceSession } from 'onnxruntime-node';
import { loadOnnxRuntime, sessionOptions } from '../../devices/onnx-runtime.ts';
import { GraphBuilder, type Value } from '../../graph/graph-builder.ts';
import type { ElementType } from '../../graph/onnx-schema.ts';

/** An input of a kernel. */
export interface Operand {
  data: Float32Array | Int8Array;
  dimensions: number[];
}

/** Writes a kernel's nodes, and returns its outputs. */
type Write = (graph: GraphBuilder, ...inputs: Value[]) => [Value, ElementType][];

/** Small graphs that do the arithmetic of preparing, since the runtime has the vector instructions that JavaScript lacks. */
export class Kernels {
  readonly #sessions = new Map<string, InferenceSession>();

  /** Loads a graph, unless an equal one is loaded. The function that it returns gives the bytes of each output. */
  async load(types: ('float32' | 'int8')[], write: Write): Promise<(...operands: Operand[]) => Promise<Uint8Array[]>> {
    const { InferenceSession, Tensor } = await loadOnnxRuntime();
    const graph = new GraphBuilder();
    const inputs = types.map((type, index) => graph.input(`input.${index}`, type));
    const outputs = write(graph, ...inputs);
    for (const [value, type] of outputs) graph.expose(value, type);
    const model = graph.encode();
    const key = Buffer.from(model).toString('latin1');
    const session =
      this.#sessions.get(key) ??
      (await InferenceSession.create(model, { ...sessionOptions(1), graphOptimizationLevel: 'disabled' }));
    this.#sessions.set(key, session);

    return async (...operands) => {
      const feeds = operands.map(({ data, dimensions }, index) => [inputs[index], new Tensor(data, dimensions)]);
      const results = await session.run(Object.fromEntries(feeds));
      return outputs.map(([value]) => {
        const { buffer, byteOffset, byteLength } = (results[value] as { data: ArrayBufferView }).data;
        return new Uint8Array(buffer, byteOffset, byteLength);
      });
    };
  }

  async release(): Promise<void> {
    for (const session of this.#sessions.values()) await session.release();
    this.#sessions.clear();
  }
}
