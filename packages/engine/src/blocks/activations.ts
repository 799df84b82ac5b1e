import type { GraphBuilder, Value } from '../graph/graph-builder.ts';

const ACTIVATIONS = {
  silu: (graph: GraphBuilder, value: Value) => swish(graph, value, 1),
  'gelu-tanh': (graph: GraphBuilder, value: Value) => graph.node('com.microsoft.FastGelu', [value]),
  'relu-squared': (graph: GraphBuilder, value: Value) => graph.node('Mul', [graph.node('Relu', [value]), value]),
  sigmoid: (graph: GraphBuilder, value: Value) => graph.node('Sigmoid', [value]),
};

export type Activation = keyof typeof ACTIVATIONS;

/** gpt-oss's gate: both sides are cut off at `limit`, and the value is raised by one. */
export interface Clamp {
  /** The steepness of the gate's sigmoid. */
  alpha: number;
  limit: number;
}

export function activate(graph: GraphBuilder, activation: Activation, value: Value): Value {
  return ACTIVATIONS[activation](graph, value);
}

/** The activation of `gate`, times `value`. */
export function gated(graph: GraphBuilder, activation: Activation, gate: Value, value: Value): Value {
  return graph.node('Mul', [activate(graph, activation, gate), value]);
}

export function clampGated(graph: GraphBuilder, { alpha, limit }: Clamp, gate: Value, value: Value): Value {
  const opening = swish(graph, graph.node('Clip', [gate, '', graph.scalar(limit)]), alpha);
  const clamped = graph.node('Clip', [value, graph.scalar(-limit), graph.scalar(limit)]);
  return graph.node('Mul', [opening, graph.node('Add', [clamped, graph.scalar(1)])]);
}

function swish(graph: GraphBuilder, value: Value, alpha: number): Value {
  return graph.node('com.microsoft.QuickGelu', [value], { alpha: { float: alpha } });
}
