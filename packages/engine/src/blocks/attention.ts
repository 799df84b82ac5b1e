import type { Rope } from '../architectures/architecture.ts';
import { invalidConfig, unsupported } from '../architectures/config.ts';
import type { Attend } from '../devices/device.ts';
import type { GraphBuilder, Value } from '../graph/graph-builder.ts';
import { positionsOf } from '../graph/ports.ts';
import type { StateSpec } from '../state/state.ts';
import type { Multiply } from '../weights/products.ts';
import { gated } from './activations.ts';
import type { Block, Described, LayerScope } from './block.ts';
import { normEach } from './norms.ts';
import { rotate } from './rope.ts';

/** Causal attention, in which groups of query heads share a head of keys and values. */
export interface Attention extends Described<'attention'> {
  heads: number;
  keyValueHeads: number;
  headSize: number;
  /** What is normalised head by head, before RoPE. The values' norm has no weights. */
  headNorms: 'none' | 'queries-keys' | 'queries-keys-values';
  /** Without it, the layer has no notion of position. */
  rope: Rope | undefined;
  /** How many tokens a token sees, itself included. Without it, all that came before. */
  window: number | undefined;
  biases: { queryKeyValue: boolean; output: boolean };
  /** Multiplies the scores. Without it, they are divided by the root of the head size. */
  scale?: number;
  /** A query is multiplied by `1 + beta × ln(1 + floor(position / period))`. */
  queryGain?: { beta: number; period: number } | undefined;
  /** An earlier layer whose keys and values this one attends to, having none of its own. */
  borrowsFrom?: number;
  /** There is no value projection: the keys' one serves for both. */
  valuesFromKeys?: boolean;
  /** Queries, keys and values are parts of `qkv_proj`. */
  fused?: boolean;
  /** Each head of queries is followed by a gate for that head's result. */
  outputGate?: boolean;
  /** Each head has a learned score that can draw attention away from every token. */
  sinks?: boolean;
}

/** For each graph, how to attend to the keys and values of the layers that it has so far. */
const LENDERS = new WeakMap<GraphBuilder, Map<number, Attend>>();

export const attention: Block<Attention> = {
  check({ heads, keyValueHeads, headSize }) {
    if (heads % keyValueHeads) throw invalidConfig('the key and value heads must divide the heads');
    if (headSize % 8) throw unsupported(`heads of size ${headSize}, which is not a multiple of 8`);
  },

  states({ keyValueHeads: heads, headSize, window, borrowsFrom }, type) {
    if (borrowsFrom !== undefined) return [];
    const shape = { heads, headSize, type };
    const spec: StateSpec = window ? { kind: 'window', window, ...shape } : { kind: 'growing', ...shape };
    return [spec, spec];
  },

  build(own, input, scope) {
    const { graph, products, model, name, rows } = scope;
    const { heads, headSize, scale = headSize ** -0.5, borrowsFrom: owner = scope.index } = own;
    const multiply = products.of(input, model.hiddenSize);
    const { projected, gate } = splitGate(own, scope, project(own, scope, multiply, 'q'));
    const queries = place(own, scope, 'q', projected);

    const lenders = LENDERS.get(graph) ?? new Map<number, Attend>();
    const attend = lenders.get(owner) ?? remember(own, scope, multiply);
    LENDERS.set(graph, lenders.set(owner, attend));

    const sinks = own.sinks ? products.vector(`${name}.self_attn.sinks`, heads) : undefined;
    const attended = attend(scope.narrow(amplify(own, scope, queries)), { heads, scale, rows: rows.output, sinks });
    return products.of(
      gate ? gated(graph, 'sigmoid', scope.narrow(gate), attended) : attended,
      heads * headSize,
    )({
      name: `${name}.self_attn.o_proj`,
      outputs: model.hiddenSize,
      bias: own.biases.output,
      factor: model.multipliers.residual,
    });
  },
};

function remember(own: Attention, scope: LayerScope, multiply: Multiply): Attend {
  const { keyValueHeads, headSize, headNorms, valuesFromKeys } = own;
  const projected = project(own, scope, multiply, 'k');
  const keys = place(own, scope, 'k', projected);
  const raw = valuesFromKeys ? projected : project(own, scope, multiply, 'v');
  const values = headNorms === 'queries-keys-values' ? normEach(scope, undefined, raw, keyValueHeads, headSize) : raw;
  return scope.device.remember(scope, scope.states, { keys, values });
}

function headsOf(own: Attention, letter: string): number {
  return letter === 'q' ? own.heads : own.keyValueHeads;
}

function project(own: Attention, { name }: LayerScope, multiply: Multiply, letter: 'q' | 'k' | 'v'): Value {
  const [queries, keys] = [own.heads * own.headSize * (own.outputGate ? 2 : 1), own.keyValueHeads * own.headSize];
  const count = letter === 'q' ? queries : keys;
  if (!own.fused)
    return multiply({ name: `${name}.self_attn.${letter}_proj`, outputs: count, bias: own.biases.queryKeyValue });
  const first = { q: 0, k: queries, v: queries + keys }[letter];
  return multiply({ name: `${name}.self_attn.qkv_proj`, outputs: queries + 2 * keys, part: { first, count } });
}

function splitGate({ outputGate, heads, headSize }: Attention, { graph }: LayerScope, projected: Value) {
  if (!outputGate) return { projected, gate: undefined };
  const part = graph.split(graph.reshape(projected, -1, 2 * headSize), headSize, headSize);
  const whole = (index: number) => graph.reshape(part(index), 1, -1, heads * headSize);
  return { projected: whole(0), gate: whole(1) };
}

function place(own: Attention, scope: LayerScope, letter: 'q' | 'k', value: Value): Value {
  const name = `${scope.name}.self_attn.${letter}_norm`;
  const normal = own.headNorms === 'none' ? value : normEach(scope, name, value, headsOf(own, letter), own.headSize);
  return own.rope ? rotate(scope, normal, headsOf(own, letter), own.rope, scope.rows.input) : normal;
}

function amplify({ queryGain }: Attention, { graph, ports, rows }: LayerScope, queries: Value): Value {
  if (!queryGain) return queries;
  const { beta, period } = queryGain;
  const gains = ports.input(`query_gains.${rows.input}.${beta}.${period}`, 'float32', (run) => {
    const data = Float32Array.from(
      positionsOf(run, rows.input),
      (at) => 1 + beta * Math.log1p(Math.floor(at / period)),
    );
    return { data, dimensions: [data.length, 1] };
  });
  return graph.node('Mul', [queries, gains]);
}
