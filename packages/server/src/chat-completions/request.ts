import { isObject } from '@tenon/core';
import { z } from 'zod';
import { ApiError, malformed } from '../http/errors.ts';
import { tokensOf } from '../model-tokens.ts';
import type { Exchange } from '../replies/exchange.ts';
import { describeLogprob } from '../replies/logprobs.ts';
import { type Answer, chooseAnswer, jsonSchema, plainFormats, structuralTag } from '../requests/answer-format.ts';
import { otherType } from '../requests/content.ts';
import { readBody } from '../requests/read-body.ts';
import { CHAT_REFUSALS } from '../requests/refusals.ts';
import { readSettings, settingFields } from '../requests/settings.ts';
import { wireNames } from '../requests/wire-names.ts';
import type { Service } from '../service.ts';
import { CONVERSATION_RENAMES, conversationFields, readConversation } from './conversation.ts';
import { CompletionWriter } from './writer.ts';

const MAX_CHOICES = 16;

const responseFormat = z.discriminatedUnion(
  'type',
  [
    ...plainFormats,
    z.object({ type: z.literal('json_schema'), json_schema: z.object({ schema: jsonSchema }).nullish() }),
    z.looseObject({ type: z.literal('structural_tag') }),
  ],
  otherType('Use "text", "json_object", "json_schema" or "structural_tag"'),
);

const shape = z.object({
  ...conversationFields,
  ...settingFields,
  response_format: responseFormat.nullish(),
  max_tokens: z.number().nullish(),
  max_completion_tokens: z.number().nullish(),
  n: z.int().min(1).max(MAX_CHOICES, `the limit is ${MAX_CHOICES}`).nullish(),
  logprobs: z.boolean().nullish(),
  return_tokens_as_token_ids: z.boolean().nullish(),
  stream_options: z
    .object({ include_usage: z.boolean().nullish(), continuous_usage_stats: z.boolean().nullish() })
    .nullish(),
});

/** Reads the body of `POST /v1/chat/completions`. */
export function chatCompletion({ runtime, models }: Service, json: unknown): Exchange {
  const body = readBody(json, shape, CHAT_REFUSALS);
  models.check(body.model);
  checkCombinations(body);
  const answer = chooseAnswer(answerOf(body.response_format), body.structured_outputs);
  const choices = body.n ?? 1;
  const { include_usage, continuous_usage_stats } = body.stream_options ?? {};
  const usage = include_usage ? (continuous_usage_stats ? 'continuous' : 'last') : 'none';
  const { places, ...conversation } = readConversation(body);
  const request = {
    ...conversation,
    ...readSettings(body),
    answer: answer?.format,
    maxTokens: body.max_completion_tokens ?? body.max_tokens ?? undefined,
    // Log probabilities are the only events that come once for each token, so they keep the running count.
    logprobs: body.logprobs || usage === 'continuous' ? (body.top_logprobs ?? 0) : undefined,
  };
  const asIds = body.return_tokens_as_token_ids ?? false;
  return {
    request,
    choices,
    stream: body.stream ?? false,
    includeReasoning: body.include_reasoning ?? true,
    wireName: wireNames(
      [
        [/^answer/, answer?.param ?? 'response_format'],
        [/^maxTokens/, body.max_completion_tokens == null ? 'max_tokens' : 'max_completion_tokens'],
        [/^logprobs/, logprobsField(body)],
        ...CONVERSATION_RENAMES,
      ],
      places,
    ),
    writer: new CompletionWriter({
      model: models.name,
      choices,
      toolChoice: request.toolChoice ?? 'auto',
      usage,
      describeLogprob: body.logprobs
        ? (token) => describeLogprob(token, tokensOf(runtime).vocabulary, asIds)
        : undefined,
    }),
  };
}

function checkCombinations(body: z.output<typeof shape>): void {
  if (body.stream_options && !body.stream) {
    throw malformed('`stream_options` can only be used with `stream: true`.', 'stream_options');
  }
  if (body.top_logprobs && !body.logprobs) {
    throw malformed('`top_logprobs` can only be used with `logprobs: true`.', 'top_logprobs');
  }
  if (body.structured_outputs && isObject(body.tool_choice) && body.tool_choice.type !== 'allowed_tools') {
    throw new ApiError(
      400,
      'A named tool leaves no answer for `structured_outputs` to shape. Send only one of them.',
      'structured_outputs',
    );
  }
}

function logprobsField(body: z.output<typeof shape>): string {
  if (!body.logprobs) return 'stream_options.continuous_usage_stats';
  return body.top_logprobs ? 'top_logprobs' : 'logprobs';
}

function answerOf(format: z.output<typeof shape>['response_format']): Answer | undefined {
  const param = 'response_format';
  switch (format?.type) {
    case 'json_object':
      return { param, format: { type: 'json' } };
    case 'json_schema':
      if (format.json_schema) return { param, format: { type: 'json', schema: format.json_schema.schema } };
      throw malformed('A `response_format` of the type "json_schema" needs the member `json_schema`.', param);
    case 'structural_tag':
      return { param, format: structuralTag(format) };
    default:
      return undefined;
  }
}
