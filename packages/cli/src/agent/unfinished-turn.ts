import type { Message, RunEvent, ToolCall } from '@tenon/core';

const NO_RESULT = 'The user cancelled this call while it was running. It may have had its effect.';

/**
 * What the model must remember of a turn that did not finish: the calls that started, since their effects remain.
 * It is empty if none did.
 */
export function unfinishedTurn(events: readonly RunEvent[]): Message[] {
  const started = events.filter((event) => event.type === 'tool-start');
  const results = events.filter((event) => event.type === 'tool-result');
  const messages = started.flatMap(({ id, name, arguments: args }): Message[] => {
    const call: ToolCall = { id, name, arguments: JSON.stringify(args) };
    const content = results.find((result) => result.call.id === id)?.content ?? NO_RESULT;
    return [
      { role: 'assistant', content: '', toolCalls: [call] },
      { role: 'tool', toolCallId: id, content },
    ];
  });
  return messages.length > 0
    ? [...messages, { role: 'assistant', content: 'I was stopped before I had finished.' }]
    : [];
}
