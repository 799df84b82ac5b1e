import { type Activation, gated } from './activations.ts';
import type { Block, Described } from './block.ts';

/** A gated MLP. */
export interface Mlp extends Described<'mlp'> {
  size: number;
  activation: Activation;
  bias: boolean;
  /** Gate and up are the halves of `shared_mlp.input_linear`. */
  fused?: boolean;
}

export const mlp: Block<Mlp> = {
  build({ size: count, activation, bias, fused }, input, { graph, products, model, name }) {
    const multiply = products.of(input, model.hiddenSize);
    const widen = (own: string, first: number) =>
      fused
        ? multiply({ name: `${name}.shared_mlp.input_linear`, outputs: 2 * count, part: { first, count } })
        : multiply({ name: `${name}.mlp.${own}`, outputs: count, bias });
    const inner = gated(graph, activation, widen('gate_proj', 0), widen('up_proj', count));
    const down = fused ? `${name}.shared_mlp.output_linear` : `${name}.mlp.down_proj`;
    const linear = { name: down, outputs: model.hiddenSize, bias, factor: model.multipliers.residual };
    return products.of(inner, count)(linear);
  },
};
