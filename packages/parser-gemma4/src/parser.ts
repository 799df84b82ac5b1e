import type { Parser } from '@tenon/core';
import { gemma4Format } from './format.ts';

export function gemma4Parser(): Parser {
  return {
    names: ['gemma4'],
    ...gemma4Format(),
    recognises: ({ template }) => template.includes('<|tool_call>'),
    stopTokens: ['<|tool_response>', '<turn|>'],
    // The templates print text beside a call after its results, which closes the turn that the model must go on with.
    reshapeHistory: (input) => ({
      ...input,
      messages: input.messages.map((message) => (message.tool_calls ? { ...message, content: '' } : message)),
    }),
  };
}
