import type { Parser } from '@tenon/core';
import { oneCallPerTurn } from '@tenon/parser-kit';
import { llama3Format } from './format.ts';

export function llama3Parser(): Parser {
  return {
    names: ['llama3_json', 'llama4_json'],
    ...llama3Format(),
    recognises: ({ template }) =>
      template.includes('header_') && /"parameters\\?": /.test(template) && !template.includes('<tool_call>'),
    stopTokens: ['<|eot_id|>', '<|eom_id|>'],
    // The templates raise an error on a turn with several calls.
    reshapeHistory: (input) => ({ ...input, messages: oneCallPerTurn(input.messages) }),
  };
}
