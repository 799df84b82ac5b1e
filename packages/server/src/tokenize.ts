import type { ModelTokens } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { CONVERSATION_RENAMES, conversationFields, readConversation } from './chat-completions/conversation.ts';
import { closeSignal } from './http/connection.ts';
import { ApiError, apiErrorOf } from './http/errors.ts';
import { tokensOf } from './model-tokens.ts';
import { tokenText } from './replies/logprobs.ts';
import { readBody } from './requests/read-body.ts';
import { checkUnsupported, IN_PROMPT } from './requests/unsupported.ts';
import { wireNames } from './requests/wire-names.ts';
import type { Service } from './service.ts';
import type { Warnings } from './warnings.ts';

/** A longer answer would hold up every other client while it is written. */
const MAX_TOKENS = 1_048_576;

const common = { model: z.string().nullish(), return_token_strs: z.boolean().nullish() };
const textBody = z.object({ ...common, prompt: z.string() });
const chatBody = z.object({ ...common, ...conversationFields });

/** `POST /tokenize`: the ids of a text, or of the prompt that a conversation becomes. */
export async function tokenize({ runtime, models }: Service, reply: FastifyReply, warnings: Warnings): Promise<object> {
  const json = reply.request.body;
  const tokens = tokensOf(runtime.model, '/tokenize needs');
  checkUnsupported(json, IN_PROMPT, warnings);
  const body = isObject(json) && 'messages' in json ? readBody(json, chatBody) : readBody(json, textBody);
  models.check(body.model);
  const signal = closeSignal(reply);
  const ids = await ('prompt' in body
    ? tokens.encode(body.prompt, signal)
    : conversationIds(tokens, body, warnings, signal));
  if (ids.length > MAX_TOKENS) {
    const message = `The text has ${ids.length} tokens, and the limit is ${MAX_TOKENS}. Send it in parts.`;
    throw new ApiError(400, message, 'prompt' in body ? 'prompt' : 'messages');
  }
  return {
    count: ids.length,
    max_model_len: runtime.model.contextLength ?? null,
    tokens: ids,
    token_strs: body.return_token_strs ? ids.map((id) => tokenText(tokens.vocabulary.bytes(id))) : null,
  };
}

function conversationIds(
  tokens: ModelTokens,
  body: z.output<typeof chatBody>,
  warnings: Warnings,
  signal: AbortSignal,
): Promise<number[]> {
  const { conversation, tools } = readConversation(body, warnings);
  return tokens.promptIds({ ...conversation, signal }).catch((error: unknown) => {
    throw apiErrorOf(error, wireNames(CONVERSATION_RENAMES, tools.params));
  });
}
