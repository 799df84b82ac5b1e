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
};
