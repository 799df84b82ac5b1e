import type { TemplateInput, TemplateMessage } from '@tenon/core';
import { textOf } from '@tenon/parser-kit';
import { mistralId } from './ids.ts';

/** What a Mistral template needs, found from its text. */
export function historyFor(template: string): (input: TemplateInput) => TemplateInput {
  const readsThinking = template.includes('[THINK]');
  return (input) => {
    const messages = input.messages.map(withMistralIds);
    return { ...input, messages: readsThinking ? messages.map(withThinkingPart) : messages };
  };
}

function withMistralIds(message: TemplateMessage): TemplateMessage {
  const { tool_calls: calls, tool_call_id: answered } = message;
  if (calls) return { ...message, tool_calls: calls.map((call) => ({ ...call, id: mistralId(call.id) })) };
  return answered === undefined ? message : { ...message, tool_call_id: mistralId(answered) };
}

function withThinkingPart(message: TemplateMessage): TemplateMessage {
  const { reasoning: thinking } = message;
  if (!thinking) return message;
  return {
    ...message,
    content: [
      { type: 'thinking', thinking },
      { type: 'text', text: textOf(message) },
    ],
  };
}
