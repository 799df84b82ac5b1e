import type { Experts } from '../blocks/experts.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Router } from '../blocks/router.ts';
import type { Architecture, Layer } from './architecture.ts';
import { type Config, invalidConfig, unsupported } from './config.ts';

/** Twice as many as any model has. */
const MAX_EXPERTS = 1024;
/** The older names of layer types. */
const RESPELT = new Map<unknown, string>([
  ['attention', 'full_attention'],
  ['mamba', 'linear_attention'],
]);

/** Replaces each layer's mixer. */
export function withMixers<M, F, N>(
  model: Architecture<Layer<M, F>>,
  change: (own: M, index: number) => N,
): Architecture<Layer<N, F>> {
  return { ...model, layers: model.layers.map((layer, index) => ({ ...layer, mixer: change(layer.mixer, index) })) };
}

/** Replaces each layer's feed-forward block. */
export function withFeedForwards<M, F, G>(
  model: Architecture<Layer<M, F>>,
  change: (own: F, index: number) => G,
): Architecture<Layer<M, G>> {
  return {
    ...model,
    layers: model.layers.map((layer, index) => ({ ...layer, feedForward: change(layer.feedForward, index) })),
  };
}

/** A layer's entry in `layer_types`, which must be one of those `known`. */
export function layerType<Type extends string>(config: Config, index: number, known: Type[], usual: () => Type): Type {
  const listed = config.has('layer_types') ? config.list('layer_types')[index] : usual();
  if (listed === undefined) throw invalidConfig('"layer_types" has too few entries');
  const type = known.find((each) => each === (RESPELT.get(listed) ?? listed));
  if (!type) throw unsupported(`a layer of type ${JSON.stringify(listed)}`);
  return type;
}

/** The usual mixture in place of an MLP: experts like it but of this size, weighed by a softmax over the chosen. */
export function expertsFor(mlp: Mlp, config: Config, size: number, router: Partial<Router> = {}): Experts {
  const key = ['num_experts', 'n_routed_experts'].find((each) => config.has(each)) ?? 'num_local_experts';
  return {
    kind: 'experts',
    norms: mlp.norms,
    router: {
      count: config.count(key, undefined, MAX_EXPERTS),
      chosen: router.chosen ?? config.count('num_experts_per_tok'),
      scores: 'softmax',
      normalising: 0,
      ...router,
    },
    expert: { ...mlp, norms: {}, size },
  };
}

/** The MLP that stands beside a mixture's experts. */
export function sharedExpert(mlp: Mlp, size: number): Mlp {
  return { ...mlp, norms: {}, size, module: 'mlp.shared_expert' };
}
