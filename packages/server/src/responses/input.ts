import { type AssistantMessage, isObject, type Message } from '@tenon/core';
import { z } from 'zod';
import { ApiError } from '../http/errors.ts';
import { content, MAX_MESSAGES, otherType } from '../requests/content.ts';
import { listOf } from '../requests/read-body.ts';
import { pastArguments } from '../requests/tools.ts';
import type { ItemContent, RecentItems } from './recent-items.ts';

const typedItem = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('message'), role: z.enum(['system', 'developer', 'user', 'assistant']), content }),
    z.object({ type: z.literal('reasoning'), content: content.nullish(), summary: content.nullish() }),
    z.object({ type: z.literal('function_call'), call_id: z.string(), name: z.string(), arguments: pastArguments }),
    z.object({ type: z.literal('function_call_output'), call_id: z.string(), output: content }),
    z.object({ type: z.literal('item_reference'), id: z.string() }),
  ],
  otherType('Send messages, reasoning, function calls and their outputs'),
);

/** Messages and references may leave their type out. */
const item = z.preprocess((given) => {
  if (!isObject(given) || given.type != null) return given;
  return { ...given, type: 'id' in given && !('role' in given) ? 'item_reference' : 'message' };
}, typedItem);

export const input = z.union([z.string(), listOf(item, MAX_MESSAGES)], 'expected a string or an array of items');

/** References could otherwise turn a small body into a conversation of any size. */
const MAX_RECALLED_CHARACTERS = 8_000_000;

/** The conversation in `input`. The reasoning, text and calls that follow one another are one turn of the model. */
export function readInput(given: z.output<typeof input>, recentItems: RecentItems): Message[] {
  if (typeof given === 'string') return [{ role: 'user', content: given }];
  const messages: Message[] = [];
  let recalled = 0;
  for (const [index, entry] of given.entries()) {
    if (entry.type === 'function_call_output') {
      messages.push({ role: 'tool', toolCallId: entry.call_id, content: entry.output });
    } else if (entry.type === 'message' && entry.role !== 'assistant') {
      messages.push({ role: entry.role, content: entry.content });
    } else if (entry.type === 'message') {
      addToTurn(messages, { type: 'message', text: entry.content });
    } else if (entry.type === 'reasoning') {
      addToTurn(messages, { type: 'reasoning', text: entry.content || entry.summary || '' });
    } else if (entry.type === 'function_call') {
      addToTurn(messages, { ...entry, text: entry.arguments });
    } else {
      const found = recall(recentItems, entry.id, `input[${index}].id`);
      recalled += found.text.length;
      if (recalled > MAX_RECALLED_CHARACTERS) {
        throw new ApiError(400, `The references come to more than ${MAX_RECALLED_CHARACTERS} characters.`, 'input');
      }
      addToTurn(messages, found);
    }
  }
  return messages;
}

function recall(recentItems: RecentItems, id: string, param: string): ItemContent {
  const found = recentItems.get(id);
  if (found) return found;
  throw new ApiError(
    400,
    'The item that this refers to is not known: the server remembers only its recent output. Send the item itself; ' +
      'in the Vercel AI SDK, set `providerOptions: { openai: { store: false } }`.',
    param,
  );
}

function addToTurn(messages: Message[], item: ItemContent): void {
  const last = messages.at(-1);
  const turn: AssistantMessage = last?.role === 'assistant' ? last : { role: 'assistant', content: '' };
  if (turn !== last) messages.push(turn);
  if (item.type === 'function_call') {
    turn.toolCalls ??= [];
    turn.toolCalls.push({ id: item.call_id, name: item.name, arguments: item.text });
  } else if (item.type === 'message') {
    turn.content = joinLines(turn.content, item.text);
  } else if (item.text) {
    turn.reasoning = joinLines(turn.reasoning, item.text);
  }
}

function joinLines(before: string | undefined, text: string): string {
  return before && text ? `${before}\n${text}` : before || text;
}
