import type { Config } from './config.ts';
import { type Dense, llama, withAttention, withMlp, withWindows } from './llama.ts';
import { ropeSettings } from './rope.ts';

export function mistral(config: Config): Dense {
  return withWindows(llama(config), config.withDefaults({ sliding_window: 4096 }), () => true);
}

/** Ministral 3 strengthens the queries of tokens beyond the length that it was first trained on. */
export function ministral3(file: Config): Dense {
  const config = file.withDefaults({ head_dim: 128, rms_norm_eps: 1e-5, sliding_window: null });
  const rope = ropeSettings(config);
  const key = 'llama_4_scaling_beta';
  if (!rope.has(key) || rope.is(key, 0)) return mistral(config);
  const queryGain = { beta: rope.number(key), period: rope.count('original_max_position_embeddings') };
  return withAttention(mistral(config), () => ({ queryGain }));
}

export function phi3(file: Config): Dense {
  const config = file.withDefaults({ rms_norm_eps: 1e-5 });
  const settings = ropeSettings(config);
  const rope = settings.with({
    original_max_position_embeddings: config.optionalCount('original_max_position_embeddings'),
    rope_type: ['su', 'yarn'].includes(settings.text('rope_type', settings.text('type', ''))) ? 'longrope' : undefined,
  });
  const base = withAttention(
    withWindows(llama(config, rope), config, () => true),
    () => ({ fused: true }),
  );
  return withMlp(base, () => ({ fused: { gateUp: 'gate_up_proj', down: 'down_proj' } }));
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
