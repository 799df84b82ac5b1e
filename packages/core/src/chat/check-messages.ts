import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Message, ToolCall } from '../contracts/messages.ts';
import { messageOf } from '../errors.ts';
import { isObject } from '../json.ts';
import { checkOneOf, checkText, invalid } from './refusals.ts';

const ROLES: Message['role'][] = ['system', 'developer', 'user', 'assistant', 'tool'];

/** Refuses a conversation that is ill formed. The role decides whether text is shielded, so none is guessed. */
export function checkMessages({ messages, continueFinalMessage }: ChatRequest): void {
  if (!Array.isArray(messages) || messages.length === 0) throw invalid('messages', 'must hold at least one message');
  for (const [index, message] of messages.entries()) checkMessage(`messages[${index}]`, message);
  if (continueFinalMessage && messages.at(-1)?.role !== 'assistant') {
    throw invalid('continueFinalMessage', "needs the last message to be the assistant's");
  }
}

function checkMessage(param: string, message: Message): void {
  checkOneOf(`${param}.role`, message?.role, ROLES);
  checkText(`${param}.content`, message.content);
  if (message.role === 'tool') checkText(`${param}.toolCallId`, message.toolCallId);
  if (message.role !== 'assistant') return;
  for (const [index, call] of (message.toolCalls ?? []).entries()) checkPastCall(`${param}.toolCalls[${index}]`, call);
}

function checkPastCall(param: string, call: ToolCall): void {
  for (const field of ['id', 'name', 'arguments'] as const) checkText(`${param}.${field}`, call?.[field]);
  let value: unknown;
  try {
    value = JSON.parse(call.arguments.trim() || '{}');
  } catch (error) {
    throw invalid(`${param}.arguments`, `is not valid JSON: ${messageOf(error)}`);
  }
  if (value !== null && !isObject(value)) throw invalid(`${param}.arguments`, 'must be the text of a JSON object');
}
