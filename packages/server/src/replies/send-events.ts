import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { apiErrorOf, logError } from '../http/errors.ts';
import type { Exchange } from './exchange.ts';

/** Well within the minute after which proxies give a silent stream up. A long prompt or call takes longer on a CPU. */
const HEARTBEAT_MS = 15_000;

/** Sends batches of events as server-sent events, as fast as the client takes them. A failure is the last event. */
export function sendEvents(
  reply: FastifyReply,
  { writer, wireName }: Exchange,
  batches: AsyncIterable<object[]> | Iterable<object[]>,
): FastifyReply {
  async function* texts(): AsyncGenerator<string> {
    const { heartbeat } = writer;
    const timer = heartbeat && setInterval(() => stream.push(frames([heartbeat])), HEARTBEAT_MS);
    try {
      for await (const events of batches) if (events.length > 0) yield frames(events);
    } catch (thrown) {
      const error = apiErrorOf(thrown, wireName);
      logError(reply.log, error);
      yield frames(writer.fail(error));
    } finally {
      clearInterval(timer);
    }
    if (writer.terminator) yield writer.terminator;
  }
  const stream: Readable = Readable.from(texts(), { objectMode: false });
  // The last header keeps nginx from holding the stream back.
  reply.type('text/event-stream; charset=utf-8').headers({ 'cache-control': 'no-cache', 'x-accel-buffering': 'no' });
  return reply.send(stream);
}

function frames(events: readonly object[]): string {
  let text = '';
  for (const event of events) {
    if ('type' in event) text += `event: ${event.type}\n`;
    text += `data: ${JSON.stringify(event)}\n\n`;
  }
  return text;
}
