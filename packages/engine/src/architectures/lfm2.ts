import type { Mlp } from '../blocks/mlp.ts';
import type { ShortConvolution } from '../blocks/short-convolution.ts';
import type { Mixer } from '../blocks/table.ts';
import type { Architecture, Layer } from './architecture.ts';
import type { Config } from './config.ts';
import { expertsFor, layerType, withFeedForwards, withMixers } from './layers.ts';
import { llama, withAttention } from './llama.ts';

function withConvolutions(file: Config, size: number): Architecture<Layer<Mixer, Mlp>> {
  const config = file.withDefaults({ rope_theta: 1_000_000 }).with({
    intermediate_size: size,
    rms_norm_eps: file.number('norm_eps', 1e-5),
    tie_word_embeddings: file.flag('tie_embedding', file.flag('tie_word_embeddings', true)),
  });
  const base = withAttention(llama(config), () => ({ headNorms: 'queries-keys' }));
  const convolution: ShortConvolution = {
    kind: 'short-convolution',
    norms: { before: 'input_layernorm' },
    convolution: {
      channels: base.hiddenSize,
      kernel: config.count('conv_L_cache', 3),
      bias: config.flag('conv_bias'),
      activation: 'none',
    },
  };
  const attends = (index: number) => !config.has('full_attn_idxs') || config.list('full_attn_idxs').includes(index);
  return withMixers(base, (own, index) => {
    const type = layerType(config, index, ['conv', 'full_attention'], () =>
      attends(index) ? 'full_attention' : 'conv',
    );
    return type === 'conv' ? convolution : own;
  });
}

export function lfm2(config: Config): Architecture {
  const nominal = config.optionalCount('block_ff_dim') ?? config.count('intermediate_size');
  const step = config.count('block_multiple_of', 256);
  const scaled = Math.floor(Math.floor((2 * nominal) / 3) * config.number('block_ffn_dim_multiplier', 1));
  return withConvolutions(
    config,
    config.flag('block_auto_adjust_ff_dim', true) ? Math.ceil(scaled / step) * step : nominal,
  );
}

export function lfm2Moe(config: Config): Architecture {
  const dense = config.withDefaults({ num_dense_layers: 2 }).optionalCount('num_dense_layers') ?? 0;
  return withFeedForwards(withConvolutions(config, config.count('intermediate_size')), (mlp, index) =>
    index < dense
      ? mlp
      : expertsFor(mlp, config, config.count('moe_intermediate_size'), {
          scores: 'sigmoid',
          correction: config.flag('use_expert_bias', true),
          normalising: config.flag('norm_topk_prob', true) ? 1e-6 : undefined,
          gain: config.number('routed_scaling_factor', 1),
        }),
  );
}
