import type { Value } from '../graph/graph-builder.ts';
import type { Scope } from './block.ts';

/** Asks for the biases once, and returns what makes the length of each head's step in time from its projection. */
export function stepper({ graph, products }: Scope, name: string, heads: number): (projected: Value) => Value {
  const biases = products.vector(`${name}.dt_bias`, heads);
  return (projected) => graph.node('Softplus', [graph.node('Add', [projected, biases])]);
}

/** The logarithm of the share of its state that each head keeps over a step of length one. */
export function ratesOf({ graph, products }: Scope, name: string, heads: number): Value {
  return graph.node('Neg', [graph.node('Exp', [products.vector(`${name}.A_log`, heads)])]);
}
