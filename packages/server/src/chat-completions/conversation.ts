import type { ChatRequest, Message } from '@tenon/core';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';
import { content, MAX_MESSAGES, otherType } from '../requests/content.ts';
import { anyObject, listOf } from '../requests/read-body.ts';
import { reasoningEffort, templateVariables } from '../requests/settings.ts';
import {
  allowedFields,
  type Choice,
  functionFields,
  functionTool,
  type Offer,
  pastArguments,
  readOffer,
  toolChoice,
  toolOf,
} from '../requests/tools.ts';
import type { Renames } from '../requests/wire-names.ts';

const pastCall = z.discriminatedUnion(
  'type',
  [
    z.object({
      type: z.literal('function').nullish(),
      id: z.string(),
      function: z.object({ name: z.string(), arguments: pastArguments }),
    }),
  ],
  otherType('Use calls of the type "function"'),
);

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ role: z.enum(['system', 'developer', 'user']), content, name: z.string().nullish() }),
    z.object({
      role: z.literal('assistant'),
      content: content.nullish(),
      refusal: z.string().nullish(),
      reasoning: z.string().nullish(),
      reasoning_content: z.string().nullish(),
      tool_calls: listOf(pastCall).nullish(),
      function_call: z.null('it is not supported. Use `tool_calls`').optional(),
      audio: z.null('this server takes only text').optional(),
    }),
    z.object({ role: z.literal('tool'), tool_call_id: z.string(), content: content.nullish() }),
  ],
  'expected a message with the role "system", "developer", "user", "assistant" or "tool"',
);

const naming = { function: z.object({ name: z.string().min(1, 'it is empty') }) };

/** The fields that make the prompt, which `/tokenize` takes too. */
export const conversationFields = {
  messages: listOf(message, MAX_MESSAGES),
  tools: listOf(functionTool({ function: z.object(functionFields) })).nullish(),
  tool_choice: toolChoice(naming, { allowed_tools: z.object(allowedFields(naming)) }).nullish(),
  chat_template_kwargs: anyObject.nullish(),
  reasoning_effort: reasoningEffort,
  documents: listOf(anyObject).nullish(),
  add_generation_prompt: z.boolean().nullish(),
  continue_final_message: z.boolean().nullish(),
};

export const CONVERSATION_RENAMES: Renames = [
  [/^(tools\[\d+\])\./, '$1.function.'],
  [/^(messages\[\d+\])\.toolCalls(\[\d+\])\.(?=name|arguments)/, '$1.tool_calls$2.function.'],
  [/^(messages\[\d+\])\.toolCalls/, '$1.tool_calls'],
  [/^(messages\[\d+\])\.toolCallId/, '$1.tool_call_id'],
  [/^toolChoice.*/, 'tool_choice'],
];

type ConversationFields = z.output<z.ZodObject<typeof conversationFields>>;

export function readConversation(body: ConversationFields): ChatRequest & Offer {
  const { tools, tool_choice: choice, documents, add_generation_prompt: opensTurn } = body;
  if (tools?.length === 0) throw malformed('`tools` must not be empty. Leave it out, or give a tool.', 'tools');
  if (!tools && choice && choice !== 'none') {
    throw malformed('When using `tool_choice`, `tools` must be set.', 'tool_choice');
  }
  if (opensTurn && body.continue_final_message) {
    throw malformed(
      'Cannot set both `continue_final_message` and `add_generation_prompt` to true.',
      'continue_final_message',
    );
  }
  const variables = {
    ...body.chat_template_kwargs,
    ...(documents && { documents }),
    ...(opensTurn === false && { add_generation_prompt: false }),
  };
  return {
    messages: body.messages.map(messageOf),
    ...readOffer(tools?.map((tool) => toolOf(tool.function)) ?? [], choiceOf(choice)),
    templateVariables: templateVariables(variables, body.reasoning_effort),
    continueFinalMessage: body.continue_final_message ?? undefined,
  };
}

function choiceOf(given: ConversationFields['tool_choice']): Choice | undefined {
  if (!given || typeof given === 'string') return given ?? undefined;
  if (given.type !== 'allowed_tools') return given.function;
  const { mode, tools } = given.allowed_tools;
  return { mode, tools: tools.map((tool) => tool.function) };
}

function messageOf(given: z.output<typeof message>): Message {
  if (given.role === 'tool') return { role: 'tool', toolCallId: given.tool_call_id, content: given.content ?? '' };
  if (given.role !== 'assistant') return { role: given.role, content: given.content, name: given.name ?? undefined };
  return {
    role: 'assistant',
    content: given.content ?? given.refusal ?? '',
    reasoning: given.reasoning ?? given.reasoning_content ?? undefined,
    toolCalls: given.tool_calls?.length
      ? given.tool_calls.map(({ id, function: call }) => ({ id, ...call }))
      : undefined,
  };
}
