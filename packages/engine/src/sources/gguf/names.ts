/** The blocks' names by llama.cpp's, without the layer. A key with no `.weight` or `.bias` stands for both. */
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

export const EXPERT_NAMES: Names = {
  ffn_gate_inp: 'mlp.gate',
  'exp_probs_b.bias': 'mlp.gate.e_score_correction_bias',
  ffn_gate_exps: 'mlp.experts.gate_proj',
  ffn_up_exps: 'mlp.experts.up_proj',
  ffn_gate_up_exps: 'mlp.experts.gate_up_proj',
  ffn_down_exps: 'mlp.experts.down_proj',
  ffn_gate_inp_shexp: 'mlp.shared_expert_gate',
  ffn_gate_shexp: 'mlp.shared_expert.gate_proj',
  ffn_up_shexp: 'mlp.shared_expert.up_proj',
  ffn_down_shexp: 'mlp.shared_expert.down_proj',
};

/** For Mamba-2 and Gated DeltaNet, whose module has this name. */
export function recurrentNames(module: string): Names {
  return {
    ssm_conv1d: `${module}.conv1d`,
    ssm_a: `${module}.A_log`,
    'ssm_dt.bias': `${module}.dt_bias`,
    ssm_norm: `${module}.norm`,
    ssm_out: `${module}.out_proj`,
  };
}

export function renamed(name: string, names: Names): string | undefined {
  const [, layer, whole = '', stem = '', suffix] = /^(?:blk\.(\d+)\.)?((.*?)(\.weight|\.bias)?)$/s.exec(name) ?? [];
  const prefix = layer ? `layers.${layer}.` : '';
  if (Object.hasOwn(names, whole)) return `${prefix}${names[whole]}`;
  return Object.hasOwn(names, stem) ? `${prefix}${names[stem]}${suffix}` : undefined;
}
