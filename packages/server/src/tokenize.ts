import { isObject, type Runtime } from '@tenon/core';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { CONVERSATION_RENAMES, conversationFields, readConversation } from './chat-completions/conversation.ts';
import { closeSignal } from './http/connection.ts';
import { ApiError, apiErrorOf } from './http/errors.ts';
import { tokensOf } from './model-tokens.ts';
import { tokenText } from './replies/logprobs.ts';
import { readBody } from './requests/read-body.ts';
import { PROMPT_REFUSALS } from './requests/refusals.ts';
import { wireNames } from './requests/wire-names.ts';
import type { Service } from './service.ts';

/** A longer answer would hold up every other client while it is written. */
const MAX_TOKENS = 1_048_576;

const common = { model: z.string().nullish(), return_token_strs: z.boolean().nullish() };
const textBody = z.object({ ...common, prompt: z.string() });
const chatBody = z.object({ ...common, ...conversationFields });

/** `POST /tokenize`: the ids of a text, or of the prompt that a conversation becomes. */
export async function tokenize({ runtime, models }: Service, json: unknown, reply: FastifyReply): Promise<object> {
  const body =
    isObject(json) && 'messages' in json
      ? readBody(json, chatBody, PROMPT_REFUSALS)
      : readBody(json, textBody, PROMPT_REFUSALS);
  models.check(body.model);
  const signal = closeSignal(reply);
  const tokens = await ('prompt' in body
    ? tokensOf(runtime).encode(body.prompt, signal)
    : conversationIds(runtime, body, signal));
  if (tokens.length > MAX_TOKENS) {
    const message = `The text has ${tokens.length} tokens, and the limit is ${MAX_TOKENS}. Send it in parts.`;
    throw new ApiError(400, message, 'prompt' in body ? 'prompt' : 'messages');
  }
  const { vocabulary } = tokensOf(runtime);
  return {
    count: tokens.length,
    max_model_len: runtime.model.contextLength,
    tokens,
    token_strs: body.return_token_strs ? tokens.map((id) => tokenText(vocabulary.bytes(id))) : null,
  };
}

function conversationIds(runtime: Runtime, body: z.output<typeof chatBody>, signal: AbortSignal) {
  const { places, ...conversation } = readConversation(body);
  return tokensOf(runtime)
    .promptIds({ ...conversation, signal })
    .catch((error: unknown) => {
      throw apiErrorOf(error, wireNames(CONVERSATION_RENAMES, places));
    });
}
