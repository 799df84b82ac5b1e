import type { Family } from './families.ts';
import { layersOf, llamaConfig, sharedSizeOf } from './llama-config.ts';
import { MAMBA_NAMES, mambaOf } from './mamba.ts';
import { EXPERT_NAMES, LLAMA_NAMES } from './names.ts';

/** Each type of layer, by a tensor that only it has. */
const TYPES = Object.entries({
  ssm_a: 'linear_attention',
  'attn_q.weight': 'full_attention',
  'ffn_gate_inp.weight': 'moe',
});

export const nemotronH: Family = {
  names: {
    ...LLAMA_NAMES,
    ...EXPERT_NAMES,
    ...MAMBA_NAMES,
    ffn_latent_down: 'mlp.fc1_latent_proj',
    ffn_latent_up: 'mlp.fc2_latent_proj',
  },
  interleaved: true,
  config(header) {
    const { settings, tensors } = header;
    const base = llamaConfig(header);
    const { heads, headSize, stateSize, bias, fields } = mambaOf(header);
    const typeOf = (index: number) => TYPES.find(([name]) => tensors.has(`blk.${index}.${name}`))?.[1] ?? 'mlp';
    return {
      ...base,
      ...fields,
      model_type: 'nemotron_h',
      layers_block_type: layersOf(header).map(typeOf),
      layer_norm_epsilon: base.rms_norm_eps,
      // It has no RoPE, and the converter writes a size for it that may fit no head.
      partial_rotary_factor: 1,
      mamba_num_heads: heads,
      mamba_head_dim: headSize,
      ssm_state_size: stateSize,
      use_bias: bias,
      moe_shared_expert_intermediate_size: sharedSizeOf(header),
      moe_latent_size: settings.optionalCount('moe_latent_size') ?? null,
      norm_topk_prob: settings.flag('expert_weights_norm'),
      routed_scaling_factor: settings.number('expert_weights_scale', 1),
      n_group: settings.optionalCount('expert_group_count') ?? 1,
      topk_group: settings.optionalCount('expert_group_used_count') ?? 1,
    };
  },
};
