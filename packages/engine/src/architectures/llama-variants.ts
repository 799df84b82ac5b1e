import type { Architecture } from './architecture.ts';
import { type Config, unsupported } from './config.ts';
import { llama, withWindows } from './llama.ts';

export function granite(config: Config): Architecture {
  return {
    ...llama(config),
    multipliers: {
      embedding: config.number('embedding_multiplier', 1),
      attention: config.number('attention_multiplier', 1),
      residual: config.number('residual_multiplier', 1),
      logits: 1 / config.number('logits_scaling', 1),
    },
  };
}

/** Granite 4 is filed as a hybrid with experts even when it has attention layers only. */
export function graniteHybrid(config: Config): Architecture {
  if (!config.is('num_local_experts', 0)) throw unsupported('a Granite model with experts');
  if (!config.has('layer_types')) throw unsupported('a Granite model with Mamba layers');
  const base = granite(config);
  const layers = withWindows(config, base.layers, () => false).map((layer) => ({
    ...layer,
    mlpSize: config.count('shared_intermediate_size'),
    rope: config.is('position_embedding_type', 'rope') ? layer.rope : undefined,
  }));
  return { ...base, layers, fusedMlp: true };
}

export function mistral(config: Config): Architecture {
  const base = llama(config);
  return { ...base, layers: withWindows(config.withDefaults({ sliding_window: 4096 }), base.layers, () => true) };
}

function qwen(config: Config): Architecture {
  const base = llama(config);
  const slides = (index: number) =>
    config.flag('use_sliding_window') && index >= (config.optionalCount('max_window_layers') ?? 0);
  return { ...base, layers: withWindows(config, base.layers, slides) };
}

export function qwen2(config: Config): Architecture {
  return { ...qwen(config), biases: { queryKeyValue: true, attentionOutput: false, mlp: false } };
}

export function qwen3(config: Config): Architecture {
  const base = qwen(config.withDefaults({ head_dim: 128 }));
  return { ...base, norms: { ...base.norms, heads: 'queries-keys' } };
}

export function smolLm3(config: Config): Architecture {
  const base = llama(config.withDefaults({ tie_word_embeddings: true, rope_theta: 2_000_000 }));
  // Despite its name, `no_rope_layers` holds a 1 for each layer that has RoPE.
  const listed = config.list('no_rope_layers');
  const hasRope = (index: number) => Boolean(listed[index] ?? (index + 1) % config.count('no_rope_layer_interval', 4));
  const layers = withWindows(config, base.layers, (index) => config.flag('use_sliding_window') && !hasRope(index));
  return { ...base, layers: layers.map((layer, index) => (hasRope(index) ? layer : { ...layer, rope: undefined })) };
}

/** EXAONE 4 normalises after each block and not before. Where there are windows, the global layers have no RoPE. */
export function exaone4(file: Config): Architecture {
  const config = file.withDefaults({ rms_norm_eps: 1e-5, sliding_window: 4096 });
  const base = llama(config);
  const period = () => (config.is('sliding_window_pattern', 'LLLG') ? 4 : config.count('sliding_window_pattern', 4));
  const layers = withWindows(config, base.layers, (index) => (index + 1) % period() !== 0);
  return {
    ...base,
    layers: layers.map((layer) =>
      layer.window || !config.has('sliding_window') ? layer : { ...layer, rope: undefined },
    ),
    norms: {
      ...base.norms,
      attention: { after: 'post_attention_layernorm' },
      mlp: { after: 'post_feedforward_layernorm' },
      heads: 'queries-keys',
    },
  };
}
