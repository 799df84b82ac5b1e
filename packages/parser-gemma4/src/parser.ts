import type { Parser, TemplateMessage } from '@tenon/core';
import { gemma4Format } from './format.ts';

export function gemma4Parser(): Parser {
  return {
    names: ['gemma4'],
    ...gemma4Format(),
    recognises: ({ template }) => template.includes('<|tool_call>'),
    stopTokens: ['<|tool_response>', '<turn|>'],
    reshapeHistory: (input) => ({ ...input, messages: input.messages.map(inWholeTurns) }),
  };
}

function inWholeTurns(message: TemplateMessage, index: number, messages: TemplateMessage[]): TemplateMessage {
  // The templates print text beside a call after its results, which closes the turn that the model must go on with.
  // The runtime sees the loss, and gives such text a message of its own.
  if (message.tool_calls) return { ...message, content: '' };
  // After an assistant's text Google's template closes the turn, and opens the next only if the roles differ.
  const goesOn = message.role === 'assistant' && messages[index + 1]?.role === 'assistant';
  return goesOn ? { ...message, role: 'model' } : message;
}
