import type { Experts } from '../blocks/experts.ts';
import type { Mamba } from '../blocks/mamba.ts';
import type { Mlp } from '../blocks/mlp.ts';
import type { Architecture, Layer } from './architecture.ts';
import { type Config, unsupported } from './config.ts';
import { expertsFor, layerType, sharedExpert } from './layers.ts';
import { llama } from './llama.ts';
import { stepRangeOf } from './mamba-settings.ts';

/** By their signs in `hybrid_override_pattern`. */
const TYPES: Record<string, string> = { M: 'linear_attention', '*': 'full_attention', '-': 'mlp', E: 'moe' };
const NORMS = { before: 'input_layernorm' };

/** Each layer of Nemotron-H is one block alone. It has no RoPE, and its MLPs have no gate. */
export function nemotronH(file: Config): Architecture {
  const types = file.has('layers_block_type')
    ? file.list('layers_block_type')
    : Array.from(file.text('hybrid_override_pattern'), (sign) => TYPES[sign] ?? sign);
  const config = file
    .withDefaults({ head_dim: file.count('attention_head_dim', 128), max_position_embeddings: 4096 })
    .with({
      layer_types: types,
      num_hidden_layers: types.length,
      hidden_act: file.text('mlp_hidden_act', 'relu2'),
      rms_norm_eps: file.number('layer_norm_epsilon', 1e-5),
    });
  const base = llama(config);
  const layers = base.layers.map(({ mixer, feedForward }, index): Layer => {
    const type = layerType(config, index, Object.values(TYPES), () => 'mlp');
    const mlp = { ...feedForward, norms: NORMS, gateless: true };
    if (type === 'mlp' || type === 'moe')
      return { mixer: undefined, feedForward: type === 'mlp' ? mlp : expertsOf(mlp, config) };
    return {
      mixer: type === 'full_attention' ? { ...mixer, rope: undefined } : mambaOf(config),
      feedForward: undefined,
    };
  });
  return { ...base, layers };
}

function mambaOf(config: Config): Mamba {
  return {
    kind: 'mamba',
    norms: NORMS,
    heads: config.count('mamba_num_heads', 128),
    headSize: config.count('mamba_head_dim', 64),
    groups: config.count('mamba_n_groups', config.count('n_groups', 8)),
    stateSize: config.count('ssm_state_size', 128),
    kernel: config.count('mamba_d_conv', config.count('conv_kernel', 4)),
    biases: {
      projections: config.flag('use_bias'),
      convolution: config.flag('mamba_conv_bias', config.flag('use_conv_bias', true)),
    },
    stepRange: stepRangeOf(config),
  };
}

function expertsOf(mlp: Mlp, config: Config): Experts {
  if (config.count('topk_group', 1) < config.count('n_group', 1))
    throw unsupported('experts that are chosen by groups');
  return {
    ...expertsFor({ ...mlp, bias: false }, config, config.count('moe_intermediate_size'), {
      scores: 'sigmoid',
      correction: true,
      normalising: config.flag('norm_topk_prob', true) ? 1e-20 : undefined,
      gain: config.number('routed_scaling_factor', 1),
    }),
    shared: sharedExpert(mlp, config.count('moe_shared_expert_intermediate_size')),
    latent: config.optionalCount('moe_latent_size')
      ? { size: config.count('moe_latent_size'), bias: mlp.bias }
      : undefined,
  };
}
