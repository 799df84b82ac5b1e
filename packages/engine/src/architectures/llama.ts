import type { Architecture, Layer } from './architecture.ts';
import { type Config, unsupported } from './config.ts';
import { describeRope, ropeSettings } from './rope.ts';

export const MAX_LAYERS = 256;
export const MAX_HEAD_SIZE = 1024;

/** Llama, from which every other family is told by its differences. */
export function llama(config: Config, rope = ropeSettings(config)): Architecture {
  const hiddenSize = config.count('hidden_size');
  const heads = config.count('num_attention_heads');
  const headSize = config.count('head_dim', Math.floor(hiddenSize / heads), MAX_HEAD_SIZE);
  const layer: Layer = {
    keyValueHeads: config.count('num_key_value_heads', heads),
    headSize,
    mlpSize: config.count('intermediate_size'),
    rope: describeRope(rope, headSize),
    window: undefined,
  };
  const attentionBias = config.flag('attention_bias');
  return {
    vocabularySize: config.count('vocab_size'),
    contextLength: config.count('max_position_embeddings'),
    hiddenSize,
    heads,
    layers: Array.from({ length: config.count('num_hidden_layers', undefined, MAX_LAYERS) }, () => layer),
    tiedEmbeddings: config.flag('tie_word_embeddings'),
    activation: activationOf(config.text('hidden_activation', config.text('hidden_act', 'silu'))),
    norms: {
      epsilon: config.number('rms_norm_eps', 1e-6),
      offset: 0,
      attention: { before: 'input_layernorm' },
      mlp: { before: 'post_attention_layernorm' },
      heads: 'none',
    },
    biases: { queryKeyValue: attentionBias, attentionOutput: attentionBias, mlp: config.flag('mlp_bias') },
    multipliers: { embedding: 1, residual: 1, logits: 1 },
  };
}

/** Gives the sliding window to the layers that `layer_types` names or, in an older file, that `slides` picks. */
export function withWindows(config: Config, layers: Layer[], slides: (index: number) => boolean): Layer[] {
  const types = config.list('layer_types');
  const window = config.optionalCount('sliding_window');
  return layers.map((layer, index) => {
    const type = types[index] ?? (window && slides(index) ? 'sliding_attention' : 'full_attention');
    if (type === 'sliding_attention') return { ...layer, window };
    if (type === 'full_attention' || type === 'attention') return layer;
    throw unsupported(`a layer of type ${JSON.stringify(type)}`);
  });
}

function activationOf(name: string): Architecture['activation'] {
  if (name === 'silu') return 'silu';
  if (name === 'gelu_pytorch_tanh') return 'gelu-tanh';
  throw unsupported(`the activation "${name}"`);
}
