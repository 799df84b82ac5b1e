import type { ChatRequest } from '@tenon/core';
import { z } from 'zod';
import { tokensOf } from '../model-tokens.ts';
import type { Exchange } from '../replies/exchange.ts';
import { describeLogprob } from '../replies/logprobs.ts';
import { type Answer, chooseAnswer, jsonSchema, plainFormats } from '../requests/answer-format.ts';
import { otherType } from '../requests/content.ts';
import { anyObject, listOf, readBody } from '../requests/read-body.ts';
import {
  RESPONSE_REASONING_REFUSALS,
  RESPONSE_REFUSALS,
  RESPONSE_TEXT_REFUSALS,
  refuse,
} from '../requests/refusals.ts';
import { readSettings, reasoningEffort, settingFields, templateVariables } from '../requests/settings.ts';
import { allowedFields, functionFields, functionTool, readOffer, toolChoice, toolOf } from '../requests/tools.ts';
import { wireNames } from '../requests/wire-names.ts';
import type { Service } from '../service.ts';
import { input, readInput } from './input.ts';
import type { RecentItems } from './recent-items.ts';
import { ResponseWriter } from './writer.ts';

const textFormat = z.discriminatedUnion(
  'type',
  [...plainFormats, z.looseObject({ type: z.literal('json_schema'), schema: jsonSchema })],
  otherType('Use "text", "json_object" or "json_schema"'),
);

const naming = { name: z.string().min(1, 'it is empty') };

const shape = z.object({
  ...settingFields,
  input,
  instructions: z.string().nullish(),
  tools: listOf(functionTool(functionFields)).nullish(),
  tool_choice: toolChoice(naming, allowedFields(naming)).nullish(),
  text: z.object({ format: textFormat.nullish(), verbosity: z.string().nullish() }).nullish(),
  reasoning: z.looseObject({ effort: reasoningEffort }).nullish(),
  chat_template_kwargs: anyObject.nullish(),
  max_output_tokens: z.number().nullish(),
  include: listOf(z.string()).nullish(),
  store: z.boolean().nullish(),
  metadata: anyObject.nullish(),
});

/** Reads the body of `POST /v1/responses`. */
export function response({ runtime, models }: Service, recentItems: RecentItems, json: unknown): Exchange {
  const body = readBody(json, shape, RESPONSE_REFUSALS);
  refuse(body.text ?? {}, RESPONSE_TEXT_REFUSALS, 'text.');
  refuse(body.reasoning ?? {}, RESPONSE_REASONING_REFUSALS, 'reasoning.');
  models.check(body.model);
  const answer = chooseAnswer(answerOf(body.text?.format), body.structured_outputs);
  const { instructions, tool_choice: choice } = body;
  const messages = readInput(body.input, recentItems);
  const { places, ...offer } = readOffer(body.tools?.map(toolOf) ?? [], choice ?? undefined);
  const wantsLogprobs = body.top_logprobs || body.include?.includes('message.output_text.logprobs');
  const request: ChatRequest = {
    ...readSettings(body),
    messages: instructions ? [{ role: 'system', content: instructions }, ...messages] : messages,
    ...offer,
    answer: answer?.format,
    templateVariables: templateVariables(body.chat_template_kwargs, body.reasoning?.effort),
    maxTokens: body.max_output_tokens ?? undefined,
    logprobs: wantsLogprobs ? (body.top_logprobs ?? 0) : undefined,
  };
  return {
    request,
    choices: 1,
    stream: body.stream ?? false,
    includeReasoning: body.include_reasoning ?? true,
    wireName: wireNames(
      [
        [/^answer/, answer?.param ?? 'text.format'],
        // Several items make one message, so a message's index would mislead.
        [/^messages.*/, 'input'],
        [/^toolChoice.*/, 'tool_choice'],
        [/^maxTokens/, 'max_output_tokens'],
        [/^logprobs/, body.top_logprobs ? 'top_logprobs' : 'include'],
        [/^templateVariables\.reasoning_effort/, 'reasoning.effort'],
      ],
      places,
    ),
    writer: new ResponseWriter({
      settings: { model: models.name, ...echoOf(body) },
      describeLogprob: (token) => describeLogprob(token, tokensOf(runtime).vocabulary),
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
    tools: (body.tools ?? []).map((tool) => ({ type: 'function', parameters: null, strict: null, ...tool })),
    top_p: body.top_p ?? null,
    truncation: 'disabled',
  };
}
