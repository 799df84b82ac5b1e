import type { ChatRequest } from '@tenon/core';
import { z } from 'zod';
import type { Exchange } from '../replies/exchange.ts';
import { jsonSchema } from '../requests/answer-format.ts';
import { History } from '../requests/history.ts';
import { anyObject, byType, listOf, otherType, quote, readBody } from '../requests/read-body.ts';
import { readSettings, templateVariables } from '../requests/settings.ts';
import { functionTool, leaveOutTool } from '../requests/tools.ts';
import { type Choice, Toolset } from '../requests/toolset.ts';
import { checkUnsupported, IN_MESSAGES } from '../requests/unsupported.ts';
import { wireNames } from '../requests/wire-names.ts';
import type { Service } from '../service.ts';
import type { Warnings } from '../warnings.ts';
import { addConversation, conversationFields } from './conversation.ts';
import { MessageWriter } from './writer.ts';

const number = z.number().nullish();

/** Anthropic's `custom` is a function, and is the default. */
const tool = byType(
  [
    z.object({
      type: z.literal('custom'),
      name: z.string(),
      description: z.string().nullish(),
      input_schema: anyObject,
      strict: z.boolean().nullish(),
    }),
  ],
  () => 'custom',
);

const oneCall = { disable_parallel_tool_use: z.boolean().nullish() };
const toolChoice = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal(['auto', 'any', 'none']), ...oneCall }),
    z.object({ type: z.literal('tool'), name: z.string().min(1, 'it is empty'), ...oneCall }),
  ],
  otherType('Use "auto", "any", "tool" or "none"'),
);

const format = z.object({ type: z.literal('json_schema'), schema: jsonSchema }).nullish();

const shape = z.object({
  ...conversationFields,
  model: z.string().nullish(),
  stream: z.boolean().nullish(),
  max_tokens: number,
  temperature: number,
  top_p: number,
  top_k: number,
  stop_sequences: listOf(z.string()).nullish(),
  tools: listOf(tool).nullish(),
  tool_choice: toolChoice.nullish(),
  thinking: z.object({ type: z.string(), budget_tokens: number }).nullish(),
  output_config: z.object({ effort: z.string().nullish(), format }).nullish(),
  output_format: format,
  chat_template_kwargs: anyObject.nullish(),
});

/** Reads the body of `POST /v1/messages`, or of a count of its tokens. */
export function message({ models }: Service, json: unknown, warnings: Warnings): Exchange {
  checkUnsupported(json, IN_MESSAGES, warnings);
  const body = readBody(json, shape);
  // Claude Code names Anthropic's models for its side tasks, whichever one it was started with.
  if (body.model?.startsWith('claude-') && !models.has(body.model)) {
    warnings.add('other_model', `${models.name} answers in place of ${quote(body.model)}.`);
  } else models.check(body.model);

  const functions = (body.tools ?? []).flatMap((given, index) =>
    given.type === 'other'
      ? leaveOutTool(given, warnings)
      : functionTool({ ...given, parameters: given.input_schema }, `tools[${index}]`),
  );
  const tools = new Toolset(functions, choiceOf(body.tool_choice));
  const history = new History(tools, warnings);
  addConversation(history, body);
  const messages = history.finish();
  const last = messages.at(-1);
  const answer = body.output_config?.format ?? body.output_format;
  // Clients that ask for no thought read the answer from the first block.
  const thinks = Boolean(body.thinking) && body.thinking?.type !== 'disabled';
  const variables = { enable_thinking: thinks, ...body.chat_template_kwargs };
  const request: ChatRequest = {
    ...readSettings({ ...body, stop: body.stop_sequences }),
    messages,
    ...tools.offer,
    parallelToolCalls: body.tool_choice?.disable_parallel_tool_use ? false : undefined,
    answer: answer ? { type: 'json', schema: answer.schema } : undefined,
    maxTokens: body.max_tokens ?? undefined,
    reasoningBudget: thinks ? (body.thinking?.budget_tokens ?? undefined) : undefined,
    templateVariables: templateVariables(variables, body.output_config?.effort, warnings),
    // A conversation that ends with the model's words asks it to go on with them.
    continueFinalMessage: last?.role === 'assistant' && last.content && !last.toolCalls ? true : undefined,
  };
  return {
    request,
    tools,
    warnings,
    choices: 1,
    stream: body.stream ?? false,
    includeReasoning: variables.enable_thinking !== false,
    // The official SDK closes half of a call's JSON by itself, so that it looks whole.
    holdCalls: true,
    wireName: wireNames(
      [
        [/^answer/, body.output_config?.format ? 'output_config.format' : 'output_format'],
        // One turn can make several messages, so a message's index would mislead.
        [/^(?:messages.*|continueFinalMessage)/, 'messages'],
        [/^(tools\[\d+\])\.parameters/, '$1.input_schema'],
        [/^stop$/, 'stop_sequences'],
        [/^reasoningBudget/, 'thinking.budget_tokens'],
        [/^templateVariables\.reasoning_effort/, 'output_config.effort'],
      ],
      tools.params,
    ),
    writer: new MessageWriter(models.name, warnings),
  };
}

function choiceOf(given: z.output<typeof shape>['tool_choice']): Choice | undefined {
  if (given?.type === 'tool') return { name: given.name };
  return given?.type === 'any' ? 'required' : given?.type;
}
