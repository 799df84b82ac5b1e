import { invalidConfig } from '../architectures/config.ts';
import type { Value } from '../graph/graph-builder.ts';
import { countOf } from '../graph/ports.ts';
import { gated } from './activations.ts';
import type { Block, Described, LayerScope } from './block.ts';
import { exactProduct } from './exact-product.ts';
import { type Mlp, mlp } from './mlp.ts';
import { betweenNorms } from './norms.ts';
import { type Router, type Routes, route } from './router.ts';

/** Beyond so many experts, the branches that are not taken would cost as much as the work, so they form a tree. */
const MOST_IN_A_ROW = 64;
const FAN_OUT = 6;

/** A mixture of experts. The norms of `expert` stand around the whole mixture. */
export interface Experts extends Described<'experts'> {
  router: Router;
  expert: Mlp;
  /** An MLP that every token goes through. */
  shared?: Mlp | undefined;
  /** The shared MLP's result has a gate. */
  sharedGate?: boolean;
  /** The experts work in a space of this size, between two projections. */
  latent?: { size: number; bias: boolean } | undefined;
}

export const experts: Block<Experts> = {
  check({ router }) {
    if (router.chosen > router.count) throw invalidConfig('a token cannot have more experts than there are');
  },

  build: mixture,
};

function mixture(own: Experts, input: Value, scope: LayerScope): Value {
  const { graph, name } = scope;
  const { shared, expert } = own;
  const routes = route(own.router, input, scope);
  const mixed = betweenNorms(scope, expert.norms, input, (normal) => inLatentSpace(own, normal, routes, scope));
  if (!shared) return mixed;
  const common = betweenNorms(scope, shared.norms, input, (normal) => mlp.build(shared, normal, scope));
  const gate = own.sharedGate && exactProduct(scope, `${name}.mlp.shared_expert_gate`, input, 1);
  return graph.node('Add', [mixed, gate ? gated(graph, 'sigmoid', gate, common) : common]);
}

function inLatentSpace(own: Experts, input: Value, routes: Routes, scope: LayerScope): Value {
  const { products, model, name } = scope;
  if (!own.latent) return mix(own, input, routes, scope);
  const { size, bias } = own.latent;
  const latent = products.of(input, model.hiddenSize)({ name: `${name}.mlp.fc1_latent_proj`, outputs: size, bias });
  const mixed = mix(own, latent, routes, { ...scope, model: { ...model, hiddenSize: size } });
  return products.of(mixed, size)({ name: `${name}.mlp.fc2_latent_proj`, outputs: model.hiddenSize, bias });
}

function mix(own: Experts, input: Value, routes: Routes, scope: LayerScope): Value {
  const { graph, ports, rows } = scope;
  const build = () => oneByOne(own, input, routes, scope);
  if (rows.input === 'all') return build();
  const any = ports.flag('any_wanted', (run) => run.some((seat) => countOf(seat, 'wanted') > 0));
  return graph.choose(any, build, () => graph.node('Identity', [input]));
}

/** Sorts the tokens by expert, and gives each expert a branch, which runs only if it has any. */
function oneByOne({ router, expert }: Experts, input: Value, routes: Routes, scope: LayerScope): Value {
  const { graph, model } = scope;
  const picks = graph.reshape(routes.chosen, -1);
  const ascending = (list: Value) =>
    graph.nodeWithOutputs('TopK', [list, graph.node('Shape', [list])], 2, { largest: 0 })(1);
  const order = ascending(picks);
  const sorted = graph.node('Gather', [input, graph.node('Div', [order, graph.integers(router.chosen)])], { axis: 1 });
  const edges = graph.integers(...Array.from({ length: router.count + 1 }, (_, index) => index));
  const below = graph.cast(graph.node('Less', [graph.reshape(picks, -1, 1), edges]), 'int64');
  const starts = graph.node('ReduceSum', [below, graph.integers(0)], { keepdims: 0 });
  const startsOf = (...experts: number[]) => graph.node('Gather', [starts, graph.integers(...experts)]);
  const empty = graph.constant('float32', [1, 0, model.hiddenSize], new Float32Array(0));

  /** The results of a range of experts. */
  function among(first: number, end: number): Value {
    if (end - first === 1) {
      const tokens = graph.node('Slice', [sorted, startsOf(first), startsOf(end), graph.integers(1)]);
      return mlp.build({ ...expert, module: `mlp.experts.${first}` }, tokens, scope);
    }
    const step = router.count <= MOST_IN_A_ROW ? 1 : Math.ceil((end - first) / FAN_OUT);
    const firsts = Array.from({ length: Math.ceil((end - first) / step) }, (_, part) => first + part * step);
    const ends = [...firsts.slice(1), end];
    const any = graph.node('Less', [startsOf(...firsts), startsOf(...ends)]);
    const anyIn = graph.nodeWithOutputs('Split', [any], firsts.length, { num_outputs: firsts.length });
    const parts = firsts.map((from, part) =>
      graph.choose(
        anyIn(part),
        () => among(from, ends[part] as number),
        () => graph.node('Identity', [empty]),
      ),
    );
    return graph.node('Concat', parts, { axis: 1 });
  }

  const byToken = graph.node('Gather', [among(0, router.count), ascending(order)], { axis: 1 });
  const weights = graph.reshape(
    graph.node('GatherElements', [routes.weights, routes.chosen], { axis: 1 }),
    -1,
    1,
    router.chosen,
  );
  const sums = graph.node('MatMul', [weights, graph.reshape(byToken, -1, router.chosen, model.hiddenSize)]);
  return graph.reshape(sums, 1, -1, model.hiddenSize);
}
