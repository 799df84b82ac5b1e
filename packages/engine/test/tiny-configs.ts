const SIZES = {
  vocab_size: 160,
  hidden_size: 64,
  intermediate_size: 96,
  num_hidden_layers: 4,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  max_position_embeddings: 2048,
  rms_norm_eps: 1e-5,
  pad_token_id: 0,
  bos_token_id: 1,
  eos_token_id: 2,
};
const tiny = (model_type: string, fields: Record<string, unknown> = {}): Record<string, unknown> => ({
  model_type,
  ...SIZES,
  ...fields,
});

const multipliers = { embedding_multiplier: 3, attention_multiplier: 0.2, residual_multiplier: 0.4, logits_scaling: 2 };
const gemma = { num_hidden_layers: 6, head_dim: 32, sliding_window: 12 };
const gemma3 = {
  ...gemma,
  query_pre_attn_scalar: 24,
  rope_theta: 50_000,
  rope_scaling: { rope_type: 'linear', factor: 4 },
};
const gemma4 = {
  ...gemma,
  global_head_dim: 64,
  final_logit_softcapping: 4.5,
  vocab_size_per_layer_input: SIZES.vocab_size,
  layer_types: ['sliding', 'sliding', 'full', 'sliding', 'sliding', 'full'].map((kind) => `${kind}_attention`),
};
const vision = { hidden_size: 16, intermediate_size: 16, num_hidden_layers: 1, num_attention_heads: 1 };
const pixtral = { ...vision, model_type: 'pixtral', head_dim: 16, image_size: 28, patch_size: 14 };
const ministral3 = tiny('ministral3', {
  head_dim: 32,
  tie_word_embeddings: true,
  rope_parameters: {
    rope_type: 'yarn',
    rope_theta: 1_000_000,
    factor: 64,
    original_max_position_embeddings: 32,
    mscale: 1,
    mscale_all_dim: 1,
    llama_4_scaling_beta: 0.3,
  },
});
const factors = (step: number) => Array.from({ length: 6 }, (_, pair) => 1 + step * pair);
const mixture = { num_experts: 6, num_experts_per_tok: 2, moe_intermediate_size: 32 };
const sharing = { ...mixture, shared_expert_intermediate_size: 64 };
const delta = {
  head_dim: 32,
  linear_conv_kernel_dim: 4,
  linear_key_head_dim: 16,
  linear_value_head_dim: 16,
  linear_num_key_heads: 2,
  linear_num_value_heads: 6,
  full_attention_interval: 3,
};
const qwen35 = {
  ...delta,
  rope_parameters: { rope_type: 'default', rope_theta: 50_000, partial_rotary_factor: 0.25, mrope_section: [2, 1, 1] },
};
const qwenVision = { depth: 1, hidden_size: 16, intermediate_size: 16, num_heads: 1, out_hidden_size: 64 };
const graniteMamba = {
  ...multipliers,
  layer_types: ['mamba', 'attention', 'mamba', 'mamba'],
  position_embedding_type: 'nope',
  shared_intermediate_size: 80,
  tie_word_embeddings: true,
  mamba_n_heads: 4,
  mamba_d_head: 32,
  mamba_d_state: 16,
  mamba_n_groups: 1,
  mamba_d_conv: 4,
  mamba_expand: 2,
};
const nemotron = {
  num_hidden_layers: 5,
  head_dim: 32,
  layer_norm_epsilon: 1e-5,
  mamba_num_heads: 8,
  mamba_head_dim: 16,
  ssm_state_size: 8,
  n_groups: 2,
  conv_kernel: 4,
};
const nemotronMixture = {
  ...nemotron,
  hybrid_override_pattern: 'ME*ME',
  n_routed_experts: 6,
  num_experts_per_tok: 2,
  moe_intermediate_size: 32,
  moe_shared_expert_intermediate_size: 64,
  routed_scaling_factor: 2.5,
};
const lfm2 = { norm_eps: 1e-5, conv_L_cache: 3, layer_types: ['conv', 'conv', 'full_attention', 'conv'] };
const gptOss = {
  head_dim: 32,
  intermediate_size: 128,
  sliding_window: 12,
  num_local_experts: 6,
  num_experts_per_tok: 2,
  rope_theta: 150_000,
  rope_scaling: { rope_type: 'yarn', factor: 32, original_max_position_embeddings: 64, truncate: false },
};

/** A `config.json` for each family and each choice within one, written as published checkpoints have it. */
export const TINY_CONFIGS = {
  llama: tiny('llama'),
  'llama with biases and as many key heads': tiny('llama', {
    attention_bias: true,
    mlp_bias: true,
    num_key_value_heads: 4,
  }),
  'llama 3': tiny('llama', {
    tie_word_embeddings: true,
    rope_theta: 500_000,
    rope_scaling: {
      rope_type: 'llama3',
      factor: 8,
      low_freq_factor: 1,
      high_freq_factor: 4,
      original_max_position_embeddings: 64,
    },
  }),
  granite: tiny('granite', multipliers),
  'granite 4': tiny('granitemoehybrid', {
    ...multipliers,
    layer_types: Array(4).fill('attention'),
    position_embedding_type: 'rope',
    num_local_experts: 0,
    num_experts_per_tok: 0,
    shared_intermediate_size: 80,
    tie_word_embeddings: true,
  }),
  mistral: tiny('mistral', { sliding_window: 12, head_dim: 32 }),
  'mistral with no window': tiny('mistral', { sliding_window: null }),
  qwen2: tiny('qwen2', { use_sliding_window: false, sliding_window: 12, tie_word_embeddings: true }),
  'qwen2 with windows': tiny('qwen2', { use_sliding_window: true, sliding_window: 12, max_window_layers: 2 }),
  qwen3: tiny('qwen3', { head_dim: 32, rope_theta: 1_000_000 }),
  'qwen3 with YaRN': tiny('qwen3', {
    head_dim: 32,
    rope_scaling: { rope_type: 'yarn', factor: 4, original_max_position_embeddings: 512 },
  }),
  smollm3: tiny('smollm3'),
  'smollm3 with windows': tiny('smollm3', { use_sliding_window: true, sliding_window: 12, no_rope_layer_interval: 2 }),
  'exaone 4': tiny('exaone4', { sliding_window: 12, sliding_window_pattern: 4 }),
  'exaone 4 with no window': tiny('exaone4', { sliding_window: null, layer_types: Array(4).fill('full_attention') }),
  'gemma 3': tiny('gemma3_text', gemma3),
  'gemma 3 inside a multimodal model': {
    model_type: 'gemma3',
    text_config: tiny('gemma3_text', gemma3),
    vision_config: { ...vision, image_size: 28, patch_size: 14 },
    mm_tokens_per_image: 4,
  },
  'gemma 4 with layer embeddings and shared keys': tiny('gemma4_text', {
    ...gemma4,
    hidden_size_per_layer_input: 16,
    num_kv_shared_layers: 2,
    use_double_wide_mlp: true,
  }),
  'gemma 4 with values from keys': tiny('gemma4_text', {
    ...gemma4,
    hidden_size_per_layer_input: 0,
    attention_k_eq_v: true,
    num_global_key_value_heads: 1,
  }),
  'gemma 4 inside a multimodal model': {
    model_type: 'gemma4',
    text_config: tiny('gemma4_text', { ...gemma4, hidden_size_per_layer_input: 16 }),
  },
  ministral: tiny('ministral', {
    head_dim: 32,
    sliding_window: 12,
    layer_types: ['full', 'sliding', 'sliding', 'sliding'].map((kind) => `${kind}_attention`),
  }),
  'ministral 3': ministral3,
  'mistral small 3': {
    model_type: 'mistral3',
    tie_word_embeddings: false,
    text_config: tiny('mistral', { head_dim: 32, sliding_window: null }),
    vision_config: pixtral,
  },
  'ministral 3 inside a multimodal model': { model_type: 'mistral3', text_config: ministral3, vision_config: pixtral },
  'gemma 4 unified': {
    model_type: 'gemma4_unified',
    text_config: tiny('gemma4_unified_text', { ...gemma4, attention_k_eq_v: true, num_global_key_value_heads: 1 }),
  },
  'qwen3 inside a multimodal model': {
    model_type: 'qwen3_vl',
    text_config: tiny('qwen3_vl_text', {
      head_dim: 32,
      rope_theta: 5_000_000,
      rope_scaling: { rope_type: 'default', mrope_interleaved: true, mrope_section: [6, 5, 5] },
    }),
    vision_config: { ...qwenVision, deepstack_visual_indexes: [] },
  },
  phi3: tiny('phi3', { sliding_window: 12 }),
  'phi3 with LongRoPE over part of a head': tiny('phi3', {
    tie_word_embeddings: true,
    partial_rotary_factor: 0.75,
    original_max_position_embeddings: 32,
    rope_scaling: { type: 'longrope', short_factor: factors(0.1), long_factor: factors(2) },
  }),
  'qwen3.5': tiny('qwen3_5_text', qwen35),
  'qwen3.5 inside a multimodal model': {
    model_type: 'qwen3_5',
    tie_word_embeddings: true,
    text_config: tiny('qwen3_5_text', { ...qwen35, linear_num_value_heads: 2, tie_word_embeddings: true }),
    vision_config: qwenVision,
  },
  'qwen3.5 with experts': {
    model_type: 'qwen3_5_moe',
    text_config: tiny('qwen3_5_moe_text', { ...qwen35, ...sharing }),
    vision_config: qwenVision,
  },
  'qwen3 next': tiny('qwen3_next', { ...delta, ...sharing, partial_rotary_factor: 0.25 }),
  'qwen3 with experts': tiny('qwen3_moe', { ...mixture, head_dim: 32, norm_topk_prob: true }),
  'qwen3 with experts in some layers': tiny('qwen3_moe', { ...mixture, mlp_only_layers: [1] }),
  'qwen3 with many experts': tiny('qwen3_moe', { ...mixture, num_experts: 70, num_hidden_layers: 2, head_dim: 32 }),
  'granite with experts': tiny('granitemoe', { ...multipliers, num_local_experts: 6, num_experts_per_tok: 3 }),
  'granite with a shared expert': tiny('granitemoeshared', {
    ...multipliers,
    num_local_experts: 6,
    num_experts_per_tok: 2,
    shared_intermediate_size: 80,
  }),
  'granite 4 with Mamba': tiny('granitemoehybrid', { ...graniteMamba, num_local_experts: 0, num_experts_per_tok: 0 }),
  'granite 4 with Mamba and experts': tiny('granitemoehybrid', {
    ...graniteMamba,
    num_local_experts: 6,
    num_experts_per_tok: 2,
  }),
  'nemotron h': tiny('nemotron_h', { ...nemotron, hybrid_override_pattern: 'M-*M-', time_step_limit: [0.5, 1.5] }),
  'nemotron h with experts': tiny('nemotron_h', nemotronMixture),
  'nemotron h with latent experts': tiny('nemotron_h', { ...nemotronMixture, moe_latent_size: 32 }),
  lfm2: tiny('lfm2', { ...lfm2, block_ff_dim: 130, block_multiple_of: 32 }),
  'lfm2 with biases, as first published': tiny('lfm2', {
    norm_eps: 1e-5,
    conv_bias: true,
    full_attn_idxs: [1, 3],
    block_auto_adjust_ff_dim: false,
  }),
  'lfm2 with experts': tiny('lfm2_moe', { ...lfm2, ...mixture, num_dense_layers: 1 }),
  'gpt-oss': tiny('gpt_oss', { ...gptOss, swiglu_limit: 1.5 }),
  'gemma 4 with experts': tiny('gemma4_text', {
    ...gemma4,
    hidden_size_per_layer_input: 0,
    enable_moe_block: true,
    num_experts: 6,
    top_k_experts: 2,
    moe_intermediate_size: 32,
  }),
  'gpt-oss in MXFP4': tiny('gpt_oss', { ...gptOss, quantization_config: { quant_method: 'mxfp4' } }),
  'qwen3 with experts in FP8': tiny('qwen3_moe', {
    ...mixture,
    quantization_config: { quant_method: 'fp8', weight_block_size: [16, 32] },
  }),
  'ministral 3 in FP8': { ...ministral3, quantization_config: { quant_method: 'fp8', weight_block_size: null } },
};
