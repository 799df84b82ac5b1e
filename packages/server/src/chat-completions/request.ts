import type { ChatModel } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { z } from 'zod';
import { ApiError, malformed } from '../http/errors.ts';
import type { Exchange } from '../replies/exchange.ts';
import { logprobDescriber } from '../replies/logprobs.ts';
import { type Answer, chooseAnswer, jsonSchema, plainFormats, structuralTag } from '../requests/answer-format.ts';
import { otherType, readBody } from '../requests/read-body.ts';
import { readMaxTokens, readSettings, settingFields } from '../requests/settings.ts';
import { checkUnsupported, IN_CHAT_COMPLETIONS, ignoreHint } from '../requests/unsupported.ts';
import { wireNames } from '../requests/wire-names.ts';
import type { Service } from '../service.ts';
import type { Warnings } from '../warnings.ts';
import { CONVERSATION_RENAMES, conversationFields, readConversation } from './conversation.ts';
import { type CompletionOptions, CompletionWriter } from './writer.ts';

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
export function chatCompletion({ runtime, models }: Service, json: unknown, warnings: Warnings): Exchange {
  checkUnsupported(json, IN_CHAT_COMPLETIONS, warnings);
  const body = readBody(json, shape);
  models.check(body.model);
  if (body.structured_outputs && isObject(body.tool_choice) && body.tool_choice.type !== 'allowed_tools') {
    throw new ApiError(
      400,
      'A named tool leaves no answer for `structured_outputs` to shape. Send only one of them.',
      'structured_outputs',
    );
  }
  if (body.top_logprobs && !body.logprobs) ignoreHint('top_logprobs', 'It needs `logprobs: true`.', warnings);
  const answer = chooseAnswer(answerOf(body.response_format), body.structured_outputs);
  const choices = body.n ?? 1;
  const usage = usageOf(body, runtime.model, warnings);
  const { conversation, tools } = readConversation(body, warnings);
  const request = {
    ...conversation,
    ...readSettings(body),
    answer: answer?.format,
    maxTokens: readMaxTokens(body.max_completion_tokens ?? body.max_tokens),
    logprobs: body.logprobs ? (body.top_logprobs ?? 0) : usage === 'continuous' ? 0 : undefined,
  };
  const asIds = body.return_tokens_as_token_ids ?? false;
  return {
    request,
    tools,
    warnings,
    choices,
    stream: body.stream ?? false,
    includeReasoning: body.include_reasoning ?? true,
    wireName: wireNames(
      [
        [/^answer/, answer?.param ?? 'response_format'],
        [/^maxTokens/, body.max_completion_tokens == null ? 'max_tokens' : 'max_completion_tokens'],
        [/^logprobs/, body.top_logprobs ? 'top_logprobs' : 'logprobs'],
        ...CONVERSATION_RENAMES,
      ],
      tools.params,
    ),
    writer: new CompletionWriter({
      model: models.name,
      choices,
      toolChoice: request.toolChoice ?? 'auto',
      usage,
      warnings,
      describeLogprob: body.logprobs ? logprobDescriber(runtime.model, 'logprobs', asIds) : undefined,
    }),
  };
}

/** Log probabilities are the only events that come once for each token, so they keep the running count. */
function usageOf(body: z.output<typeof shape>, model: ChatModel, warnings: Warnings): CompletionOptions['usage'] {
  const { include_usage, continuous_usage_stats } = body.stream_options ?? {};
  if (!body.stream || !include_usage) return 'none';
  if (!continuous_usage_stats) return 'last';
  if (model.tokens && !model.unsupported.includes('logprobs')) return 'continuous';
  ignoreHint('stream_options.continuous_usage_stats', 'This model counts tokens only at the end.', warnings);
  return 'last';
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
