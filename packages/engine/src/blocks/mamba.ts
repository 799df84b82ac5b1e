import { invalidConfig } from '../architectures/config.ts';
import type { Fold } from '../devices/device.ts';
import type { Value } from '../graph/graph-builder.ts';
import { gated } from './activations.ts';
import type { Block, Described, LayerScope } from './block.ts';
import { type Convolution, convolver, tailShape } from './convolution.ts';
import { ratesOf, stepper } from './decay.ts';
import { normEach } from './norms.ts';

/** Mamba-2, written as linear attention with decay: its C are the queries, its B the keys, and its Δx the values. */
export interface Mamba extends Described<'mamba'> {
  heads: number;
  headSize: number;
  /** The heads of a group share B and C, and are normalised together. */
  groups: number;
  stateSize: number;
  kernel: number;
  biases: { projections: boolean; convolution: boolean };
  /** The least and the greatest Δ. */
  stepRange: [number, number] | undefined;
}

export const mamba: Block<Mamba> = {
  check({ heads, groups }) {
    if (heads % groups) throw invalidConfig("Mamba's groups must divide its heads");
  },

  states(own) {
    const convolution = convolutionOf(own);
    const shapes = [tailShape(convolution), [1, own.heads, own.stateSize, own.headSize]];
    return [{ kind: 'recurrent', shapes, width: convolution.channels + own.heads }];
  },

  build(own, input, layer) {
    const scope = { ...layer, name: `${layer.name}.mamba` };
    const {
      graph,
      products,
      device,
      model,
      name,
      states: [state = -1],
    } = scope;
    const {
      heads,
      groups,
      biases: { projections: bias },
    } = own;
    const [size, width] = [heads * own.headSize, convolutionOf(own).channels + heads];
    const projected = products.of(input, model.hiddenSize)({ name: `${name}.in_proj`, outputs: size + width, bias });
    const part = graph.split(projected, size, width);

    const mixed = gated(graph, 'silu', part(0), device.recur(scope, state, part(1), size, folder(own, scope)));
    const normal = normEach(scope, undefined, scope.narrow(mixed), groups, size / groups);
    const inner = graph.node('Mul', [normal, products.vector(`${name}.norm.weight`, size)]);
    const linear = { name: `${name}.out_proj`, outputs: model.hiddenSize, bias, factor: model.multipliers.residual };
    return products.of(inner, size)(linear);
  },
};

function convolutionOf({ heads, headSize, groups, stateSize, kernel, biases }: Mamba): Convolution {
  return { channels: heads * headSize + 2 * groups * stateSize, kernel, bias: biases.convolution, activation: 'silu' };
}

function folder(own: Mamba, scope: LayerScope): Fold {
  const { graph, products, name } = scope;
  const { heads, headSize, groups, stateSize, stepRange } = own;
  const convolution = convolutionOf(own);
  const convolve = convolver(scope, `${name}.conv1d`, convolution);
  const stepsFor = stepper(scope, name, heads);
  const rates = ratesOf(scope, name, heads);
  const skips = products.vector(`${name}.D`, heads);
  const byHead = (value: Value, factors: Value) => {
    const product = graph.node('Mul', [
      graph.reshape(value, -1, heads, headSize),
      graph.reshape(factors, -1, heads, 1),
    ]);
    return graph.reshape(product, 1, -1, heads * headSize);
  };

  return (tokens, [past, matrices = '']) => {
    const token = graph.split(tokens, convolution.channels, heads);
    const { output, tail } = convolve(token(0), past);
    const part = graph.split(output, heads * headSize, groups * stateSize, groups * stateSize);
    const free = stepsFor(token(1));
    const steps = stepRange ? graph.node('Clip', [free, ...stepRange.map((end) => graph.scalar(end))]) : free;
    const inputs = [part(2), part(1), byHead(part(0), steps), matrices, graph.node('Mul', [steps, rates])];
    const result = graph.nodeWithOutputs('com.microsoft.LinearAttention', inputs, 2, {
      update_rule: 'gated',
      q_num_heads: groups,
      kv_num_heads: heads,
      scale: { float: 1 },
    });
    return { output: graph.node('Add', [result(0), byHead(part(0), skips)]), tensors: [tail, result(1)] };
  };
}
