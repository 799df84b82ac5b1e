import type { Family } from './families.ts';
import type { Header } from './header.ts';
import { layerTypesOf, llamaConfig, rowsOf } from './llama-config.ts';
import { EXPERT_NAMES, HEAD_NORM_NAMES, LLAMA_NAMES, POST_NORM_NAMES } from './names.ts';

const NAMES = { ...LLAMA_NAMES, ...HEAD_NORM_NAMES, ...POST_NORM_NAMES };
const LAYERS_OF_27B = 62;

function gemmaConfig(header: Header) {
  const { settings } = header;
  const base = llamaConfig(header);
  const cap = 'final_logit_softcapping';
  return {
    ...base,
    layer_types: layerTypesOf(header, 6),
    rope_parameters: {
      full_attention: base.rope_parameters,
      sliding_attention: { rope_theta: settings.number('rope.freq_base_swa', 10_000) },
    },
    [cap]: settings.has(cap) && !settings.is(cap, 0) ? settings.number(cap) : null,
  };
}

export const gemma3: Family = {
  names: NAMES,
  normShift: 1,
  config(header) {
    const base = gemmaConfig(header);
    // The file does not hold the attention's scale. Like llama.cpp, Tenon knows the one exception by its depth.
    const scalar =
      base.num_hidden_layers === LAYERS_OF_27B ? base.hidden_size / base.num_attention_heads : base.head_dim;
    return { ...base, model_type: 'gemma3_text', query_pre_attn_scalar: scalar };
  },
};

export const gemma4: Family = {
  names: {
    ...NAMES,
    ...EXPERT_NAMES,
    'ffn_gate_inp.scale': 'mlp.gate.scale',
    'ffn_down_exps.scale': 'mlp.gate.per_expert_scale',
    pre_ffw_norm_2: 'pre_feedforward_layernorm_2',
    post_ffw_norm_1: 'post_feedforward_layernorm_1',
    post_ffw_norm_2: 'post_feedforward_layernorm_2',
    'layer_output_scale.weight': 'layer_scalar',
    per_layer_token_embd: 'embed_tokens_per_layer',
    per_layer_model_proj: 'per_layer_model_projection',
    per_layer_proj_norm: 'per_layer_projection_norm',
    inp_gate: 'per_layer_input_gate',
    proj: 'per_layer_projection',
    post_norm: 'post_per_layer_input_norm',
  },
  config(header) {
    const { settings, tensors } = header;
    const base = gemmaConfig(header);
    const keysOf = (type: string) => `blk.${base.layer_types.indexOf(type)}.attn_k.weight`;
    const localSize = settings.count('attention.key_length_swa');
    const global = {
      head_dim: base.head_dim,
      num_key_value_heads: rowsOf(header, keysOf('full_attention')) / base.head_dim,
    };
    return {
      ...base,
      model_type: 'gemma4_text',
      ...(base.num_experts && { enable_moe_block: true, top_k_experts: base.num_experts_per_tok }),
      head_dim: localSize,
      num_key_value_heads: rowsOf(header, keysOf('sliding_attention')) / localSize,
      per_layer_config: Object.fromEntries(
        base.layer_types.flatMap((type, index) => (type === 'full_attention' ? [[index, global]] : [])),
      ),
      attention_k_eq_v: !tensors.has(keysOf('full_attention').replace('attn_k', 'attn_v')),
      num_kv_shared_layers: settings.optionalCount('attention.shared_kv_layers') ?? 0,
      use_double_wide_mlp: rowsOf(header, `blk.${base.num_hidden_layers - 1}.ffn_up.weight`) > base.intermediate_size,
      hidden_size_per_layer_input: settings.optionalCount('embedding_length_per_layer_input') ?? 0,
    };
  },
};
