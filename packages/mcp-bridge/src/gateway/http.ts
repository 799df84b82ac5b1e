import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { checkOptions, messageOf, TenonError } from '@tenon/core';
import type { ClientSession } from './client-session.ts';

/** Where a gateway takes clients over Streamable HTTP. It listens on 127.0.0.1 only. */
export interface McpListenOptions {
  /** The default is any that is free. */
  port?: number | undefined;
  /** What clients must send as `Authorization: Bearer KEY`. Without it, every user of this machine may connect. */
  apiKey?: string | undefined;
  /** Each has its own servers. One more ends the session that has been idle longest. The default is 16. */
  maxSessions?: number | undefined;
}

interface Open {
  transport: StreamableHTTPServerTransport;
  session: Promise<ClientSession>;
  /** How many of its requests are being served. */
  busy: number;
}

const LOOPBACK = /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;
const digestOf = (text = '') => createHash('sha256').update(text).digest();

/** Listens, and gives the address and the means to stop. */
export async function listenForClients(
  serve: (transport: Transport) => Promise<ClientSession>,
  options: McpListenOptions = {},
) {
  checkOptions('listen()', options, { port: 'number', apiKey: 'string', maxSessions: 'number' });
  const { port = 0, apiKey, maxSessions = 16 } = options;
  if (apiKey === '') throw new TenonError('invalid_config', 'The API key is empty.');
  if (maxSessions < 1) throw new TenonError('invalid_config', 'maxSessions must be at least 1.');
  /** The one used longest ago stands first. */
  const sessions = new Map<string, Open>();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { host = '', origin, authorization, 'mcp-session-id': given } = request.headers;
    // A web page can reach loopback, openly or by pointing its own host name here.
    if (!LOOPBACK.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return refuse(response, 403, 'Only programs on this machine may connect.');
    }
    if (apiKey !== undefined && !timingSafeEqual(digestOf(authorization), digestOf(`Bearer ${apiKey}`))) {
      return refuse(response, 401, 'Send the API key as "Authorization: Bearer KEY".');
    }
    if (request.url?.split('?')[0] !== '/mcp') return refuse(response, 404, 'The address is /mcp.');
    if (given === undefined) return begin(request, response);
    const open = sessions.get(String(given));
    if (!open) return refuse(response, 404, 'The session has ended.');
    sessions.delete(String(given));
    sessions.set(String(given), open);
    return forward(open, request, response);
  }

  async function begin(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const idlest = () => [...sessions].find(([, { busy }]) => busy === 0);
    if (sessions.size >= maxSessions && !idlest())
      return refuse(response, 503, `All ${maxSessions} sessions are busy.`);
    const id = randomUUID();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      async onsessioninitialized() {
        const [oldId, old] = (sessions.size >= maxSessions && idlest()) || [];
        if (oldId) sessions.delete(oldId);
        sessions.set(id, open);
        await (await old?.session)?.close();
      },
    });
    const open: Open = { transport, session: serve(transport as Transport), busy: 0 };
    const session = await open.session;
    void session.closed.then(() => sessions.delete(id));
    await forward(open, request, response);
    return transport.sessionId ?? session.close();
  }

  const http = createServer((request, response) => {
    handle(request, response).catch((error: unknown) => response.destroy(new Error(messageOf(error))));
  });
  try {
    await once(http.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw new TenonError('invalid_config', `Cannot listen on port ${port}: ${messageOf(cause)}.`, { cause });
  }
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
  return { url, close: () => http.close().closeAllConnections() };
}

function forward(open: Open, request: IncomingMessage, response: ServerResponse): Promise<void> {
  // A stream that only waits for notifications keeps no session busy.
  if (request.method === 'POST') {
    open.busy++;
    response.once('close', () => open.busy--);
  }
  return open.transport.handleRequest(request, response);
}

function refuse(response: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } });
  response.writeHead(status, { 'content-type': 'application/json' }).end(body);
}
