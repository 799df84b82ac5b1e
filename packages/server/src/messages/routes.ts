import type { FastifyReply } from 'fastify';
import { closeSignal } from '../http/connection.ts';
import { ApiError, apiErrorOf, CONTEXT_FULL, TOO_LONG } from '../http/errors.ts';
import { respond } from '../replies/respond.ts';
import type { Service } from '../service.ts';
import type { Warnings } from '../warnings.ts';
import { message } from './request.ts';

/** `POST /v1/messages`. */
export async function createMessage(service: Service, reply: FastifyReply, warnings: Warnings): Promise<FastifyReply> {
  const exchange = message(service, reply.request.body, warnings);
  return respond(service, exchange, reply).catch(async (error: unknown) => {
    const { contextLength, countTokens } = service.runtime.model;
    if (!(error instanceof ApiError && error.code === CONTEXT_FULL && contextLength && countTokens)) throw error;
    // Claude Code reads from these very words how much of the conversation to compact. A reply takes one token.
    const count = await countTokens({ ...exchange.request, sampling: {}, signal: closeSignal(reply) });
    const text = `${TOO_LONG}: ${count} tokens > ${contextLength - 1} maximum`;
    throw new ApiError(400, text, 'messages', { code: CONTEXT_FULL });
  });
}

/** `POST /v1/messages/count_tokens`. */
export async function countTokens(service: Service, reply: FastifyReply, warnings: Warnings): Promise<object> {
  const { request, wireName } = message(service, reply.request.body, warnings);
  const { model } = service.runtime;
  if (!model.countTokens) {
    throw new ApiError(
      400,
      `${model.id} cannot count tokens ahead of a reply. Read the count from a reply's \`usage\`.`,
    );
  }
  try {
    return { input_tokens: await model.countTokens({ ...request, sampling: {}, signal: closeSignal(reply) }) };
  } catch (error) {
    throw apiErrorOf(error, wireName);
  }
}
