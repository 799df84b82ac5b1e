import type { GatedDelta } from '../blocks/gated-delta.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Mixer } from '../blocks/table.ts';
import type { Architecture, Layer } from './architecture.ts';
import type { Config } from './config.ts';
import { expertsFor, layerType, sharedExpert, withFeedForwards, withMixers } from './layers.ts';
import { type Dense, llama, MAX_HEAD_SIZE, withAttention, withMlp, withWindows } from './llama.ts';

type WithMlps = Architecture<Layer<Mixer, Mlp>>;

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

export function qwen3Moe(config: Config): Architecture {
  const base = withWindows(llama(config), config, () => config.flag('use_sliding_window'));
  return withExperts(
    withAttention(base, () => ({ headNorms: 'queries-keys' })),
    config,
  );
}

/** Three layers of Gated DeltaNet to each of attention. The flags that transformers lacks are a GGUF file's. */
export function qwen35(file: Config, fused = { features: false, rates: false }): WithMlps {
  const config = file.withDefaults({ head_dim: 256, partial_rotary_factor: 0.25 });
  const base = withAttention(llama(config), () => ({ headNorms: 'queries-keys', outputGate: true }));
  const delta: GatedDelta = {
    kind: 'gated-delta',
    norms: { before: 'input_layernorm' },
    keyHeads: config.count('linear_num_key_heads', 16),
    keySize: config.count('linear_key_head_dim', 128, MAX_HEAD_SIZE),
    valueHeads: config.count('linear_num_value_heads', 32, MAX_HEAD_SIZE),
    valueSize: config.count('linear_value_head_dim', 128),
    kernel: config.count('linear_conv_kernel_dim', 4),
    fused,
    tiled: config.flag('tiled_value_heads'),
  };
  const usual = (index: number) =>
    (index + 1) % config.count('full_attention_interval', 4) ? 'linear_attention' : 'full_attention';
  const model = withMixers(base, (own, index) =>
    layerType(config, index, ['linear_attention', 'full_attention'], () => usual(index)) === 'full_attention'
      ? own
      : delta,
  );
  return { ...model, norms: { ...model.norms, offset: 1 } };
}

export function qwen35Moe(file: Config): Architecture {
  const config = file.withDefaults({ intermediate_size: 1 }).with({ norm_topk_prob: true });
  return withExperts(qwen35(config), config);
}

export function qwen3Next(file: Config): Architecture {
  const config = file.withDefaults({ norm_topk_prob: true });
  return withExperts(qwen35(config, { features: !config.flag('split_projections'), rates: true }), config);
}

function withExperts(model: WithMlps, config: Config): Architecture {
  const normalising = config.flag('norm_topk_prob') ? 0 : undefined;
  const sharedSize = config.optionalCount('shared_expert_intermediate_size');
  return withFeedForwards(model, (mlp, index) => {
    if (config.list('mlp_only_layers').includes(index) || (index + 1) % config.count('decoder_sparse_step', 1))
      return mlp;
    const experts = expertsFor(mlp, config, config.count('moe_intermediate_size'), { normalising });
    return sharedSize ? { ...experts, shared: sharedExpert(mlp, sharedSize), sharedGate: true } : experts;
  });
}
