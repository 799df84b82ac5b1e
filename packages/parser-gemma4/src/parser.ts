import type { Parser, TemplateMessage } from '@tenon/core';
import { gemma4Format } from './format.ts';

export function gemma4Parser(): Parser {
  const parser: Parser = {
    names: ['gemma4'],
    ...gemma4Format(),
    recognises: ({ template }) => template.includes('<|tool_call>'),
    stopTokens: ['<|tool_response>', '<turn|>'],
    forModel({ template }) {
      const looksAhead = template.includes('continues_into_next');
      return {
        ...parser,
        reshapeHistory(input) {
          const messages = input.messages.map(withoutTextBesideCalls);
          return { ...input, messages: looksAhead ? messages : messages.map(openingTheNextTurn) };
        },
      };
    },
  };
  return parser;
}

/**
 * The templates print text beside a call after its results, which closes the turn that the model must go on with.
 * The runtime's probes see the loss, so such text has been given a message of its own.
 */
function withoutTextBesideCalls(message: TemplateMessage): TemplateMessage {
  return message.tool_calls ? { ...message, content: '' } : message;
}

/** A template that does not look ahead closes the turn after any text, and opens the next only if the roles differ. */
function openingTheNextTurn(message: TemplateMessage, index: number, messages: TemplateMessage[]): TemplateMessage {
  const goesOn = message.role === 'assistant' && !message.tool_calls && messages[index + 1]?.role === 'assistant';
  return goesOn ? { ...message, role: 'model' } : message;
}
