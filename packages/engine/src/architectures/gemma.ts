import type { Attention } from '../blocks/attention.ts';
import type { Experts } from '../blocks/experts.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Architecture } from './architecture.ts';
import { type Config, invalidConfig, unsupported } from './config.ts';
import { expertsFor, withFeedForwards } from './layers.ts';
import { activationOf, type Dense, llama, MAX_HEAD_SIZE, withAttention, withMlp, withWindows } from './llama.ts';
import { describeRope } from './rope.ts';

/** Published Gemma files leave out whatever equals these. */
const DEFAULTS = {
  num_attention_heads: 8,
  num_key_value_heads: 4,
  head_dim: 256,
  hidden_activation: 'gelu_pytorch_tanh',
  max_position_embeddings: 131_072,
  tie_word_embeddings: true,
};

/** What both generations share: norms on both sides of a block, and five local layers to each global one. */
function gemma(config: Config): Dense {
  if (config.is('use_bidirectional_attention', true) || config.is('use_bidirectional_attention', 'all')) {
    throw unsupported('a Gemma model with bidirectional attention');
  }
  const localRope = config
    .section('rope_parameters')
    .section('sliding_attention')
    .withDefaults({ rope_theta: config.number('rope_local_base_freq', 10_000) });
  const slides = (index: number) => (index + 1) % config.count('sliding_window_pattern', 6) !== 0;
  const base = withAttention(withWindows(llama(config, localRope), config, slides), () => ({
    norms: { before: 'input_layernorm', after: 'post_attention_layernorm' },
  }));
  return {
    ...withMlp(base, () => ({ norms: { before: 'pre_feedforward_layernorm', after: 'post_feedforward_layernorm' } })),
    multipliers: { ...base.multipliers, embedding: Math.sqrt(base.hiddenSize) },
    logitCap: config.has('final_logit_softcapping') ? config.number('final_logit_softcapping') : undefined,
  };
}

function globalRope(config: Config, older: Config): Config {
  const settings = config.has('rope_parameters') ? config.section('rope_parameters').section('full_attention') : older;
  return settings.withDefaults({ rope_theta: config.number('rope_theta', 1_000_000) });
}

export function gemma3(file: Config): Dense {
  const config = file.withDefaults({ ...DEFAULTS, vocab_size: 262_208, sliding_window: 4096 });
  const base = withAttention(gemma(config), ({ window, rope, headSize }) => ({
    headNorms: 'queries-keys',
    scale: config.number('query_pre_attn_scalar', 256) ** -0.5,
    rope: window ? rope : describeRope(globalRope(config, config.section('rope_scaling')), headSize),
  }));
  return { ...base, norms: { ...base.norms, offset: 1 } };
}

export function gemma4(file: Config): Architecture {
  const config = file.withDefaults({
    ...DEFAULTS,
    vocab_size: 262_144,
    sliding_window: 512,
    hidden_size_per_layer_input: 256,
  });
  const base = gemma(config);
  const model = withAttention(base, (own, index) => ({
    headNorms: 'queries-keys-values',
    scale: 1,
    ...(own.window && index < base.layers.length - 1 ? {} : globalAttention(config, own, index)),
  }));
  const size = config.optionalCount('hidden_size_per_layer_input');
  return {
    ...withFeedForwards(withBorrowing(model, config), (mlp) =>
      config.flag('enable_moe_block') ? besideExperts(mlp, config) : mlp,
    ),
    layerEmbeddings: size ? { size, activation: activationOf(config) } : undefined,
    layerScalars: true,
  };
}

/** The text model of the checkpoints that have no encoder for images. */
export function gemma4Unified(config: Config): Architecture {
  return gemma4(
    config.withDefaults({ sliding_window: 1024, max_position_embeddings: 262_144, hidden_size_per_layer_input: 0 }),
  );
}

/** The MLP and the experts each have their own norms, and their sum has another. */
function besideExperts(mlp: Mlp, config: Config): Experts {
  const size = config.optionalCount('expert_intermediate_size') ?? config.count('moe_intermediate_size');
  const experts = expertsFor(mlp, config, size, { chosen: config.count('top_k_experts'), scaled: true });
  return {
    ...experts,
    norms: { after: 'post_feedforward_layernorm' },
    expert: {
      ...experts.expert,
      norms: { before: 'pre_feedforward_layernorm_2', after: 'post_feedforward_layernorm_2' },
    },
    shared: { ...mlp, norms: { before: 'pre_feedforward_layernorm', after: 'post_feedforward_layernorm_1' } },
  };
}

/** Gemma 4's global layers have heads of their own size and number, which newer files list layer by layer. */
function globalAttention(config: Config, local: Attention, index: number): Partial<Attention> {
  const listed = config.section('per_layer_config');
  const own = listed.section(listed.keys().find((key) => Number(key) === index) ?? '');
  const valuesFromKeys = config.flag('attention_k_eq_v');
  const usualSize = config.has('per_layer_config') ? local.headSize : config.count('global_head_dim', 512);
  const usualHeads = (valuesFromKeys && config.optionalCount('num_global_key_value_heads')) || local.keyValueHeads;
  const headSize = own.count('head_dim', usualSize, MAX_HEAD_SIZE);
  const older = config.section('rope_scaling').withDefaults({ rope_type: 'proportional', partial_rotary_factor: 0.25 });
  return {
    headSize,
    keyValueHeads: own.count('num_key_value_heads', usualHeads),
    rope: describeRope(globalRope(config, older), headSize),
    window: undefined,
    valuesFromKeys,
  };
}

/** The last layers attend to the keys and values of the last layer of their kind that has its own. */
function withBorrowing(model: Dense, config: Config): Dense {
  const count = Math.max(0, model.layers.length - (config.optionalCount('num_kv_shared_layers') ?? 0));
  const owners = model.layers.slice(0, count);
  const borrowing = withAttention(model, ({ window }, index) => {
    if (index < count) return {};
    const borrowsFrom = owners.findLastIndex(({ mixer }) => mixer.window === window);
    if (borrowsFrom < 0) throw invalidConfig('"num_kv_shared_layers" leaves no layer to share from');
    return { borrowsFrom };
  });
  const widening = config.flag('use_double_wide_mlp') ? 2 : 1;
  return withMlp(borrowing, ({ size }, index) => (index < count ? {} : { size: size * widening }));
}
