import type { Parser } from '@tenon/core';
import { bareFormat, oneCallPerTurn } from '@tenon/parser-kit';

export function llama3Parser(): Parser {
  return {
    names: ['llama3_json', 'llama4_json'],
    ...bareFormat({ argumentsKey: 'parameters', separator: '; ', tag: '<|python_tag|>' }),
    recognises: ({ template }) =>
      template.includes('header_') && /"parameters\\?": /.test(template) && !template.includes('<tool_call>'),
    stopTokens: ['<|eot_id|>', '<|eom_id|>'],
    // The templates raise an error on a turn with several calls.
    reshapeHistory: (input) => ({ ...input, messages: oneCallPerTurn(input.messages) }),
  };
}
