import { setTimeout } from 'node:timers/promises';

/** The most that a server may send before a message is complete. */
export const MAX_MESSAGE_BYTES = 10 * 1024 * 1024;

/** Why a server that passes {@link MAX_MESSAGE_BYTES} is dropped. */
export const OVERSIZED = `it sent more than ${MAX_MESSAGE_BYTES / 1024 / 1024} MiB with no complete message`;

const BURST_BYTES = 64 * 1024;

/**
 * Passes chunks on, and after each burst rests twice as long as its reader worked. A server that floods is then held
 * back by its own pipe, and cannot take the thread from other servers or from the model.
 */
export async function* paced<Chunk extends { length: number }>(chunks: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  let bytes = 0;
  let workedMs = 0;
  for await (const chunk of chunks) {
    const start = performance.now();
    yield chunk;
    workedMs += performance.now() - start;
    bytes += chunk.length;
    if (bytes < BURST_BYTES) continue;
    await setTimeout(Math.min(2 * workedMs, 500));
    bytes = 0;
    workedMs = 0;
  }
}
