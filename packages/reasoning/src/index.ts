import { CONTRACT_VERSION, type Plugin, REASONING_PARSER } from '@tenon/core';
import { reasoningParsers } from './parsers.ts';

export { type ThoughtFormat, type ThoughtTags, taggedThought } from '@tenon/parser-kit';

/**
 * Provides the reasoning parsers `deepseek_r1`, `deepseek_v3`, `qwen3`, `glm45`, `glm47`, `gemma4`, `step3p5`, `mimo`,
 * `mistral` and `openai_gptoss`.
 */
export function reasoning(): Plugin {
  return {
    name: 'reasoning',
    contract: CONTRACT_VERSION,
    setup(host) {
      for (const parser of reasoningParsers()) host.provide(REASONING_PARSER, () => parser);
    },
  };
}
