import type { GraphBuilder, Value } from '../graph/graph-builder.ts';

const ACTIVATIONS = {
  silu: (graph: GraphBuilder, value: Value) => graph.node('com.microsoft.QuickGelu', [value], { alpha: { float: 1 } }),
  'gelu-tanh': (graph: GraphBuilder, value: Value) => graph.node('com.microsoft.FastGelu', [value]),
};

export type Activation = keyof typeof ACTIVATIONS;

/** The activation of `gate`, times `value`. */
export function gated(graph: GraphBuilder, activation: Activation, gate: Value, value: Value): Value {
  return graph.node('Mul', [ACTIVATIONS[activation](graph, gate), value]);
}
