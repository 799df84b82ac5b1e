import type { Parser, TemplateMessage } from '@tenon/core';
import { oneCallPerTurn, textOf } from '@tenon/parser-kit';
import { harmonyFormat } from './format.ts';
import { CALL, CHANNEL, MESSAGE, RETURN } from './header.ts';

export function harmonyParser(): Parser {
  return {
    names: ['openai'],
    ...harmonyFormat(),
    readsReasoning: true,
    recognises: ({ template }) => template.includes(CHANNEL) && template.includes(MESSAGE),
    stopTokens: [CALL, RETURN],
    // The template prints only the first call of a turn.
    reshapeHistory: (input) => ({
      ...input,
      messages: oneCallPerTurn(input.messages).map(withThinking),
    }),
  };
}

/** The template reads reasoning from `thinking`. Beside a call it prints text as analysis too, and refuses both at once. */
function withThinking(message: TemplateMessage): TemplateMessage {
  if (!message.reasoning) return message;
  if (!message.tool_calls) return { ...message, thinking: message.reasoning };
  return { ...message, content: '', thinking: [message.reasoning, textOf(message)].filter(Boolean).join('\n\n') };
}
