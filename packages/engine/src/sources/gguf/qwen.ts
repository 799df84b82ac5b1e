import type { Family } from './families.ts';
import type { Header } from './header.ts';
import { firstOf, layersWith, llamaConfig, sharedSizeOf } from './llama-config.ts';
import { EXPERT_NAMES, HEAD_NORM_NAMES, LLAMA_NAMES, recurrentNames } from './names.ts';

const NAMES = { ...LLAMA_NAMES, ...HEAD_NORM_NAMES, ...EXPERT_NAMES };

function mixture(header: Header) {
  const dense = layersWith(header, 'ffn_up.weight').flatMap((has, index) => (has ? [index] : []));
  return { norm_topk_prob: true, mlp_only_layers: dense, shared_expert_intermediate_size: sharedSizeOf(header) };
}

export const qwen3Moe: Family = {
  names: NAMES,
  config: (header) => ({ ...llamaConfig(header), ...mixture(header), model_type: 'qwen3_moe' }),
};

/** The families with Gated DeltaNet. The converter reorders the value heads of all but Qwen3-Next. */
export function qwenHybrid(type: string): Family {
  return {
    names: {
      ...NAMES,
      ...recurrentNames('linear_attn'),
      post_attention_norm: 'post_attention_layernorm',
      attn_qkv: 'linear_attn.in_proj_qkv',
      attn_gate: 'linear_attn.in_proj_z',
      ssm_in: 'linear_attn.in_proj_qkvz',
      ssm_beta: 'linear_attn.in_proj_b',
      ssm_alpha: 'linear_attn.in_proj_a',
      ssm_ba: 'linear_attn.in_proj_ba',
    },
    normShift: 1,
    joined: ({ settings }) => ({
      attn_qkv_gate: ['attn_qkv', 'attn_gate', settings.count('ssm.inner_size')],
      ssm_beta_alpha: ['ssm_beta', 'ssm_alpha', settings.count('ssm.time_step_rank')],
    }),
    config(header) {
      const { settings } = header;
      const valueHeads = settings.count('ssm.time_step_rank');
      return {
        ...llamaConfig(header),
        ...mixture(header),
        model_type: type,
        layer_types: layersWith(header, 'ssm_a').map((has) => (has ? 'linear_attention' : 'full_attention')),
        linear_conv_kernel_dim: settings.count('ssm.conv_kernel'),
        linear_num_key_heads: settings.count('ssm.group_count'),
        linear_key_head_dim: settings.count('ssm.state_size'),
        linear_num_value_heads: valueHeads,
        linear_value_head_dim: settings.count('ssm.inner_size') / valueHeads,
        tiled_value_heads: type !== 'qwen3_next',
        split_projections: !firstOf(header, 'ssm_in.weight'),
      };
    },
  };
}
