import type { GenerationDefaults, ModelFiles, Sampling, Tokenizer } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { loadNamedTokens } from './named-tokens.ts';

/** The settings that are taken from `generation_config.json`. */
const SAMPLING_KEYS = [
  ['temperature', 'temperature'],
  ['top_k', 'topK'],
  ['top_p', 'topP'],
  ['min_p', 'minP'],
  ['repetition_penalty', 'repetitionPenalty'],
] as const;

/** Reads the sampling defaults, and the stop ids of the generation or model config together with the tokenizer's own. */
export async function loadGenerationDefaults(
  files: ModelFiles,
  getTokenizer: () => Promise<Tokenizer>,
): Promise<GenerationDefaults> {
  const [generation, named] = await Promise.all([files.json('generation_config.json'), loadNamedTokens(files)]);
  const sampling: Sampling = {};
  for (const [key, setting] of SAMPLING_KEYS) {
    const value = generation?.[key];
    if (typeof value === 'number') sampling[setting] = value;
  }
  // As in transformers, a checkpoint's temperature counts only if it asks to sample.
  sampling.temperature = generation?.do_sample === true ? (sampling.temperature ?? 1) : 0;

  const stopIds = endIdsOf(generation);
  if (stopIds.length === 0) {
    const config = await files.json('config.json');
    stopIds.push(...endIdsOf(config), ...endIdsOf(config?.text_config));
  }
  // A chat fine-tune often changes the tokenizer's end token and leaves the base model's id in its configs.
  if (named.eos_token) {
    const ids = (await getTokenizer()).encode(named.eos_token);
    if (ids.length === 1) stopIds.push(...ids);
  }
  return { stopIds: [...new Set(stopIds)], sampling };
}

function endIdsOf(config: unknown): number[] {
  const ids: unknown[] = isObject(config) ? [config.eos_token_id].flat() : [];
  return ids.filter((id) => typeof id === 'number').filter((id) => Number.isInteger(id) && id >= 0);
}
