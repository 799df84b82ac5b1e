import { invalidConfig, unsupported } from '../../architectures/config.ts';
import type { Header } from './header.ts';

type Fields = Record<string, unknown>;

/** More than any model has, and few enough to list. */
const MAX_BLOCKS = 1024;

/** What every family's `config.json` has in common. */
export function llamaConfig(header: Header) {
  const { settings, tensors } = header;
  if (!settings.flag('attention.causal', true)) throw unsupported('a model with bidirectional attention');
  const width = settings.count('embedding_length');
  const heads = settings.count('attention.head_count');
  const headSize = settings.count('attention.key_length', Math.floor(width / heads));
  const keys = firstOf(header, 'attn_k.weight')?.[0];
  const experts = expertsOf(header);
  return {
    // Converters pad the list of tokens, and give Granite 4 the size of an MLP that it does not use.
    vocab_size: rowsOf(header, 'token_embd.weight'),
    intermediate_size:
      firstOf(header, 'ffn_up.weight')?.[0] ?? experts?.moe_intermediate_size ?? rowsOf(header, 'blk.0.ffn_up.weight'),
    ...experts,
    max_position_embeddings: settings.count('context_length'),
    hidden_size: width,
    num_hidden_layers: layersOf(header).length,
    num_attention_heads: heads,
    num_key_value_heads: keys ? keys / headSize : settings.count('attention.head_count_kv', heads),
    head_dim: headSize,
    rms_norm_eps: settings.number('attention.layer_norm_rms_epsilon'),
    tie_word_embeddings: !tensors.has('output.weight'),
    attention_bias: firstOf(header, 'attn_q.bias') !== undefined,
    mlp_bias: firstOf(header, 'ffn_up.bias') !== undefined,
    partial_rotary_factor: settings.count('rope.dimension_count', headSize) / headSize,
    rope_parameters: ropeOf(header),
    sliding_window: settings.optionalCount('attention.sliding_window') ?? null,
  };
}

/** The shape of a tensor in the first layer that has it. */
export function firstOf(header: Header, name: string): number[] | undefined {
  return layersOf(header)
    .map((index) => header.tensors.get(`blk.${index}.${name}`)?.shape)
    .find(Boolean);
}

/** Whether a layer has a tensor, for each layer. */
export function layersWith(header: Header, name: string): boolean[] {
  return layersOf(header).map((index) => header.tensors.has(`blk.${index}.${name}`));
}

function expertsOf(header: Header) {
  const [count, , size] = firstOf(header, 'ffn_down_exps.weight') ?? [];
  if (!count) return undefined;
  return {
    num_experts: count,
    num_experts_per_tok: header.settings.count('expert_used_count'),
    moe_intermediate_size: size,
  };
}

/** The size of the shared expert, or 0. */
export function sharedSizeOf(header: Header): number {
  return firstOf(header, 'ffn_up_shexp.weight')?.[0] ?? 0;
}

export function rowsOf({ tensors }: Header, name: string): number {
  const rows = tensors.get(name)?.shape[0];
  if (rows === undefined) throw invalidConfig(`there is no tensor ${name}`, 'GGUF header');
  return rows;
}

/** Each layer's index. Further blocks, which guess the tokens after the next, are not used. */
export function layersOf({ settings }: Header): number[] {
  const length =
    settings.count('block_count', undefined, MAX_BLOCKS) - (settings.optionalCount('nextn_predict_layers') ?? 0);
  return Array.from({ length }, (_, index) => index);
}

/** A flag for each layer, or the period at which a layer has none. */
export function patternOf(header: Header, key: string, usualPeriod: number): boolean[] {
  const { settings } = header;
  const listed = settings.isList(key) ? settings.list(key) : [];
  return layersOf(header).map((index) => Boolean(listed[index] ?? (index + 1) % settings.count(key, usualPeriod)));
}

/** Without a window, no layer slides. */
export function layerTypesOf(header: Header, usualPeriod: number): string[] {
  const window = header.settings.optionalCount('attention.sliding_window');
  const pattern = patternOf(header, 'attention.sliding_window_pattern', usualPeriod);
  return pattern.map((slides) => (window && slides ? 'sliding_attention' : 'full_attention'));
}

function ropeOf({ architecture, settings, tensors }: Header): Fields {
  const scaling = (key: string) =>
    settings.has(`rope.scaling.${key}`) ? settings.number(`rope.scaling.${key}`) : undefined;
  const base = { rope_theta: settings.number('rope.freq_base', 10_000) };
  // The converter works out Llama 3's and Gemma 4's scaling, and keeps only the result.
  const factors = tensors.get('rope_freqs.weight')?.values;
  const type = settings.text('rope.scaling.type', settings.is('rope.scaling.factor', 0) ? 'none' : 'linear');
  const factor = type === 'none' ? 1 : (scaling('factor') ?? 1);
  if (type === 'none' || type === 'linear') {
    if (factors) return { ...base, rope_type: 'factors', factors: factors.map((each) => each * factor) };
    return { ...base, rope_type: 'linear', factor };
  }
  const logMultiplier = settings.is('rope.scaling.yarn_log_multiplier', 0) ? undefined : scaling('yarn_log_multiplier');
  return {
    ...base,
    rope_type: type,
    factor,
    original_max_position_embeddings: scaling('original_context_length') ?? settings.count('context_length'),
    attention_factor: scaling('yarn_attn_factor'),
    beta_fast: scaling('yarn_beta_fast'),
    beta_slow: scaling('yarn_beta_slow'),
    truncate: settings.flag('rope.scaling.yarn_truncate', architecture !== 'gpt-oss'),
    ...(logMultiplier && { mscale: 1, mscale_all_dim: logMultiplier }),
  };
}
