/** Families name the same tensor differently. These turn each name into the one that the blocks use. */
const SPELLINGS: [RegExp, string][] = [
  [/^(?:(?:model|language_model|backbone)\.){1,2}/, ''],
  // Nemotron-H
  [/^embeddings?\./, 'embed_tokens.'],
  [/^(?:norm_f|embedding_norm)\./, 'norm.'],
  [/^(layers\.\d+)\.(?:norm|operator_norm)\./, '$1.input_layernorm.'],
  [/\.mixer\.(?=[qkvo]_proj)/, '.self_attn.'],
  [/\.mixer\.(?=in_proj|out_proj|conv1d|norm|dt_bias|A_log|D$)/, '.mamba.'],
  [/\.shared_experts\./, '.shared_expert.'],
  [/\.(?:mixer|feed_forward|block_sparse_moe)\./, '.mlp.'],
  // LFM2
  [/\.ffn_norm\./, '.post_attention_layernorm.'],
  [/\.self_attn\.out_proj\./, '.self_attn.o_proj.'],
  [/\.([qk])_layernorm\./, '.$1_norm.'],
  [/\.w1\./, '.gate_proj.'],
  [/\.w2\./, '.down_proj.'],
  [/\.w3\./, '.up_proj.'],
  [/\.expert_bias$/, '.gate.e_score_correction_bias'],
  // The mixtures of Gemma 4, Granite and gpt-oss
  [/^(layers\.\d+)\.(router|experts)\./, '$1.mlp.$2.'],
  [/\.mlp\.router\.(?:layer\.|proj\.)?/, '.mlp.gate.'],
  [/\.mlp\.input_linear\./, '.mlp.experts.gate_up_proj.'],
  [/\.mlp\.output_linear\./, '.mlp.experts.down_proj.'],
  [/(\.experts\.(?:gate_up|up|down)_proj)(?:_blocks)?$/, '$1.weight'],
  [/(\.experts\.(?:gate_up|up|down)_proj)_bias$/, '$1.bias'],
  // The scales of FP8 and MXFP4
  [/(?:\.weight)?_scale(?:s|_inv)$/, '.weight_scale'],
];

export function respelt(name: string): string {
  return SPELLINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name);
}
