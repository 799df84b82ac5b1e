import type { ModelFiles } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

/** The text of `bos_token`, `eos_token` and every other token that the tokenizer's settings give a name. */
export async function loadNamedTokens(files: ModelFiles): Promise<Record<string, string>> {
  const [legacy, config] = await Promise.all([
    files.json('special_tokens_map.json'),
    files.json('tokenizer_config.json'),
  ]);
  const tokens: Record<string, string> = {};
  const sources: unknown[] = [legacy, config, config?.extra_special_tokens];
  for (const source of sources.filter(isObject)) {
    for (const [name, token] of Object.entries(source)) {
      const text = isObject(token) ? token.content : token;
      if (name.endsWith('_token') && typeof text === 'string') tokens[name] = text;
    }
  }
  return tokens;
}
