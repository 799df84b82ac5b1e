import type { Architecture } from '../architectures/architecture.ts';
import type { Value } from '../graph/graph-builder.ts';
import { gated } from './activations.ts';
import type { Scope } from './block.ts';
import { norm, normEach } from './norms.ts';

/** The input that takes the rows of the second table, as `[1, tokens, layers × size]`. */
export const LAYER_EMBEDDINGS = 'layer_embeddings';

/** Mixes a layer's own embedding into the hidden state. `select` takes the hidden state's rows from all tokens'. */
export type MixIn = (index: number, hidden: Value, select: (value: Value) => Value) => Value;

/** Gemma 4's embedding for each layer: a second table's row, averaged with a projection of the first table's. */
export function layerEmbeddings(
  scope: Scope,
  { size, activation }: NonNullable<Architecture['layerEmbeddings']>,
  embeddings: Value,
): MixIn {
  const { graph, products, model } = scope;
  const { hiddenSize, layers } = model;
  const linear = { name: 'per_layer_model_projection', outputs: size * layers.length, factor: hiddenSize ** -0.5 };
  const projected = products.of(embeddings, hiddenSize)(linear);
  const normalised = normEach(scope, 'per_layer_projection_norm', projected, layers.length, size);
  const sum = graph.node('Add', [normalised, graph.input(LAYER_EMBEDDINGS, 'float32')]);
  const mean = graph.node('Mul', [sum, graph.scalar(Math.SQRT1_2)]);
  // One node with an output for each layer would need more buffers than a GPU's shader can have.
  const partOf = (index: number) =>
    graph.node('Slice', [mean, ...[index * size, (index + 1) * size, 2].map((edge) => graph.integers(edge))]);

  return (index, hidden, select) => {
    const name = `layers.${index}`;
    const gate = products.of(hidden, hiddenSize)({ name: `${name}.per_layer_input_gate`, outputs: size });
    const inner = gated(graph, activation, gate, select(partOf(index)));
    const output = products.of(inner, size)({ name: `${name}.per_layer_projection`, outputs: hiddenSize });
    return graph.node('Add', [hidden, norm(scope, `${name}.post_per_layer_input_norm`, output, hiddenSize)]);
  };
}
