import type { Mamba } from '../blocks/mamba.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Mixer } from '../blocks/table.ts';
import type { Architecture, Layer } from './architecture.ts';
import type { Config } from './config.ts';
import { expertsFor, layerType, sharedExpert, withFeedForwards, withMixers } from './layers.ts';
import { type Dense, llama, withAttention } from './llama.ts';
import { stepRangeOf } from './mamba-settings.ts';

const FUSED = { module: 'shared_mlp', fused: { gateUp: 'input_linear', down: 'output_linear' } };

export function granite(config: Config): Dense {
  return {
    ...withAttention(llama(config), () => ({ scale: config.number('attention_multiplier', 1) })),
    multipliers: {
      embedding: config.number('embedding_multiplier', 1),
      residual: config.number('residual_multiplier', 1),
      logits: 1 / config.number('logits_scaling', 1),
    },
  };
}

export function graniteMoe(config: Config): Architecture {
  return withExperts(granite(config), config);
}

/** Granite 4 is filed as a hybrid with experts even when it has neither. */
export function graniteHybrid(file: Config): Architecture {
  const config = file.withDefaults({ num_local_experts: 8, shared_intermediate_size: 1024 });
  const placed = config.is('position_embedding_type', 'rope');
  const model = withMixers(granite(config), (own, index): Mixer => {
    const type = layerType(config, index, ['linear_attention', 'full_attention'], () => 'linear_attention');
    return type === 'full_attention' ? { ...own, rope: placed ? own.rope : undefined } : mambaOf(config);
  });
  return withExperts(model, config);
}

function mambaOf(config: Config): Mamba {
  const heads = config.count('mamba_n_heads', 128);
  const usualSize = (config.count('mamba_expand', 2) * config.count('hidden_size')) / heads;
  const sized = config.is('mamba_d_head', 'auto') ? config.with({ mamba_d_head: null }) : config;
  return {
    kind: 'mamba',
    norms: { before: 'input_layernorm' },
    heads,
    headSize: sized.count('mamba_d_head', usualSize),
    groups: config.count('mamba_n_groups', 1),
    stateSize: config.count('mamba_d_state', 256),
    kernel: config.count('mamba_d_conv', 4),
    biases: { projections: config.flag('mamba_proj_bias'), convolution: config.flag('mamba_conv_bias', true) },
    stepRange: stepRangeOf(config),
  };
}

/** Experts, a shared MLP, or both. A GGUF file has `split_projections`. */
function withExperts(model: Architecture<Layer<Mixer, Mlp>>, config: Config): Architecture {
  const size = config.optionalCount('shared_intermediate_size');
  const spelling = config.flag('split_projections') ? {} : FUSED;
  return withFeedForwards(model, (mlp) => {
    if (!config.optionalCount('num_local_experts'))
      return { ...mlp, size: config.count('shared_intermediate_size'), ...spelling };
    return {
      ...expertsFor(mlp, config, mlp.size),
      shared: size ? { ...sharedExpert(mlp, size), ...spelling } : undefined,
    };
  });
}
