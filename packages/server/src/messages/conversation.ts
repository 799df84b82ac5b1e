import { z } from 'zod';
import { pastArguments } from '../requests/calls.ts';
import { type Content, MAX_MESSAGES, noteOn, stringOr } from '../requests/content.ts';
import type { History } from '../requests/history.ts';
import { byType, listOf, type Other } from '../requests/read-body.ts';

const text = z.object({ type: z.literal('text'), text: z.string() });
const texts = stringOr(byType([text]).transform((block) => (block.type === 'text' ? block.text : block)));
const label = z.string().nullish();

/** The blocks that a model can read as text. */
const readable = [
  text,
  z.object({
    type: z.literal('document'),
    title: label,
    context: label,
    source: byType([
      z.object({ type: z.literal('text'), data: z.string() }),
      z.object({ type: z.literal('content'), content: texts }),
    ]),
  }),
  z.object({ type: z.literal('search_result'), title: label, source: label, content: texts }),
  z.object({ type: z.literal('tool_reference'), tool_name: z.string() }),
] as const;

const readableContent = stringOr(byType(readable)).transform((blocks): Content => blocks.map(partOf));

const userBlock = byType([
  ...readable,
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: readableContent.nullish(),
    is_error: z.boolean().nullish(),
  }),
]);

const assistantBlock = byType([
  text,
  // A signature proves to Anthropic that a thought is its model's own. Here the client may say what it likes.
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: pastArguments }),
]);

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ role: z.literal('user'), content: stringOr(userBlock) }),
    z.object({ role: z.literal('assistant'), content: stringOr(assistantBlock) }),
    z.object({ role: z.literal('system'), content: texts }),
  ],
  'expected a message with the role "user", "assistant" or "system"',
);

export const conversationFields = { system: texts.nullish(), messages: listOf(message, MAX_MESSAGES) };

export function addConversation(history: History, body: z.output<z.ZodObject<typeof conversationFields>>): void {
  addSystem(history, body.system ?? [], 'system');
  for (const [index, { role, content }] of body.messages.entries()) {
    const param = `messages[${index}].content`;
    if (role === 'system') addSystem(history, content, param);
    else if (role === 'user') addUser(history, content, param);
    else for (const block of content) addAssistant(history, block);
  }
}

/** Claude Code opens with a block for Anthropic's billing. It changes between requests, which would cost the cache. */
function addSystem(history: History, content: Content, param: string): void {
  const kept = content
    .map((part) => (typeof part === 'string' ? part.replace(/^x-anthropic-billing-header:.*\n*/, '') : part))
    .filter(Boolean);
  if (kept.length > 0) history.say('system', kept, param);
}

function addUser(history: History, blocks: readonly (string | z.output<typeof userBlock>)[], param: string): void {
  const said: Content[number][] = [];
  for (const block of blocks) {
    if (typeof block === 'string' || block.type !== 'tool_result') said.push(partOf(block));
    else history.result(block.tool_use_id, block.is_error ? asError(block.content ?? []) : (block.content ?? []));
  }
  if (said.length > 0) history.say('user', said, param);
}

/** Templates have no flag for a failed call, so the result says it, as a failure does in Tenon's own agent. */
function asError(content: Content): Content {
  const [first = 'The call failed.', ...rest] = content;
  if (typeof first !== 'string') return ['Error:', ...content];
  return /^error\b/i.test(first) ? content : [`Error: ${first}`, ...rest];
}

function addAssistant(history: History, block: string | z.output<typeof assistantBlock>): void {
  if (typeof block === 'string' || block.type === 'text' || block.type === 'other') {
    const part = partOf(block);
    if (part) history.write([part]);
  } else if (block.type === 'thinking') history.think(block.thinking);
  else history.call({ kind: 'function', id: block.id, name: block.name, text: block.input });
}

function partOf(block: string | Other | z.output<(typeof readable)[number]>): Content[number] {
  if (typeof block === 'string') return block;
  switch (block.type) {
    case 'text':
      return block.text;
    case 'document': {
      const { title, context, source } = block;
      if (source.type === 'other') return { type: 'other', given: 'document' };
      return joined([title, context], source.type === 'text' ? [source.data] : source.content);
    }
    case 'search_result':
      return joined([block.title, block.source], block.content);
    case 'tool_reference':
      return `The tool ${block.tool_name} can be called.`;
    case 'other':
      return block;
  }
}

function joined(headings: readonly (string | null | undefined)[], body: Content): string {
  return [...headings.filter(Boolean), ...body.map((part) => (typeof part === 'string' ? part : noteOn(part)))].join(
    '\n',
  );
}
