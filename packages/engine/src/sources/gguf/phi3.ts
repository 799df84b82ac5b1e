import type { Family } from './families.ts';
import { llamaConfig } from './llama-config.ts';
import { LLAMA_NAMES } from './names.ts';

export const phi3: Family = {
  names: { ...LLAMA_NAMES, attn_qkv: 'self_attn.qkv_proj', ffn_up: 'mlp.gate_up_proj' },
  config(header) {
    const { settings, tensors } = header;
    const base = llamaConfig(header);
    const [long, short] = ['long', 'short'].map((kind) => tensors.get(`rope_factors_${kind}.weight`)?.values);
    const stretched = long && {
      rope_theta: settings.number('rope.freq_base', 10_000),
      rope_type: 'longrope',
      long_factor: long,
      short_factor: short,
      original_max_position_embeddings: settings.count('rope.scaling.original_context_length'),
      attention_factor: settings.number('rope.scaling.attn_factor', 1),
    };
    return {
      ...base,
      model_type: 'phi3',
      intermediate_size: base.intermediate_size / 2,
      rope_parameters: stretched ?? base.rope_parameters,
    };
  },
};
