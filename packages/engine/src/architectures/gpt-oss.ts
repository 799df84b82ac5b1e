import type { Architecture } from './architecture.ts';
import type { Config } from './config.ts';
import { expertsFor, withFeedForwards } from './layers.ts';
import { llama, withAttention, withWindows } from './llama.ts';

const DEFAULTS = { head_dim: 64, sliding_window: 128, rope_theta: 150_000, rms_norm_eps: 1e-5, attention_bias: true };

/** Every second layer has a window, every head has a sink, and every product has a bias. */
export function gptOss(file: Config): Architecture {
  const config = file.withDefaults(DEFAULTS);
  const base = withAttention(
    withWindows(llama(config), config, (index) => index % 2 === 0),
    () => ({ sinks: true }),
  );
  const clamp = { alpha: config.number('swiglu_alpha', 1.702), limit: config.number('swiglu_limit', 7) };
  return withFeedForwards(base, (mlp) => expertsFor({ ...mlp, bias: true, clamp }, config, mlp.size, { bias: true }));
}
