/** transformers' names by llama.cpp's, without `.weight` or `.bias`, and for a layer's tensors without the layer. */
export type Names = Readonly<Record<string, string>>;

export const LLAMA_NAMES: Names = {
  token_embd: 'embed_tokens',
  output: 'lm_head',
  output_norm: 'norm',
  attn_norm: 'input_layernorm',
  attn_q: 'self_attn.q_proj',
  attn_k: 'self_attn.k_proj',
  attn_v: 'self_attn.v_proj',
  attn_output: 'self_attn.o_proj',
  ffn_norm: 'post_attention_layernorm',
  ffn_gate: 'mlp.gate_proj',
  ffn_up: 'mlp.up_proj',
  ffn_down: 'mlp.down_proj',
};

export const HEAD_NORM_NAMES: Names = { attn_q_norm: 'self_attn.q_norm', attn_k_norm: 'self_attn.k_norm' };

/** For a layer with a norm after each block. */
export const POST_NORM_NAMES: Names = {
  ffn_norm: 'pre_feedforward_layernorm',
  post_attention_norm: 'post_attention_layernorm',
  post_ffw_norm: 'post_feedforward_layernorm',
};

/** A name that ends in `!` is a bare parameter, which the converter gave a `.weight`. */
export function renamed(name: string, names: Names): string | undefined {
  const [, layer, stem = '', suffix] = /^(?:blk\.(\d+)\.)?(\w+)(\.weight|\.bias)$/.exec(name) ?? [];
  if (!Object.hasOwn(names, stem)) return undefined;
  return `${layer ? `layers.${layer}.` : ''}${names[stem]}${suffix}`.replace('!.weight', '');
}
