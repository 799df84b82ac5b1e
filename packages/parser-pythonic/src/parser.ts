import type { Parser } from '@tenon/core';
import { callsInContent } from '@tenon/parser-kit';
import { pythonicFormat } from './format.ts';

export function pythonicParser(): Parser {
  const format = pythonicFormat();
  return {
    names: ['pythonic', 'llama4_pythonic'],
    ...format,
    recognises: ({ template }) => /\[func_name1?\(/.test(template),
    stopTokens: ['<|eot|>', '<|eom|>', '<|eot_id|>', '<|eom_id|>'],
    // One template prints past strings with no quotes, and the other quotes every value, numbers included.
    reshapeHistory: (input) => ({ ...input, messages: callsInContent(input.messages, format.writeCalls) }),
  };
}
