import { invalidConfig } from '../architectures/config.ts';
import type { Fold } from '../devices/device.ts';
import type { GraphBuilder, Value } from '../graph/graph-builder.ts';
import { gated } from './activations.ts';
import type { Block, Described, LayerScope } from './block.ts';
import { type Convolution, convolver, tailShape } from './convolution.ts';
import { ratesOf, stepper } from './decay.ts';
import { exactProduct } from './exact-product.ts';
import { normEach } from './norms.ts';

/** Added to the sum of a head's squares when it is scaled to unit length. */
const LENGTH_EPSILON = 1e-6;

/** Gated DeltaNet: each head keeps a matrix from keys to values, which decays and which each token corrects. */
export interface GatedDelta extends Described<'gated-delta'> {
  keyHeads: number;
  keySize: number;
  valueHeads: number;
  valueSize: number;
  kernel: number;
  /** Which projections are one matrix, key head by key head: `in_proj_qkvz`, and `in_proj_ba`. */
  fused: { features: boolean; rates: boolean };
  /** The value heads take the key heads by turns, as in a GGUF file, and not in runs. */
  tiled: boolean;
}

export const gatedDelta: Block<GatedDelta> = {
  check({ keyHeads, valueHeads }) {
    if (valueHeads % keyHeads) throw invalidConfig('the linear key heads must divide the value heads');
  },

  states(own) {
    const convolution = convolutionOf(own);
    const shapes = [tailShape(convolution), [1, own.valueHeads, own.keySize, own.valueSize]];
    return [{ kind: 'recurrent', shapes, width: convolution.channels + 2 * own.valueHeads }];
  },

  build(own, input, layer) {
    // Unlike the model's other norms, this block's has its weights stored as they are.
    const model = { ...layer.model, norms: { ...layer.model.norms, offset: 0 } };
    const scope = { ...layer, model, name: `${layer.name}.linear_attn` };
    const {
      graph,
      products,
      device,
      name,
      states: [state = -1],
    } = scope;
    const { valueHeads: heads, valueSize } = own;
    const { features, gate } = projectFeatures(own, scope, input);
    const { strength, time } = projectRates(own, scope, input);
    const decay = graph.node('Mul', [stepper(scope, name, heads)(time), ratesOf(scope, name, heads)]);
    const tokens = graph.node('Concat', [features, decay, graph.node('Sigmoid', [strength])], { axis: 2 });

    const mixed = scope.narrow(device.recur(scope, state, tokens, heads * valueSize, folder(own, scope)));
    const inner = gated(graph, 'silu', scope.narrow(gate), normEach(scope, `${name}.norm`, mixed, heads, valueSize));
    return products.of(inner, heads * valueSize)({ name: `${name}.out_proj`, outputs: model.hiddenSize });
  },
};

function convolutionOf({ keyHeads, keySize, valueHeads, valueSize, kernel }: GatedDelta): Convolution {
  return { channels: 2 * keyHeads * keySize + valueHeads * valueSize, kernel, bias: false, activation: 'silu' };
}

/** The queries, keys and values side by side, and the gate of the result. */
function projectFeatures(own: GatedDelta, { graph, products, model, name }: LayerScope, input: Value) {
  const [keys, values] = [own.keyHeads * own.keySize, own.valueHeads * own.valueSize];
  const multiply = products.of(input, model.hiddenSize);
  if (!own.fused.features) {
    const features = multiply({ name: `${name}.in_proj_qkv`, outputs: 2 * keys + values });
    return { features, gate: multiply({ name: `${name}.in_proj_z`, outputs: values }) };
  }
  const all = multiply({ name: `${name}.in_proj_qkvz`, outputs: 2 * (keys + values) });
  const part = ungroup(graph, all, own.keyHeads, [keys, keys, values, values]);
  return { features: graph.node('Concat', [part(0), part(1), part(2)], { axis: 2 }), gate: part(3) };
}

function projectRates({ fused, keyHeads, valueHeads: heads }: GatedDelta, scope: LayerScope, input: Value) {
  const project = (own: string, outputs: number) => exactProduct(scope, `${scope.name}.in_proj_${own}`, input, outputs);
  if (!fused.rates) return { strength: project('b', heads), time: project('a', heads) };
  const part = ungroup(scope.graph, project('ba', 2 * heads), keyHeads, [heads, heads]);
  return { strength: part(0), time: part(1) };
}

/** Gathers parts of these sizes from a row of groups, each of which holds its share of every part. */
function ungroup(graph: GraphBuilder, value: Value, groups: number, sizes: number[]): (index: number) => Value {
  const shares = sizes.map((size) => size / groups);
  const part = graph.split(
    graph.reshape(
      value,
      -1,
      shares.reduce((sum, share) => sum + share),
    ),
    ...shares,
  );
  return (index) => graph.reshape(part(index), 1, -1, sizes[index] ?? 0);
}

function folder(own: GatedDelta, scope: LayerScope): Fold {
  const { graph, name } = scope;
  const { keyHeads, keySize, valueHeads, valueSize } = own;
  const convolution = convolutionOf(own);
  const convolve = convolver(scope, `${name}.conv1d`, convolution);
  const keys = keyHeads * keySize;
  const repeats = own.tiled ? valueHeads / keyHeads : 1;
  // Unit length is an RMS norm, divided by the root of the size.
  const gains = graph.constant('float32', [keySize], new Float32Array(keySize).fill(keySize ** -0.5));
  const epsilon = { float: LENGTH_EPSILON / keySize };
  const unit = (value: Value) => {
    const heads = graph.node('SimplifiedLayerNormalization', [graph.reshape(value, -1, keySize), gains], { epsilon });
    const row = graph.reshape(heads, 1, -1, keys);
    return repeats > 1 ? graph.node('Concat', Array(repeats).fill(row), { axis: 2 }) : row;
  };

  return (tokens, [past, matrices = '']) => {
    const token = graph.split(tokens, convolution.channels, valueHeads, valueHeads);
    const { output, tail } = convolve(token(0), past);
    const part = graph.split(output, keys, keys, valueHeads * valueSize);
    const inputs = [unit(part(0)), unit(part(1)), part(2), matrices, token(1), token(2)];
    const result = graph.nodeWithOutputs('com.microsoft.LinearAttention', inputs, 2, {
      update_rule: 'gated_delta',
      q_num_heads: keyHeads * repeats,
      kv_num_heads: valueHeads,
      scale: { float: keySize ** -0.5 },
    });
    return { output: result(0), tensors: [tail, result(1)] };
  };
}
