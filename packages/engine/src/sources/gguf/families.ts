import { gemma3, gemma4 } from './gemma.ts';
import { granite } from './granite.ts';
import type { Header } from './header.ts';
import { lfm2 } from './lfm2.ts';
import { layerTypesOf, llamaConfig, patternOf } from './llama-config.ts';
import { EXPERT_NAMES, HEAD_NORM_NAMES, LLAMA_NAMES, type Names, POST_NORM_NAMES } from './names.ts';
import { nemotronH } from './nemotron.ts';
import { phi3 } from './phi3.ts';
import { qwen3Moe, qwenHybrid } from './qwen.ts';

/** How to undo what llama.cpp's converter does to one architecture. */
export interface Family {
  names: Names;
  /** The checkpoint's `config.json`, as far as the file keeps it. */
  config(header: Header): Record<string, unknown>;
  /** The rows of queries and keys were reordered, so that RoPE pairs neighbours. */
  interleaved?: boolean;
  /** What was added to the weights of every norm but a recurrent block's own. */
  normShift?: number;
  /** The matrices that hold two, one below the other: the names of those, and the rows of the second. */
  joined?(header: Header): Record<string, [string, string, number]>;
}

/** A family that is Llama but for its type and some fields. */
function like(type: string, more: (header: Header) => object = () => ({})): Family {
  return { names: LLAMA_NAMES, config: (header) => ({ ...llamaConfig(header), model_type: type, ...more(header) }) };
}

function mistral3(header: Header): object {
  const key = 'attention.temperature_scale';
  if (!header.settings.has(key) || header.settings.is(key, 0)) return {};
  const rope = { ...llamaConfig(header).rope_parameters, llama_4_scaling_beta: header.settings.number(key) };
  return { model_type: 'ministral3', rope_parameters: rope };
}

const smolLm3 = (header: Header) => ({ no_rope_layers: patternOf(header, 'attention.rope_pattern', 4).map(Number) });
const exaone4 = (header: Header) => ({ layer_types: layerTypesOf(header, 4) });

const gptOss: Family = {
  ...like('gpt_oss', (header) => ({ layer_types: layerTypesOf(header, 2) })),
  names: {
    ...LLAMA_NAMES,
    ...EXPERT_NAMES,
    post_attention_norm: 'post_attention_layernorm',
    'attn_sinks.weight': 'self_attn.sinks',
  },
};

/** By `general.architecture`. Mistral and Ministral are filed under `llama`. */
export const FAMILIES = new Map<string, Family>([
  ['exaone4', { ...like('exaone4', exaone4), names: { ...LLAMA_NAMES, ...HEAD_NORM_NAMES, ...POST_NORM_NAMES } }],
  ['gemma3', gemma3],
  ['gemma4', gemma4],
  ['gpt-oss', gptOss],
  ['granite', granite],
  ['granitehybrid', granite],
  ['granitemoe', granite],
  ['lfm2', lfm2],
  ['lfm2moe', lfm2],
  ['llama', { ...like('llama'), interleaved: true }],
  ['mistral3', { ...like('mistral', mistral3), interleaved: true }],
  ['nemotron_h', nemotronH],
  ['nemotron_h_moe', nemotronH],
  ['phi3', phi3],
  ['qwen2', like('qwen2')],
  ['qwen3', { ...like('qwen3'), names: { ...LLAMA_NAMES, ...HEAD_NORM_NAMES } }],
  ['qwen35', qwenHybrid('qwen3_5_text')],
  ['qwen35moe', qwenHybrid('qwen3_5_moe_text')],
  ['qwen3moe', qwen3Moe],
  ['qwen3next', qwenHybrid('qwen3_next')],
  ['qwen3vl', { ...like('qwen3'), names: { ...LLAMA_NAMES, ...HEAD_NORM_NAMES } }],
  ['smollm3', { ...like('smollm3', smolLm3), interleaved: true }],
]);
