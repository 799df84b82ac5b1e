import { blockOf } from '../blocks/table.ts';
import type { Architecture } from './architecture.ts';
import { Config, invalidConfig, unsupported } from './config.ts';
import { gemma3, gemma4, gemma4Unified } from './gemma.ts';
import { gptOss } from './gpt-oss.ts';
import { granite, graniteHybrid, graniteMoe } from './granite.ts';
import { lfm2, lfm2Moe } from './lfm2.ts';
import { llama } from './llama.ts';
import { exaone4, ministral3, mistral, phi3, smolLm3 } from './llama-variants.ts';
import { nemotronH } from './nemotron.ts';
import { qwen2, qwen3, qwen3Moe, qwen3Next, qwen35, qwen35Moe } from './qwen.ts';

/** By `model_type`. */
const FAMILIES = new Map<string, (config: Config) => Architecture>([
  ['exaone4', exaone4],
  ['gemma3_text', gemma3],
  ['gemma4_text', gemma4],
  ['gemma4_unified_text', gemma4Unified],
  ['gpt_oss', gptOss],
  ['granite', granite],
  ['granitemoe', graniteMoe],
  ['granitemoehybrid', graniteHybrid],
  ['granitemoeshared', graniteMoe],
  ['lfm2', lfm2],
  ['lfm2_moe', lfm2Moe],
  ['llama', llama],
  ['ministral', mistral],
  ['ministral3', ministral3],
  ['mistral', mistral],
  ['nemotron_h', nemotronH],
  ['phi3', phi3],
  ['qwen2', qwen2],
  ['qwen3', qwen3],
  ['qwen3_5_moe_text', qwen35Moe],
  ['qwen3_5_text', qwen35],
  ['qwen3_moe', qwen3Moe],
  ['qwen3_next', qwen3Next],
  ['qwen3_vl_text', qwen3],
  ['smollm3', smolLm3],
]);

/** A multimodal checkpoint is run as the text model inside it, which is of this type unless it names its own. */
const TEXT_MODELS = new Map([
  ['gemma3', 'gemma3_text'],
  ['gemma4', 'gemma4_text'],
  ['gemma4_unified', 'gemma4_unified_text'],
  ['lfm2_vl', 'lfm2'],
  ['mistral3', 'mistral'],
  ['qwen3_5', 'qwen3_5_text'],
  ['qwen3_5_moe', 'qwen3_5_moe_text'],
  ['qwen3_vl', 'qwen3_vl_text'],
]);

/** Reads a checkpoint's `config.json`, or refuses it with the reason. */
export function describeArchitecture(fields: Record<string, unknown>): Architecture {
  const file = new Config(fields);
  const config = textConfig(file);
  const type = config.text('model_type');
  const family = FAMILIES.get(type);
  if (!family) {
    const known = [...FAMILIES.keys(), ...TEXT_MODELS.keys()].sort();
    throw unsupported(`the architecture "${type}"; it knows ${known.join(', ')}`);
  }
  for (const each of [file, config])
    if (each.has('quantization_config')) checkQuantization(each.section('quantization_config'));

  const architecture = family(config);
  if (!architecture.layers.some(({ mixer }) => mixer)) throw invalidConfig('no layer looks at earlier tokens');
  for (const { mixer, feedForward } of architecture.layers) {
    for (const block of [mixer, feedForward]) if (block) blockOf(block).check?.(block);
  }
  return architecture;
}

function textConfig(file: Config): Config {
  const type = TEXT_MODELS.get(file.text('model_type'));
  if (!type) return file;
  if (!file.has('text_config')) return file.with({ model_type: type });
  const tied = file.has('tie_word_embeddings') && { tie_word_embeddings: file.flag('tie_word_embeddings') };
  const text = file.section('text_config').withDefaults({ model_type: type, ...tied });
  // Some files give the text model the whole model's type.
  return TEXT_MODELS.has(text.text('model_type')) ? text.with({ model_type: type }) : text;
}

/** FP8 and MXFP4 are widened as they are read. */
function checkQuantization(settings: Config): void {
  const method = settings.text('quant_method', 'an unnamed method');
  const readable =
    ['fp8', 'fbgemm_fp8', 'mxfp4'].includes(method) ||
    (method === 'compressed-tensors' && settings.is('format', 'float-quantized')) ||
    (method === 'modelopt' && settings.is('quant_algo', 'FP8'));
  if (!readable) throw unsupported(`a checkpoint that is quantized already, by ${method}, to other than FP8 or MXFP4`);
}
