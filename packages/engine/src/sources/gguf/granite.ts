import { invalidConfig } from '../../architectures/config.ts';
import type { Family } from './families.ts';
import type { Header } from './header.ts';
import { layersWith, llamaConfig, sharedSizeOf } from './llama-config.ts';
import { MAMBA_NAMES, mambaOf } from './mamba.ts';
import { EXPERT_NAMES, LLAMA_NAMES } from './names.ts';

/** Every kind of Granite is read as a hybrid, which may have no Mamba layers and no experts. */
export const granite: Family = {
  names: { ...LLAMA_NAMES, ...EXPERT_NAMES, ...MAMBA_NAMES },
  interleaved: true,
  config(header) {
    const { settings } = header;
    const base = llamaConfig(header);
    const recurrent = layersWith(header, 'ssm_a');
    const isPlaced = settings.flag('rope.scaling.finetuned', true);
    // The converter does this where transformers 5 has respelt `layer_types`, and then leaves the heads unpermuted.
    if (!isPlaced && !recurrent.includes(true)) {
      throw invalidConfig(
        'it calls layers recurrent that have only attention, so the conversion went wrong',
        'GGUF header',
      );
    }
    return {
      ...base,
      ...(recurrent.includes(true) && mambaFields(header)),
      model_type: 'granitemoehybrid',
      layer_types: recurrent.map((has) => (has ? 'linear_attention' : 'full_attention')),
      position_embedding_type: isPlaced ? 'rope' : 'nope',
      num_local_experts: base.num_experts ?? 0,
      shared_intermediate_size: base.num_experts ? sharedSizeOf(header) : base.intermediate_size,
      split_projections: true,
      embedding_multiplier: settings.number('embedding_scale', 1),
      attention_multiplier: settings.number('attention.scale'),
      residual_multiplier: settings.number('residual_scale', 1),
      logits_scaling: settings.number('logit_scale', 1),
    };
  },
};

function mambaFields(header: Header) {
  const { heads, headSize, stateSize, bias, fields } = mambaOf(header);
  return { ...fields, mamba_n_heads: heads, mamba_d_head: headSize, mamba_d_state: stateSize, mamba_proj_bias: bias };
}
