import type { Value } from '../graph/graph-builder.ts';
import { type Activation, activate, type Clamp, clampGated, gated } from './activations.ts';
import type { Block, Described, LayerScope } from './block.ts';

export interface Mlp extends Described<'mlp'> {
  size: number;
  activation: Activation;
  bias: boolean;
  /** There is no gate: the activation is applied to the one projection. */
  gateless?: boolean;
  clamp?: Clamp;
  /** Its name in the layer, if that is not `mlp`. */
  module?: string;
  /** The names of the matrices, if gate and up are the halves of one. */
  fused?: { gateUp: string; down: string } | undefined;
}

export const mlp: Block<Mlp> = {
  build(own, input, scope) {
    const { products, model, name } = scope;
    const { size, bias, module = 'mlp', fused } = own;
    const down = `${name}.${module}.${fused?.down ?? 'down_proj'}`;
    const linear = { name: down, outputs: model.hiddenSize, bias, factor: model.multipliers.residual };
    return products.of(widen(own, input, scope), size)(linear);
  },
};

function widen(own: Mlp, input: Value, { graph, products, model, name }: LayerScope): Value {
  const { size: count, activation, bias, clamp, module = 'mlp', fused } = own;
  const multiply = products.of(input, model.hiddenSize);
  const project = (matrix: string, first: number) =>
    fused
      ? multiply({ name: `${name}.${module}.${fused.gateUp}`, outputs: 2 * count, part: { first, count } })
      : multiply({ name: `${name}.${module}.${matrix}`, outputs: count, bias });
  if (own.gateless) return activate(graph, activation, project('up_proj', 0));
  const [gate, up] = [project('gate_proj', 0), project('up_proj', count)];
  return clamp ? clampGated(graph, clamp, gate, up) : gated(graph, activation, gate, up);
}
