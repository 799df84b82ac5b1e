import type { Value } from '../graph/graph-builder.ts';
import type { Scope } from './block.ts';

/** A linear layer that is float32 in every format, for the small ones that steer: routers and rates of decay. */
export function exactProduct({ graph, products, model }: Scope, name: string, input: Value, outputs: number): Value {
  const { hiddenSize } = model;
  const matrix = graph.reshape(products.vector(`${name}.weight`, outputs * hiddenSize), outputs, hiddenSize);
  return graph.reshape(
    graph.node('Gemm', [graph.reshape(input, -1, hiddenSize), matrix], { transB: 1 }),
    1,
    -1,
    outputs,
  );
}
