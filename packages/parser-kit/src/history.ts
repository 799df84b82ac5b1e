import { type TemplateMessage, type TemplateToolCall, TenonError, type ToolCall } from '@tenon/core';

/** The text of a message. Parsers are given no other kind of content. */
export function textOf({ content }: TemplateMessage): string {
  return typeof content === 'string' ? content : '';
}

/** A past call as a writer takes it. */
export function callOf({ id, function: { name, arguments: json } }: TemplateToolCall): ToolCall {
  return { id, name, arguments: typeof json === 'string' ? json : json.text };
}

/** For templates that drop or refuse a system message after the first: makes each a user's turn. */
export function lateSystemAsUser(messages: readonly TemplateMessage[]): TemplateMessage[] {
  return messages.map((message, index) =>
    index > 0 && (message.role === 'system' || message.role === 'developer') ? { ...message, role: 'user' } : message,
  );
}

/** For templates that take one call a turn: gives each call a turn, followed by its result. The first keeps the text. */
export function oneCallPerTurn(messages: readonly TemplateMessage[]): TemplateMessage[] {
  const turns: TemplateMessage[][] = [];
  let turnOfCall = new Map<string | undefined, TemplateMessage[]>();
  for (const message of messages) {
    const calls = message.tool_calls ?? [];
    const turn = message.role === 'tool' ? turnOfCall.get(message.tool_call_id) : undefined;
    if (turn) turn.push(message);
    else if (calls.length === 0) turns.push([message]);
    if (message.role !== 'tool') turnOfCall = new Map();
    for (const [index, call] of calls.entries()) {
      const own = [{ ...(index === 0 ? message : { role: message.role, content: '' }), tool_calls: [call] }];
      turnOfCall.set(call.id, own);
      turns.push(own);
    }
  }
  return turns.flat();
}

/** For templates that ignore or garble `tool_calls`: writes the calls into the content, after any text. */
export function callsInContent(
  messages: readonly TemplateMessage[],
  writeCalls: (calls: readonly ToolCall[]) => string,
  gap = '\n',
): TemplateMessage[] {
  return messages.map((message) => {
    const { tool_calls: calls, ...rest } = message;
    if (!calls) return message;
    try {
      return { ...rest, content: [textOf(message), writeCalls(calls.map(callOf))].filter(Boolean).join(gap) };
    } catch (error) {
      // One past call that the format cannot express must not end the conversation.
      if (TenonError.isInstance(error) && error.code === 'unsupported') return message;
      throw error;
    }
  });
}
