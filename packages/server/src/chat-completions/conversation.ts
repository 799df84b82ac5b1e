import type { ChatRequest } from '@tenon/core';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';
import { pastArguments } from '../requests/calls.ts';
import { content, MAX_MESSAGES } from '../requests/content.ts';
import { History } from '../requests/history.ts';
import { anyObject, byType, listOf } from '../requests/read-body.ts';
import { templateVariables } from '../requests/settings.ts';
import type { Toolset } from '../requests/toolset.ts';
import type { Renames } from '../requests/wire-names.ts';
import type { Warnings } from '../warnings.ts';
import { readTools, toolFields } from './tools.ts';

const pastCall = byType(
  [
    z.object({
      type: z.literal('function'),
      id: z.string(),
      function: z.object({ name: z.string(), arguments: pastArguments }),
    }),
    z.object({ type: z.literal('custom'), id: z.string(), custom: z.object({ name: z.string(), input: z.string() }) }),
  ],
  () => 'function',
);

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ role: z.enum(['system', 'developer', 'user']), content, name: z.string().nullish() }),
    z.object({
      role: z.literal('assistant'),
      content,
      refusal: z.string().nullish(),
      reasoning: z.string().nullish(),
      reasoning_content: z.string().nullish(),
      tool_calls: listOf(pastCall).nullish(),
      function_call: z.null('it is not supported. Use `tool_calls`').optional(),
      audio: anyObject.nullish(),
    }),
    z.object({ role: z.literal('tool'), tool_call_id: z.string(), content }),
  ],
  'expected a message with the role "system", "developer", "user", "assistant" or "tool"',
);

/** The fields that make the prompt, which `/tokenize` takes too. */
export const conversationFields = {
  messages: listOf(message, MAX_MESSAGES),
  ...toolFields,
  chat_template_kwargs: anyObject.nullish(),
  reasoning_effort: z.string().nullish(),
  documents: listOf(anyObject).nullish(),
  add_generation_prompt: z.boolean().nullish(),
  continue_final_message: z.boolean().nullish(),
};

export const CONVERSATION_RENAMES: Renames = [
  [/^(messages\[\d+\])\.toolCalls(\[\d+\])\.(?=name|arguments)/, '$1.tool_calls$2.function.'],
  [/^(messages\[\d+\])\.toolCalls/, '$1.tool_calls'],
  [/^(messages\[\d+\])\.toolCallId/, '$1.tool_call_id'],
];

export function readConversation(
  body: z.output<z.ZodObject<typeof conversationFields>>,
  warnings: Warnings,
): { conversation: ChatRequest; tools: Toolset } {
  const { documents, add_generation_prompt: opensTurn } = body;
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
  const tools = readTools(body, warnings);
  const history = new History(tools, warnings);
  for (const [index, given] of body.messages.entries()) addMessage(history, given, `messages[${index}].content`);
  const conversation = {
    messages: history.finish(),
    ...tools.offer,
    templateVariables: templateVariables(variables, body.reasoning_effort, warnings),
    continueFinalMessage: body.continue_final_message ?? undefined,
  };
  return { conversation, tools };
}

function addMessage(history: History, given: z.output<typeof message>, param: string): void {
  if (given.role === 'tool') history.result(given.tool_call_id, given.content);
  else if (given.role !== 'assistant') history.say(given.role, given.content, param, given.name ?? undefined);
  else {
    history.startTurn();
    history.think(given.reasoning || given.reasoning_content || '');
    history.write(given.content.length > 0 ? given.content : [given.refusal ?? '']);
    if (given.audio) history.leaveOut('audio');
    for (const call of given.tool_calls ?? []) {
      if (call.type === 'other') history.leaveOut(call.given);
      else {
        const [name, text] =
          call.type === 'custom'
            ? [call.custom.name, call.custom.input]
            : [call.function.name, call.function.arguments];
        history.call({ kind: call.type, id: call.id, name, text });
      }
    }
  }
}
