import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { createParser, type EventSourceMessage } from 'eventsource-parser';

// A server of protocol 2025-03-26 may send an array of messages wherever it may send one. The SDK drops such a batch.

/** Makes a connected transport deliver a batch one message at a time. */
export function splitBatches(transport: Transport): void {
  const { onmessage } = transport;
  let delivered = Promise.resolve();
  transport.onmessage = (received, extra) => {
    // The SDK handles a notification a microtask late, and would drop progress that a result overtook.
    for (const message of [received].flat()) {
      delivered = delivered.then(() => onmessage?.(message, extra)).catch(transport.onerror);
    }
    return delivered;
  };
}

/** A stream of server-sent events in which each message of a batch has an event of its own. */
export async function* splitEventBatches(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  const ready: string[] = [];
  const parser = createParser({
    onRetry: (milliseconds) => ready.push(`retry: ${milliseconds}\n\n`),
    onEvent(event) {
      for (const part of partsOf(event)) ready.push(written(part));
    },
  });
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (ready.length > 0) yield Buffer.from(ready.splice(0).join(''));
  }
}

function partsOf(event: EventSourceMessage): EventSourceMessage[] {
  if (!/^\s*\[/.test(event.data)) return [event];
  try {
    // A stream is resumed after an id, so only the last message bears it.
    return (JSON.parse(event.data) as unknown[]).map((message, index, { length }) => ({
      event: event.event,
      id: index === length - 1 ? event.id : undefined,
      data: JSON.stringify(message),
    }));
  } catch {
    return [event];
  }
}

function written({ id, event, data }: EventSourceMessage): string {
  const head = (id === undefined ? '' : `id: ${id}\n`) + (event ? `event: ${event}\n` : '');
  return `${head}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`;
}
