import { CONTRACT_VERSION, PARSER, type Plugin, REASONING_PARSER } from '@tenon/core';
import { hfParser, hfReasoningParser } from './parser.ts';

/** Provides the parser `hf`, which reads calls and thought as the checkpoint's `response_template` describes them. */
export function hf(): Plugin {
  return {
    name: 'hf',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(PARSER, hfParser);
      host.provide(REASONING_PARSER, hfReasoningParser);
    },
  };
}
