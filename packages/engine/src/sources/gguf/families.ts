import { unsupported } from '../../architectures/config.ts';
import { gemma3, gemma4 } from './gemma.ts';
import type { Header } from './header.ts';
import { layerTypesOf, llamaConfig, patternOf } from './llama-config.ts';
import { HEAD_NORM_NAMES, LLAMA_NAMES, type Names, POST_NORM_NAMES } from './names.ts';

/** How to undo what llama.cpp's converter does to one architecture. */
export interface Family {
  names: Names;
  /** The checkpoint's `config.json`, as far as the file keeps it. */
  config(header: Header): Record<string, unknown>;
  /** The rows of queries and keys were reordered, so that RoPE pairs neighbours. */
  interleaved?: boolean;
  /** What was added to the weights of every norm. */
  normShift?: number;
}

/** A family that is Llama but for its type and some fields. */
function like(type: string, more: (header: Header) => object = () => ({})): Family {
  return { names: LLAMA_NAMES, config: (header) => ({ ...llamaConfig(header), model_type: type, ...more(header) }) };
}

function granite({ settings }: Header): object {
  if (!settings.flag('rope.scaling.finetuned', true)) throw unsupported('a Granite model without RoPE from GGUF');
  return {
    embedding_multiplier: settings.number('embedding_scale', 1),
    attention_multiplier: settings.number('attention.scale'),
    residual_multiplier: settings.number('residual_scale', 1),
    logits_scaling: settings.number('logit_scale', 1),
  };
}

function mistral3(header: Header): object {
  const key = 'attention.temperature_scale';
  if (!header.settings.has(key) || header.settings.is(key, 0)) return {};
  const rope = { ...llamaConfig(header).rope_parameters, llama_4_scaling_beta: header.settings.number(key) };
  return { model_type: 'ministral3', rope_parameters: rope };
}

const smolLm3 = (header: Header) => ({ no_rope_layers: patternOf(header, 'attention.rope_pattern', 4).map(Number) });
const exaone4 = (header: Header) => ({ layer_types: layerTypesOf(header, 4) });

/** By `general.architecture`. Mistral and Ministral are filed under `llama`. */
export const FAMILIES = new Map<string, Family>([
  ['exaone4', { ...like('exaone4', exaone4), names: { ...LLAMA_NAMES, ...HEAD_NORM_NAMES, ...POST_NORM_NAMES } }],
  ['gemma3', gemma3],
  ['gemma4', gemma4],
  ['granite', { ...like('granite', granite), interleaved: true }],
  ['llama', { ...like('llama'), interleaved: true }],
  ['mistral3', { ...like('mistral', mistral3), interleaved: true }],
  ['qwen2', like('qwen2')],
  ['qwen3', { ...like('qwen3'), names: { ...LLAMA_NAMES, ...HEAD_NORM_NAMES } }],
  ['smollm3', { ...like('smollm3', smolLm3), interleaved: true }],
]);
