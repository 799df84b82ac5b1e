import { z } from 'zod';
import { ApiError } from '../http/errors.ts';
import { pastArguments } from '../requests/calls.ts';
import { content, MAX_MESSAGES, textOf } from '../requests/content.ts';
import type { History } from '../requests/history.ts';
import { byType, listOf } from '../requests/read-body.ts';
import { type ClientTool, keyOf, type Toolset } from '../requests/toolset.ts';
import type { Warnings } from '../warnings.ts';
import type { ItemContent, RecentItems } from './recent-items.ts';
import { readToolList, TOOL_SEARCH, toolList } from './tools.ts';

const callFields = { call_id: z.string(), name: z.string(), namespace: z.string().nullish() };

/** Messages and references may leave their type out. */
const item = byType(
  [
    z.object({ type: z.literal('message'), role: z.enum(['system', 'developer', 'user', 'assistant']), content }),
    z.object({ type: z.literal('reasoning'), content, summary: content }),
    z.object({ type: z.literal('function_call'), ...callFields, arguments: pastArguments }),
    z.object({ type: z.literal('custom_tool_call'), ...callFields, input: z.string() }),
    z.object({
      type: z.literal(['function_call_output', 'custom_tool_call_output']),
      call_id: z.string(),
      output: content,
    }),
    z.object({ type: z.literal('tool_search_call'), call_id: z.string().nullish(), arguments: pastArguments }),
    z.object({
      type: z.literal(['tool_search_output', 'additional_tools']),
      call_id: z.string().nullish(),
      tools: toolList,
    }),
    z.object({ type: z.literal('item_reference'), id: z.string() }),
  ],
  (given) => ('id' in given && !('role' in given) ? 'item_reference' : 'message'),
);

type Item = z.output<typeof item>;

export const input = z
  .union([z.string(), listOf(item, MAX_MESSAGES)], 'expected a string or an array of items')
  .transform((given): Item[] =>
    typeof given === 'string' ? [{ type: 'message', role: 'user', content: [given] }] : given,
  );

/** Adds the tools that items bring. A search may find a tool again, and then the last definition holds. */
export function withLoadedTools(listed: ClientTool[], items: readonly Item[], warnings: Warnings): ClientTool[] {
  const loaded = new Map<string, ClientTool>();
  for (const [index, entry] of items.entries()) {
    if (!('tools' in entry)) continue;
    for (const tool of readToolList(entry.tools, `input[${index}].tools`, warnings)) loaded.set(keyOf(tool), tool);
  }
  return [...listed.filter((tool) => !loaded.has(keyOf(tool))), ...loaded.values()];
}

/** References could otherwise turn a small body into a conversation of any size. */
const MAX_RECALLED_CHARACTERS = 8_000_000;

interface InputContext {
  history: History;
  tools: Toolset;
  recentItems: RecentItems;
  warnings: Warnings;
}

export function addInput(items: readonly Item[], context: InputContext): void {
  let recalled = 0;
  for (const [index, entry] of items.entries()) {
    if (entry.type !== 'item_reference') {
      addItem(entry, `input[${index}]`, context);
      continue;
    }
    const found = recall(context.recentItems, entry.id, `input[${index}].id`);
    recalled += found.text.length;
    if (recalled > MAX_RECALLED_CHARACTERS) {
      throw new ApiError(400, `The references come to more than ${MAX_RECALLED_CHARACTERS} characters.`, 'input');
    }
    if (found.type === 'call') context.history.call(found);
    else if (found.type === 'message') context.history.write([found.text]);
    else context.history.think(found.text);
  }
}

function addItem(entry: Item, param: string, { history, tools, warnings }: InputContext): void {
  switch (entry.type) {
    case 'message':
      if (entry.role === 'assistant') history.write(entry.content);
      else history.say(entry.role, entry.content, `${param}.content`);
      break;
    case 'reasoning':
      history.think(textOf(entry.content) || textOf(entry.summary));
      break;
    case 'function_call':
      history.call({ ...entry, kind: 'function', id: entry.call_id, text: entry.arguments });
      break;
    case 'custom_tool_call':
      history.call({ ...entry, kind: 'custom', id: entry.call_id, text: entry.input });
      break;
    case 'function_call_output':
    case 'custom_tool_call_output':
      history.result(entry.call_id, entry.output);
      break;
    // A search that the vendor ran has no id. Only the tools that it found matter.
    case 'tool_search_call':
      if (entry.call_id) history.call({ kind: 'search', id: entry.call_id, name: TOOL_SEARCH, text: entry.arguments });
      break;
    case 'tool_search_output': {
      const labels = readToolList(entry.tools, `${param}.tools`, warnings).map((tool) => tools.labelOf(tool));
      if (entry.call_id) history.result(entry.call_id, [`Tools found: ${labels.join(', ') || 'none'}`]);
      break;
    }
    case 'other':
      history.leaveOut(entry.given);
  }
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
