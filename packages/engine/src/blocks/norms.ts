import type { Value } from '../graph/graph-builder.ts';
import type { Described, LayerScope, Scope } from './block.ts';

/** An RMS norm over the last axis, with the weights of that name or, if there is none, with ones. */
export function norm({ graph, products, model }: Scope, name: string | undefined, value: Value, width: number): Value {
  const weights = name
    ? products.vector(`${name}.weight`, width, { shift: model.norms.offset })
    : graph.constant('float32', [width], new Float32Array(width).fill(1));
  return graph.node('SimplifiedLayerNormalization', [value, weights], { epsilon: { float: model.norms.epsilon } });
}

/** The same norm on each of the `count` parts of a row, such as its heads. */
export function normEach(scope: Scope, name: string | undefined, value: Value, count: number, size: number): Value {
  const { graph } = scope;
  return graph.reshape(norm(scope, name, graph.reshape(value, -1, size), size), 1, -1, count * size);
}

/** Writes a block between its norms. */
export function betweenNorms(
  scope: LayerScope,
  { before, after }: Described<string>['norms'],
  input: Value,
  build: (input: Value) => Value,
): Value {
  const normal = (own: string | undefined, value: Value) =>
    own ? norm(scope, `${scope.name}.${own}`, value, scope.model.hiddenSize) : value;
  return normal(after, build(normal(before, input)));
}
