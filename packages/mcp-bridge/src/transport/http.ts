import { type OAuthClientProvider, UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { isObject } from '@tenon/core/internal';
import type { HttpEndpoint } from '../config/settings.ts';
import { splitEventBatches } from './batches.ts';
import { MAX_MESSAGE_BYTES, OVERSIZED, paced } from './pace.ts';
import { signingInTransport } from './provider-sign-in.ts';

const CR = 0x0d;
const LF = 0x0a;

/** The SDK's transport for an endpoint, with its responses paced and bounded. */
export function httpTransport(endpoint: HttpEndpoint, lost: (reason: string) => void): Transport {
  const { kind, url, headers, authProvider, authorizationCode } = endpoint;
  const options = {
    requestInit: { headers },
    fetch: boundedFetch(endpoint.fetch, lost),
    ...(authProvider && { authProvider: authProvider as OAuthClientProvider }),
  };
  if (kind === 'sse') return new SSEClientTransport(url, options);
  if (authorizationCode) return signingInTransport(url, options, authorizationCode) as Transport;
  return new StreamableHTTPClientTransport(url, options) as Transport;
}

/** Whether a server turned a request away as addressed to nothing it knows: an old session, or a newer transport. */
export function isUnknownAddress(error: unknown): boolean {
  return error instanceof StreamableHTTPError && [400, 404, 405].includes(error.code ?? 0);
}

/** Whether a failed request certainly did not reach a tool. */
export function wasTurnedAway(error: unknown): boolean {
  if (error instanceof StreamableHTTPError) return [400, 401, 403, 404, 405, 413, 429].includes(error.code ?? 0);
  const cause = error instanceof Error && isObject(error.cause) ? error.cause : {};
  return error instanceof UnauthorizedError || cause.code === 'ECONNREFUSED' || cause.code === 'ENOTFOUND';
}

/** A `fetch` whose responses are paced, and fail where a message passes the limit. */
export function boundedFetch(fetch: FetchLike, lost: (reason: string) => void): FetchLike {
  async function* bounded(body: AsyncIterable<Uint8Array>, hasEvents: boolean): AsyncGenerator<Uint8Array> {
    let size = 0;
    let previous = 0;
    for await (const chunk of paced(body)) {
      for (const byte of chunk) {
        const endsEvent = hasEvents && byte === LF && previous === LF;
        size = endsEvent ? 0 : size + 1;
        if (byte !== CR) previous = byte;
        if (size > MAX_MESSAGE_BYTES) {
          lost(OVERSIZED);
          throw new Error(OVERSIZED);
        }
      }
      yield chunk;
    }
  }

  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.body || response.status === 202) return response;
    const hasEvents = response.headers.get('content-type')?.startsWith('text/event-stream') ?? false;
    const body = bounded(response.body, hasEvents);
    return new Response(hasEvents ? splitEventBatches(body) : body, response);
  };
}
