import { CONTRACT_VERSION, PARSER, type Plugin, REASONING_PARSER } from '@tenon/core';
import { templateParser, templateReasoningParser } from './parsers.ts';

export { type LearnedFormat, learnFormat } from './learn.ts';

/** Provides the tool call parser and the reasoning parser `template`, which learn a format from the chat template. */
export function fromTemplate(): Plugin {
  return {
    name: 'parser-template',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(PARSER, templateParser);
      host.provide(REASONING_PARSER, templateReasoningParser);
    },
  };
}
