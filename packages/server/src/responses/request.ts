import type { ChatRequest } from '@tenon/core';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Exchange } from '../replies/exchange.ts';
import { logprobDescriber } from '../replies/logprobs.ts';
import { type Answer, chooseAnswer, jsonSchema, plainFormats } from '../requests/answer-format.ts';
import { History } from '../requests/history.ts';
import { anyObject, listOf, otherType, readBody } from '../requests/read-body.ts';
import { readMaxTokens, readSettings, settingFields, templateVariables } from '../requests/settings.ts';
import { Toolset } from '../requests/toolset.ts';
import { checkUnsupported, IN_RESPONSES } from '../requests/unsupported.ts';
import { wireNames } from '../requests/wire-names.ts';
import type { Service } from '../service.ts';
import type { Warnings } from '../warnings.ts';
import { addInput, input, withLoadedTools } from './input.ts';
import type { RecentItems } from './recent-items.ts';
import { choiceOf, readToolList, responseToolChoice, toolList } from './tools.ts';
import { ResponseWriter } from './writer.ts';

const textFormat = z.discriminatedUnion(
  'type',
  [...plainFormats, z.looseObject({ type: z.literal('json_schema'), schema: jsonSchema })],
  otherType('Use "text", "json_object" or "json_schema"'),
);

const shape = z.object({
  ...settingFields,
  input,
  instructions: z.string().nullish(),
  tools: toolList.nullish(),
  tool_choice: responseToolChoice.nullish(),
  text: z.object({ format: textFormat.nullish() }).nullish(),
  reasoning: z.object({ effort: z.string().nullish() }).nullish(),
  chat_template_kwargs: anyObject.nullish(),
  max_output_tokens: z.number().nullish(),
  include: listOf(z.string()).nullish(),
  store: z.boolean().nullish(),
  metadata: anyObject.nullish(),
});

/** A response repeats the tools, and its clients expect every field of a function. */
const toolsAsGiven = z.object({
  tools: listOf(
    anyObject.transform((tool) =>
      (tool.type ?? 'function') === 'function' ? { parameters: null, strict: null, ...tool, type: 'function' } : tool,
    ),
  ).nullish(),
});

/** Reads `POST /v1/responses`. */
export function response(
  { runtime, models }: Service,
  recentItems: RecentItems,
  { body: json, headers }: FastifyRequest,
  warnings: Warnings,
): Exchange {
  checkUnsupported(json, IN_RESPONSES, warnings);
  const body = readBody(json, shape);
  models.check(body.model);
  const answer = chooseAnswer(answerOf(body.text?.format), body.structured_outputs);
  const listed = readToolList(body.tools ?? [], 'tools', warnings);
  const tools = new Toolset(withLoadedTools(listed, body.input, warnings), choiceOf(body.tool_choice, warnings));
  const history = new History(tools, warnings);
  if (body.instructions) history.say('system', [body.instructions], 'instructions');
  addInput(body.input, { history, tools, recentItems, warnings });
  const logprobsParam = body.top_logprobs ? 'top_logprobs' : 'include';
  const wantsLogprobs = body.top_logprobs || body.include?.includes('message.output_text.logprobs');
  const request: ChatRequest = {
    ...readSettings(body),
    messages: history.finish(),
    ...tools.offer,
    answer: answer?.format,
    templateVariables: templateVariables(body.chat_template_kwargs, body.reasoning?.effort, warnings),
    maxTokens: readMaxTokens(body.max_output_tokens),
    logprobs: wantsLogprobs ? (body.top_logprobs ?? 0) : undefined,
  };
  return {
    request,
    tools,
    warnings,
    choices: 1,
    stream: body.stream ?? false,
    includeReasoning: body.include_reasoning ?? true,
    // Older releases of Codex look for the code only in `response.failed`, and take any 400 for a dead end.
    overflowInStream: /^codex/i.test(headers['user-agent'] ?? ''),
    wireName: wireNames(
      [
        [/^answer/, answer?.param ?? 'text.format'],
        // Several items make one message, so a message's index would mislead.
        [/^messages.*/, 'input'],
        [/^maxTokens/, 'max_output_tokens'],
        [/^logprobs/, logprobsParam],
        [/^templateVariables\.reasoning_effort/, 'reasoning.effort'],
      ],
      tools.params,
    ),
    writer: new ResponseWriter({
      settings: { model: models.name, ...echoOf(body), tools: readBody(json, toolsAsGiven).tools ?? [] },
      warnings,
      describeLogprob: wantsLogprobs ? logprobDescriber(runtime.model, logprobsParam) : undefined,
      recentItems: body.store === false ? undefined : recentItems,
    }),
  };
}

function answerOf(format: z.output<typeof textFormat> | null | undefined): Answer | undefined {
  if (!format || format.type === 'text') return undefined;
  const schema = format.type === 'json_schema' ? format.schema : undefined;
  return { param: 'text.format', format: { type: 'json', schema } };
}

/** The settings of a request, which its response repeats. */
function echoOf(body: z.output<typeof shape>): object {
  return {
    instructions: body.instructions ?? null,
    max_output_tokens: body.max_output_tokens ?? null,
    metadata: body.metadata ?? {},
    parallel_tool_calls: body.parallel_tool_calls ?? true,
    previous_response_id: null,
    reasoning: { effort: body.reasoning?.effort ?? null, summary: null },
    store: false,
    temperature: body.temperature ?? null,
    text: { format: body.text?.format ?? { type: 'text' } },
    tool_choice: body.tool_choice ?? 'auto',
    top_p: body.top_p ?? null,
    truncation: 'disabled',
  };
}
