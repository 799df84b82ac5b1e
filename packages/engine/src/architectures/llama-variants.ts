import { type Config, unsupported } from './config.ts';
import { type Dense, llama, withAttention, withMlp, withWindows } from './llama.ts';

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

/** Granite 4 is filed as a hybrid with experts even when it has attention layers only. */
export function graniteHybrid(config: Config): Dense {
  if (!config.is('num_local_experts', 0)) throw unsupported('a Granite model with experts');
  if (!config.has('layer_types')) throw unsupported('a Granite model with Mamba layers');
  const base = withWindows(granite(config), config, () => false);
  const placed = config.is('position_embedding_type', 'rope') ? base : withAttention(base, () => ({ rope: undefined }));
  return withMlp(placed, () => ({ size: config.count('shared_intermediate_size'), fused: true }));
}

export function mistral(config: Config): Dense {
  return withWindows(llama(config), config.withDefaults({ sliding_window: 4096 }), () => true);
}

function qwen(config: Config): Dense {
  const slides = (index: number) =>
    config.flag('use_sliding_window') && index >= (config.optionalCount('max_window_layers') ?? 0);
  return withWindows(llama(config), config, slides);
}

export function qwen2(config: Config): Dense {
  const base = withMlp(qwen(config), () => ({ bias: false }));
  return withAttention(base, () => ({ biases: { queryKeyValue: true, output: false } }));
}

export function qwen3(config: Config): Dense {
  return withAttention(qwen(config.withDefaults({ head_dim: 128 })), () => ({ headNorms: 'queries-keys' }));
}

export function smolLm3(config: Config): Dense {
  const base = llama(config.withDefaults({ tie_word_embeddings: true, rope_theta: 2_000_000 }));
  // Despite its name, `no_rope_layers` holds a 1 for each layer that has RoPE.
  const listed = config.list('no_rope_layers');
  const hasRope = (index: number) => Boolean(listed[index] ?? (index + 1) % config.count('no_rope_layer_interval', 4));
  const windowed = withWindows(base, config, (index) => config.flag('use_sliding_window') && !hasRope(index));
  return withAttention(windowed, ({ rope }, index) => ({ rope: hasRope(index) ? rope : undefined }));
}

/** EXAONE 4 normalises after each block and not before. Where there are windows, the global layers have no RoPE. */
export function exaone4(file: Config): Dense {
  const config = file.withDefaults({ rms_norm_eps: 1e-5, sliding_window: 4096 });
  const period = () => (config.is('sliding_window_pattern', 'LLLG') ? 4 : config.count('sliding_window_pattern', 4));
  const windowed = withWindows(llama(config), config, (index) => (index + 1) % period() !== 0);
  const base = withMlp(windowed, () => ({ norms: { after: 'post_feedforward_layernorm' } }));
  return withAttention(base, ({ rope, window }) => ({
    norms: { after: 'post_attention_layernorm' },
    headNorms: 'queries-keys',
    rope: window || !config.has('sliding_window') ? rope : undefined,
  }));
}
