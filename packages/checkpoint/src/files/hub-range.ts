import type { HubClient } from './hub-client.ts';

/** Fetches part of a file. */
export function fetchRange(
  client: HubClient,
  url: string,
  name: string,
  offset: number,
  length: number,
): Promise<Buffer> {
  const headers = { 'accept-encoding': 'identity', range: `bytes=${offset}-${offset + length - 1}` };
  return client.retrying(name, () =>
    client.get(url, headers, async ({ status, body }) => {
      const bytes = Buffer.alloc(length);
      // A server may ignore the range and send the whole file.
      let position = status === 206 ? 0 : -offset;
      for await (const chunk of body) {
        bytes.set(chunk.subarray(Math.max(-position, 0), length - position), Math.max(position, 0));
        position += chunk.length;
        if (position >= length) return bytes;
      }
      throw new Error('it ended early');
    }),
  );
}
