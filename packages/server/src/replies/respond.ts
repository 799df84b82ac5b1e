import { type ChatModel, type ChatRequest, TenonError } from '@tenon/core';
import type { FastifyReply } from 'fastify';
import { closeSignal } from '../http/connection.ts';
import { apiErrorOf, CONTEXT_FULL } from '../http/errors.ts';
import { refuseAutoToolChoice } from '../requests/tools.ts';
import { ignoreHint } from '../requests/unsupported.ts';
import type { Service } from '../service.ts';
import type { Exchange } from './exchange.ts';
import { Generation } from './generation.ts';
import { createPartReader } from './parts.ts';
import { sendEvents } from './send-events.ts';

/** With less room than this for the reply, a call is likely to be cut off. */
const ROOM_FOR_A_CALL = 64;

/** Generates a reply and sends it, streamed or whole. No header is sent until the model has accepted the request. */
export async function respond(service: Service, given: Exchange, reply: FastifyReply): Promise<FastifyReply> {
  const { model } = service.runtime;
  const exchange = { ...given, request: withoutIdleHints(given, model) };
  const { request, writer } = exchange;
  if (!service.autoToolChoice) refuseAutoToolChoice(request);
  try {
    const generation = new Generation(service, exchange, closeSignal(reply));
    const promptTokens = await generation.started();
    const room = (model.contextLength ?? Number.POSITIVE_INFINITY) - (promptTokens ?? 0);
    const earlyCalls = exchange.stream && !exchange.holdCalls && !risksCutOff(request, room);
    const events = wireEvents(exchange, generation, promptTokens, earlyCalls);
    if (exchange.stream) return sendEvents(reply, exchange, events);
    for await (const _ of events);
    return reply.type('application/json; charset=utf-8').send(writer.whole());
  } catch (thrown) {
    const error = apiErrorOf(blameAnswer(thrown, request), exchange.wireName);
    if (!(error.code === CONTEXT_FULL && exchange.stream && exchange.overflowInStream)) throw error;
    return sendEvents(reply, exchange, [writer.open(undefined), writer.fail(error)]);
  }
}

/** Sampling settings are hints, which clients send unasked. Only a bias, which can bar a token, is a guarantee. */
function withoutIdleHints({ request, warnings, wireName }: Exchange, { unsupported }: ChatModel): ChatRequest {
  const kept = Object.entries(request.sampling ?? {}).filter(([name, value]) => {
    if (value === undefined || name === 'logitBias' || !unsupported.some((feature) => feature === name)) return true;
    ignoreHint(wireName(`sampling.${name}`), 'This model does not support it.', warnings);
    return false;
  });
  return { ...request, sampling: Object.fromEntries(kept) };
}

/** Only a schema's faults come with a parameter. Any other grammar that does not compile is the answer's. */
function blameAnswer(error: unknown, { answer }: ChatRequest): unknown {
  if (!answer || !TenonError.isInstance(error) || error.param !== undefined) return error;
  if (error.code !== 'invalid_grammar' && error.code !== 'unenforceable') return error;
  return new TenonError(error.code, error.message, { param: 'answer', cause: error });
}

/** What has been streamed cannot be taken back, so calls are held wherever half of one is a likely outcome. */
function risksCutOff({ stop = [], stopIds = [], maxTokens }: ChatRequest, room: number): boolean {
  return stop.length + stopIds.length > 0 || Math.min(maxTokens ?? room, room) < ROOM_FOR_A_CALL;
}

async function* wireEvents(
  { writer, choices, tools, includeReasoning }: Exchange,
  generation: Generation,
  promptTokens: number | undefined,
  earlyCalls: boolean,
): AsyncGenerator<object[]> {
  const readers = Array.from({ length: choices }, () => createPartReader({ tools, includeReasoning, earlyCalls }));
  yield writer.open(promptTokens);
  for await (const batch of generation.batches()) {
    const events: object[] = [];
    for (const { choice, event } of batch) {
      for (const part of readers[choice]?.(event) ?? []) events.push(...writer.write(part, choice));
    }
    yield events;
  }
  yield writer.close();
}
