import type { Architecture, Layer } from './architecture.ts';
import { type Config, invalidConfig, unsupported } from './config.ts';
import { llama, MAX_HEAD_SIZE, withWindows } from './llama.ts';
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
function gemma(config: Config): Architecture {
  if (config.is('use_bidirectional_attention', true) || config.is('use_bidirectional_attention', 'all')) {
    throw unsupported('a Gemma model with bidirectional attention');
  }
  const localRope = config
    .section('rope_parameters')
    .section('sliding_attention')
    .withDefaults({ rope_theta: config.number('rope_local_base_freq', 10_000) });
  const base = llama(config, localRope);
  return {
    ...base,
    layers: withWindows(config, base.layers, (index) => (index + 1) % config.count('sliding_window_pattern', 6) !== 0),
    norms: {
      ...base.norms,
      attention: { before: 'input_layernorm', after: 'post_attention_layernorm' },
      mlp: { before: 'pre_feedforward_layernorm', after: 'post_feedforward_layernorm' },
    },
    multipliers: { ...base.multipliers, embedding: Math.sqrt(base.hiddenSize) },
    logitCap: config.has('final_logit_softcapping') ? config.number('final_logit_softcapping') : undefined,
  };
}

function globalRope(config: Config, older: Config): Config {
  const settings = config.has('rope_parameters') ? config.section('rope_parameters').section('full_attention') : older;
  return settings.withDefaults({ rope_theta: config.number('rope_theta', 1_000_000) });
}

export function gemma3(file: Config): Architecture {
  const config = file.withDefaults({ ...DEFAULTS, vocab_size: 262_208, sliding_window: 4096 });
  const base = gemma(config);
  const rope = globalRope(config, config.section('rope_scaling'));
  return {
    ...base,
    layers: base.layers.map((layer) => (layer.window ? layer : { ...layer, rope: describeRope(rope, layer.headSize) })),
    norms: { ...base.norms, offset: 1, heads: 'queries-keys' },
    multipliers: { ...base.multipliers, attention: config.number('query_pre_attn_scalar', 256) ** -0.5 },
  };
}

export function gemma4(file: Config): Architecture {
  const config = file.withDefaults({
    ...DEFAULTS,
    vocab_size: 262_144,
    sliding_window: 512,
    hidden_size_per_layer_input: 256,
  });
  if (config.flag('enable_moe_block')) throw unsupported('a Gemma model with experts');
  const base = gemma(config);
  const last = base.layers.length - 1;
  const layers = base.layers.map((layer, index) =>
    layer.window && index < last ? layer : globalLayer(config, layer, index),
  );
  return {
    ...base,
    layers: withBorrowing(config, layers),
    norms: { ...base.norms, heads: 'queries-keys-values' },
    multipliers: { ...base.multipliers, attention: 1 },
    layerEmbeddingSize: config.optionalCount('hidden_size_per_layer_input'),
    layerScalars: true,
  };
}

/** Gemma 4's global layers have heads of their own size and number, which newer files list layer by layer. */
function globalLayer(config: Config, layer: Layer, index: number): Layer {
  const listed = config.section('per_layer_config');
  const own = listed.section(listed.keys().find((key) => Number(key) === index) ?? '');
  const valuesFromKeys = config.flag('attention_k_eq_v');
  const usualSize = config.has('per_layer_config') ? layer.headSize : config.count('global_head_dim', 512);
  const usualHeads = (valuesFromKeys && config.optionalCount('num_global_key_value_heads')) || layer.keyValueHeads;
  const headSize = own.count('head_dim', usualSize, MAX_HEAD_SIZE);
  const older = config.section('rope_scaling').withDefaults({ rope_type: 'proportional', partial_rotary_factor: 0.25 });
  return {
    ...layer,
    headSize,
    keyValueHeads: own.count('num_key_value_heads', usualHeads),
    rope: describeRope(globalRope(config, older), headSize),
    window: undefined,
    valuesFromKeys,
  };
}

/** The last layers attend to the keys and values of the last layer of their kind that has its own. */
function withBorrowing(config: Config, layers: Layer[]): Layer[] {
  const owners = layers.slice(0, Math.max(0, layers.length - (config.optionalCount('num_kv_shared_layers') ?? 0)));
  const borrowers = layers.slice(owners.length).map((layer) => {
    const borrowsFrom = owners.findLastIndex((owner) => owner.window === layer.window);
    if (borrowsFrom < 0) throw invalidConfig('"num_kv_shared_layers" leaves no layer to share from');
    return { ...layer, borrowsFrom, mlpSize: layer.mlpSize * (config.flag('use_double_wide_mlp') ? 2 : 1) };
  });
  return [...owners, ...borrowers];
}
