import { blockOf } from '../blocks/table.ts';
import type { Architecture } from './architecture.ts';
import { Config, unsupported } from './config.ts';
import { gemma3, gemma4 } from './gemma.ts';
import { llama } from './llama.ts';
import { exaone4, granite, graniteHybrid, mistral, qwen2, qwen3, smolLm3 } from './llama-variants.ts';

/** By `model_type`. A multimodal checkpoint is run as the text model inside it. */
const FAMILIES = new Map<string, (config: Config) => Architecture>([
  ['exaone4', exaone4],
  ['gemma3', (config) => gemma3(config.section('text_config'))],
  ['gemma3_text', gemma3],
  ['gemma4', (config) => gemma4(config.section('text_config'))],
  ['gemma4_text', gemma4],
  ['granite', granite],
  ['granitemoehybrid', graniteHybrid],
  ['llama', llama],
  ['mistral', mistral],
  ['qwen2', qwen2],
  ['qwen3', qwen3],
  ['smollm3', smolLm3],
]);

/** Reads a checkpoint's `config.json`, or refuses it with the reason. */
export function describeArchitecture(fields: Record<string, unknown>): Architecture {
  const config = new Config(fields);
  const type = config.text('model_type');
  const family = FAMILIES.get(type);
  if (!family) throw unsupported(`the architecture "${type}"; it knows ${[...FAMILIES.keys()].join(', ')}`);
  if (config.has('quantization_config')) throw unsupported('a checkpoint that is quantized already');

  const architecture = family(config);
  for (const { mixer } of architecture.layers) blockOf(mixer).check?.(mixer);
  return architecture;
}
