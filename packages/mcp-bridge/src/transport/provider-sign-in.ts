import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import {
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';

/**
 * A transport that sees a sign-in through. The SDK fails a message when it sends the person to the page; the server
 * has not read that message, so it is sent once more when `code` has come.
 */
export function signingInTransport(
  url: URL,
  options: StreamableHTTPClientTransportOptions & { fetch: FetchLike },
  code: () => string | Promise<string>,
): StreamableHTTPClientTransport {
  const transport = new StreamableHTTPClientTransport(url, {
    ...options,
    fetch: withoutAnonymousStream(options.fetch),
  });
  const send = transport.send.bind(transport);
  const held = new Set<unknown>();
  transport.send = async (message, how) => {
    // A request that is cancelled or times out during a sign-in must not start after it.
    const isCancel = 'method' in message && message.method === 'notifications/cancelled';
    if (isCancel && held.delete(message.params?.requestId)) return;
    try {
      await send(message, how);
    } catch (error) {
      if (!(error instanceof UnauthorizedError)) throw error;
      const key = 'id' in message ? message.id : message;
      held.add(key);
      await transport.finishAuth(await code());
      if (held.delete(key)) await send(message, how);
    }
  };
  return transport;
}

/**
 * Where a server lets anyone initialise, the SDK's stream of notifications would start a sign-in of its own, racing
 * with the first request's for one code verifier. So its refusal is passed on as "there is no such stream".
 */
function withoutAnonymousStream(fetch: FetchLike): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init);
    const headers = new Headers(init?.headers);
    const isAnonymousStream = headers.get('accept') === 'text/event-stream' && !headers.has('authorization');
    return response.status === 401 && isAnonymousStream ? new Response(response.body, { status: 405 }) : response;
  };
}
