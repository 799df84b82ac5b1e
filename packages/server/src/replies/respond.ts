import { Readable } from 'node:stream';
import { type ChatRequest, TenonError } from '@tenon/core';
import type { FastifyBaseLogger, FastifyReply } from 'fastify';
import { closeSignal } from '../http/connection.ts';
import { apiErrorOf, logError } from '../http/errors.ts';
import { refuseAutoToolChoice } from '../requests/tools.ts';
import type { Service } from '../service.ts';
import type { Exchange } from './exchange.ts';
import { Generation } from './generation.ts';
import { createPartReader } from './parts.ts';

/** With less room than this for the reply, a call is likely to be cut off. */
const ROOM_FOR_A_CALL = 64;

/** Generates a reply and sends it, streamed or whole. No header is sent until the runtime has accepted the request. */
export async function respond(service: Service, exchange: Exchange, reply: FastifyReply): Promise<FastifyReply> {
  const { request, writer } = exchange;
  if (!service.autoToolChoice) refuseAutoToolChoice(request);
  try {
    const generation = new Generation(service, request, exchange.choices, closeSignal(reply));
    const promptTokens = await generation.started();
    const room = (service.runtime.model.contextLength ?? Number.POSITIVE_INFINITY) - promptTokens;
    const earlyCalls = exchange.stream && !risksCutOff(request, room);
    const events = wireEvents(exchange, generation, promptTokens, earlyCalls);
    if (!exchange.stream) {
      for await (const _ of events);
      return reply.send(writer.whole());
    }
    // The last header keeps nginx from holding the stream back.
    reply.type('text/event-stream; charset=utf-8').headers({ 'cache-control': 'no-cache', 'x-accel-buffering': 'no' });
    return reply.send(Readable.from(serverSentEvents(exchange, events, reply.log), { objectMode: false }));
  } catch (error) {
    throw apiErrorOf(blameAnswer(error, request), exchange.wireName);
  }
}

/** Only a schema's faults come with a parameter. Any other grammar that does not compile is the answer's. */
function blameAnswer(error: unknown, { answer }: ChatRequest): unknown {
  if (!answer || !TenonError.isInstance(error) || error.param !== undefined) return error;
  if (error.code !== 'invalid_grammar' && error.code !== 'unenforceable') return error;
  return new TenonError(error.code, error.message, { param: 'answer', cause: error });
}

/** What has been streamed cannot be taken back, so calls are held wherever half of one is a likely outcome. */
function risksCutOff({ stop = [], stopIds = [], maxTokens }: ChatRequest, room: number): boolean {
  return stop.length + stopIds.length > 0 || (maxTokens ?? room) < ROOM_FOR_A_CALL;
}

async function* wireEvents(
  { writer, choices, includeReasoning }: Exchange,
  generation: Generation,
  promptTokens: number,
  earlyCalls: boolean,
): AsyncGenerator<object[]> {
  const readers = Array.from({ length: choices }, () => createPartReader({ includeReasoning, earlyCalls }));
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

async function* serverSentEvents(
  { writer, wireName }: Exchange,
  batches: AsyncIterable<object[]>,
  log: FastifyBaseLogger,
): AsyncGenerator<string> {
  try {
    for await (const events of batches) if (events.length > 0) yield frames(events);
  } catch (thrown) {
    const error = apiErrorOf(thrown, wireName);
    logError(log, error);
    yield frames(writer.fail(error));
  }
  if (writer.terminator) yield writer.terminator;
}

function frames(events: readonly object[]): string {
  let text = '';
  for (const event of events) {
    if ('type' in event) text += `event: ${event.type}\n`;
    text += `data: ${JSON.stringify(event)}\n\n`;
  }
  return text;
}
