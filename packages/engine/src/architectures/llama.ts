import type { Activation } from '../blocks/activations.ts';
import type { Attention } from '../blocks/attention.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Architecture, Layer } from './architecture.ts';
import { type Config, unsupported } from './config.ts';
import { describeRope, ropeSettings } from './rope.ts';

export const MAX_LAYERS = 256;
export const MAX_HEAD_SIZE = 1024;

/** A model whose every layer is attention and an MLP. */
export type Dense = Architecture<Layer<Attention, Mlp>>;

/** Llama, from which every other family is told by its differences. */
export function llama(config: Config, rope = ropeSettings(config)): Dense {
  const hiddenSize = config.count('hidden_size');
  const heads = config.count('num_attention_heads');
  const headSize = config.count('head_dim', Math.floor(hiddenSize / heads), MAX_HEAD_SIZE);
  const attentionBias = config.flag('attention_bias');
  const mixer: Attention = {
    kind: 'attention',
    norms: { before: 'input_layernorm' },
    heads,
    keyValueHeads: config.count('num_key_value_heads', heads),
    headSize,
    headNorms: 'none',
    rope: describeRope(rope, headSize),
    window: undefined,
    biases: { queryKeyValue: attentionBias, output: attentionBias },
  };
  const feedForward: Mlp = {
    kind: 'mlp',
    norms: { before: 'post_attention_layernorm' },
    size: config.count('intermediate_size'),
    activation: activationOf(config),
    bias: config.flag('mlp_bias'),
  };
  const length = config.count('num_hidden_layers', undefined, MAX_LAYERS);
  return {
    vocabularySize: config.count('vocab_size'),
    contextLength: config.count('max_position_embeddings'),
    hiddenSize,
    layers: Array.from({ length }, () => ({ mixer, feedForward })),
    tiedEmbeddings: config.flag('tie_word_embeddings'),
    norms: { epsilon: config.number('rms_norm_eps', 1e-6), offset: 0 },
    multipliers: { embedding: 1, residual: 1, logits: 1 },
  };
}

/** Changes some fields of each layer's attention. */
export function withAttention(model: Dense, change: (own: Attention, index: number) => Partial<Attention>): Dense {
  const layers = model.layers.map((layer, index) => ({
    ...layer,
    mixer: { ...layer.mixer, ...change(layer.mixer, index) },
  }));
  return { ...model, layers };
}

/** Changes some fields of each layer's MLP. */
export function withMlp(model: Dense, change: (own: Mlp, index: number) => Partial<Mlp>): Dense {
  const layers = model.layers.map((layer, index) => ({
    ...layer,
    feedForward: { ...layer.feedForward, ...change(layer.feedForward, index) },
  }));
  return { ...model, layers };
}

/** Gives the sliding window to the layers that `layer_types` names or, in an older file, that `slides` picks. */
export function withWindows(model: Dense, config: Config, slides: (index: number) => boolean): Dense {
  const types = config.list('layer_types');
  const window = config.optionalCount('sliding_window');
  return withAttention(model, (_, index) => {
    const type = types[index] ?? (window && slides(index) ? 'sliding_attention' : 'full_attention');
    if (type === 'sliding_attention') return { window };
    if (type === 'full_attention' || type === 'attention') return {};
    throw unsupported(`a layer of type ${JSON.stringify(type)}`);
  });
}

export function activationOf(config: Config): Activation {
  const name = config.text('hidden_activation', config.text('hidden_act', 'silu'));
  if (name === 'silu') return 'silu';
  if (name === 'gelu_pytorch_tanh') return 'gelu-tanh';
  if (name === 'relu2') return 'relu-squared';
  throw unsupported(`the activation "${name}"`);
}
