import { CONTRACT_VERSION, type Plugin, REASONING_PARSER } from '@tenon/core';
import { reasoningParsers } from './parsers.ts';

export { type ThoughtFormat, type ThoughtTags, taggedThought } from '@tenon/parser-kit';

/** Provides the reasoning parsers of every family, such as `deepseek_r1`, `qwen3`, `gemma4` and `openai_gptoss`. */
export function reasoning(): Plugin {
  return {
    name: 'reasoning',
    contract: CONTRACT_VERSION,
    setup(host) {
      for (const parser of reasoningParsers()) host.provide(REASONING_PARSER, () => parser);
    },
  };
}
