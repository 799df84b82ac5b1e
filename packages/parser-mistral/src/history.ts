import type { TemplateInput, TemplateMessage } from '@tenon/core';
import { lateSystemAsUser, textOf } from '@tenon/parser-kit';
import { mistralId } from './ids.ts';

/** Stands in for a turn that a template demands. Ministral's refuses an empty one. */
const BLANK = ' ';

/** What a Mistral template needs, found from its text. */
export function historyFor(template: string): (input: TemplateInput) => TemplateInput {
  const dropsSystem = template.includes('loop.last and system_message');
  const readsThinking = template.includes('[THINK]');
  return (input) => {
    const turns = alternating(lateSystemAsUser(input.messages).map(withMistralIds));
    const messages = dropsSystem ? systemInLastQuestion(turns) : turns;
    return { ...input, messages: readsThinking ? messages.map(withThinkingPart) : messages };
  };
}

function withMistralIds(message: TemplateMessage): TemplateMessage {
  const { tool_calls: calls, tool_call_id: answered } = message;
  if (calls) return { ...message, tool_calls: calls.map((call) => ({ ...call, id: mistralId(call.id) })) };
  return answered === undefined ? message : { ...message, tool_call_id: mistralId(answered) };
}

/** The templates raise an error unless, calls and results aside, a user and the assistant speak in turn. */
function alternating(messages: readonly TemplateMessage[]): TemplateMessage[] {
  const turns: TemplateMessage[] = [];
  let speaker = 'assistant';
  for (const message of messages) {
    const { role } = message;
    const last = turns.at(-1);
    if ((role !== 'user' && role !== 'assistant') || message.tool_calls) turns.push(message);
    else if (last?.role === role && !last.tool_calls) last.content = `${textOf(last)}\n\n${textOf(message)}`;
    else {
      if (role === speaker) turns.push({ role: role === 'user' ? 'assistant' : 'user', content: BLANK });
      turns.push({ ...message, content: textOf(message) || BLANK });
      speaker = role;
    }
  }
  return turns;
}

/** Nemo's template prints the system message only before a question that ends the conversation, so not after a result. */
function systemInLastQuestion(messages: readonly TemplateMessage[]): TemplateMessage[] {
  const [system, ...rest] = messages;
  const question = rest.findLast(({ role }) => role === 'user');
  if (system?.role !== 'system' || !question) return [...messages];
  return rest.map((turn) => (turn === question ? { ...turn, content: `${textOf(system)}\n\n${textOf(turn)}` } : turn));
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
