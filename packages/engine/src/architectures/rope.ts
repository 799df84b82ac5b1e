import type { Rope } from './architecture.ts';
import { type Config, invalidConfig, unsupported } from './config.ts';

/** The RoPE settings of a model that has one kind, as transformers 5 writes them or as older versions did. */
export function ropeSettings(config: Config): Config {
  const settings = config.section(config.has('rope_scaling') ? 'rope_scaling' : 'rope_parameters');
  return settings.withDefaults({
    rope_theta: config.section('rope_parameters').number('rope_theta', config.number('rope_theta', 10_000)),
    partial_rotary_factor: config.number('partial_rotary_factor', 1),
    original_max_position_embeddings: config.count('max_position_embeddings'),
    max_position_embeddings: config.count('max_position_embeddings'),
  });
}

export function describeRope(settings: Config, headSize: number): Rope {
  const type = settings.text('rope_type', settings.text('type', 'default'));
  const theta = settings.number('rope_theta');
  const share = settings.number('partial_rotary_factor', 1);
  const size = type === 'proportional' ? headSize : Math.floor(headSize * share);
  if (share > 1 || size < 2 || size % 2) throw invalidConfig('RoPE must turn an even number of the features of a head');
  const plain = Array.from({ length: size / 2 }, (_, pair) => theta ** ((-2 * pair) / size));

  switch (type) {
    case 'default':
      return { frequencies: plain, gain: 1 };
    case 'linear':
    case 'proportional': {
      const factor = settings.number('factor', 1);
      const turning = Math.floor((share * headSize) / 2);
      return { frequencies: plain.map((frequency, pair) => (pair < turning ? frequency / factor : 0)), gain: 1 };
    }
    case 'factors':
      // Not a type of transformers: a GGUF file keeps the result of its scaling.
      return { frequencies: divided(plain, settings.list('factors')), gain: 1 };
    case 'longrope':
      return longRope(settings, plain);
    case 'llama3':
      return llama3(settings, plain);
    case 'yarn':
      return yarn(settings, plain, theta);
    default:
      throw unsupported(`RoPE scaling of type "${type}"`);
  }
}

function divided(plain: number[], factors: unknown[]): number[] {
  return plain.map((frequency, pair) => {
    const factor = factors[pair];
    if (typeof factor === 'number' && factor > 0 && factors.length === plain.length) return frequency / factor;
    throw invalidConfig(`RoPE needs ${plain.length} positive factors`);
  });
}

/**
 * A model that was stretched gets its long factors at every position, as in vLLM and llama.cpp. transformers changes to
 * them when a sequence outgrows the original length, and must then read it all again.
 */
function longRope(settings: Config, plain: number[]): Rope {
  const trained = settings.count('original_max_position_embeddings');
  const stretch = settings.number('factor', settings.count('max_position_embeddings') / trained);
  const gain = stretch > 1 ? Math.sqrt(1 + Math.log(stretch) / Math.log(trained)) : 1;
  return {
    frequencies: divided(plain, settings.list(stretch > 1 ? 'long_factor' : 'short_factor')),
    gain: settings.number('attention_factor', gain),
  };
}

/** Slows a frequency by `factor`, but for the share that is `kept`. */
function blend(frequency: number, factor: number, kept: number): number {
  const share = Math.min(Math.max(kept, 0), 1);
  return frequency * (share + (1 - share) / factor);
}

function llama3(settings: Config, plain: number[]): Rope {
  const low = settings.number('low_freq_factor');
  const high = settings.number('high_freq_factor');
  const trained = settings.count('original_max_position_embeddings');
  const frequencies = plain.map((frequency) => {
    const turns = (trained * frequency) / (2 * Math.PI);
    return blend(frequency, settings.number('factor'), (turns - low) / (high - low));
  });
  return { frequencies, gain: 1 };
}

function yarn(settings: Config, plain: number[], theta: number): Rope {
  const factor = settings.number('factor');
  const trained = settings.count('original_max_position_embeddings');
  const pairWithTurns = (turns: number) => (plain.length * Math.log(trained / (2 * Math.PI * turns))) / Math.log(theta);
  const fast = pairWithTurns(settings.number('beta_fast', 32));
  const slow = pairWithTurns(settings.number('beta_slow', 1));
  const whole = settings.flag('truncate', true);
  const first = Math.max(whole ? Math.floor(fast) : fast, 0);
  const last = Math.min(whole ? Math.ceil(slow) : slow, 2 * plain.length - 1);
  const gainAt = (slope: number) => 1 + 0.1 * slope * Math.log(Math.max(factor, 1));
  const slopes = ['mscale', 'mscale_all_dim'].every((key) => settings.has(key) && !settings.is(key, 0));
  const gain = slopes ? gainAt(settings.number('mscale')) / gainAt(settings.number('mscale_all_dim')) : gainAt(1);
  return {
    frequencies: plain.map((frequency, pair) => blend(frequency, factor, 1 - (pair - first) / (last - first || 0.001))),
    gain: settings.number('attention_factor', gain),
  };
}
