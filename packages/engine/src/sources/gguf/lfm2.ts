import type { Family } from './families.ts';
import { firstOf, layersWith, llamaConfig } from './llama-config.ts';
import { EXPERT_NAMES, HEAD_NORM_NAMES, LLAMA_NAMES } from './names.ts';

export const lfm2: Family = {
  names: {
    ...LLAMA_NAMES,
    ...HEAD_NORM_NAMES,
    ...EXPERT_NAMES,
    token_embd_norm: 'norm',
    'shortconv.conv': 'conv.conv',
    'shortconv.in_proj': 'conv.in_proj',
    'shortconv.out_proj': 'conv.out_proj',
  },
  config(header) {
    const { settings } = header;
    const base = llamaConfig(header);
    return {
      ...base,
      model_type: base.num_experts ? 'lfm2_moe' : 'lfm2',
      layer_types: layersWith(header, 'shortconv.conv.weight').map((has) => (has ? 'conv' : 'full_attention')),
      norm_eps: base.rms_norm_eps,
      block_auto_adjust_ff_dim: false,
      conv_L_cache: settings.count('shortconv.l_cache'),
      conv_bias: firstOf(header, 'shortconv.conv.bias') !== undefined,
      num_dense_layers: settings.optionalCount('leading_dense_block_count') ?? 0,
      use_expert_bias: firstOf(header, 'exp_probs_b.bias') !== undefined,
      routed_scaling_factor: settings.number('expert_weights_scale', 1),
    };
  },
};
