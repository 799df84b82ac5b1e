import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from './helpers.ts';

/** The SDK's server on loopback, behind a bearer token, with one transport or the other. */
async function serve(kind) {
  const sessions = new Map();
  const calls = [];
  const tools = {
    hello: () => 'hello',
    huge: () => 'x'.repeat(11 * 2 ** 20),
    die: () => new Promise(() => setTimeout(stop, 50)),
  };
  async function attach(transport) {
    const server = new McpServer({ name: 'web', version: '1' });
    for (const [name, run] of Object.entries(tools)) {
      server.registerTool(name, {}, async () => {
        calls.push(name);
        return { content: [{ type: 'text', text: await run() }] };
      });
    }
    await server.connect(transport);
    return transport;
  }
  const http = createServer(async (request, response) => {
    if (request.url.startsWith('/.well-known')) return response.writeHead(404).end();
    if (request.url === '/token') return response.end('{"access_token": "secret-token", "token_type": "Bearer"}');
    if (request.headers.authorization !== 'Bearer secret-token') return response.writeHead(401).end();
    const id = request.headers['mcp-session-id'] ?? new URL(request.url, 'http://x').searchParams.get('sessionId');
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    if (kind === 'sse') {
      if (id) return sessions.get(id).handlePostMessage(request, response);
      if (request.method !== 'GET') return response.writeHead(405).end();
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return attach(transport);
    }
    const transport =
      sessions.get(id) ??
      (await attach(
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (session) => sessions.set(session, transport),
          onsessionclosed: (session) => sessions.delete(session),
        }),
      ));
    await transport.handleRequest(request, response);
  });
  const start = (port) => once(http.listen(port, '127.0.0.1'), 'listening');
  function stop() {
    sessions.clear();
    http.close().closeAllConnections();
  }
  await start(0);
  onTestFinished(stop);
  const { port } = http.address();
  const url = `http://127.0.0.1:${port}/mcp`;
  return {
    url,
    entry: { url, headers: { Authorization: 'Bearer secret-token' } },
    calls,
    sessions,
    restart: () => start(port),
  };
}

describe.each(['http', 'sse'])('over %s', (kind) => {
  test('headers or an auth provider let a call in, with the transport named or found', async () => {
    const { url, entry } = await serve(kind);
    const authProvider = { tokens: () => ({ access_token: 'secret-token', token_type: 'Bearer' }) };
    const { call, warnings } = await connect({ found: entry, named: { url, type: kind, authProvider }, none: { url } });
    expect((await call('found__hello')).content).toBe('hello');
    expect((await call('named__hello')).content).toBe('hello');
    expect(warnings).toEqual([expect.stringMatching(/"none".*credentials/)]);
  });

  test('a death in mid-call is noticed at once, and the server is found again when it is back', async () => {
    const { entry, calls, restart } = await serve(kind);
    const { call } = await connect({ a: { ...entry, timeoutMs: 600_000 } });
    expect(await call('a__die')).toMatchObject({ outcomeUnknown: true });
    expect(await call('a__hello')).toEqual({ isError: true, content: expect.stringContaining('was not run') });
    await restart();
    expect((await call('a__hello')).content).toBe('hello');
    expect(calls).toEqual(['die', 'hello']);
  });

  test('an oversized message costs only its call', async () => {
    const { call } = await connect({ a: (await serve(kind)).entry });
    expect((await call('a__huge')).content).toMatch(/more than 10 MiB.*may have run/);
    expect((await call('a__hello')).content).toBe('hello');
  });
});

test.each(['json', 'events', 'sse'])('a batch is read from %s', async (kind) => {
  const results = {
    initialize: { protocolVersion: '2025-03-26', capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } },
    ping: {},
    'tools/list': { tools: [{ name: 'hello' }] },
    'tools/call': { content: [{ type: 'text', text: 'héllo' }] },
  };
  const events = { 'content-type': 'text/event-stream' };
  const streams = [];
  const http = createServer(async (request, response) => {
    if (request.method !== 'POST') {
      if (kind !== 'sse') return response.writeHead(405).end();
      streams.push(response);
      return response.writeHead(200, events).write('event: endpoint\ndata: /messages\n\n');
    }
    const { id, method, params } = Object(await json(request));
    if (id === undefined) return response.writeHead(202).end();
    const update = { progressToken: params?._meta?.progressToken ?? 0, progress: 1 };
    const messages = [
      { method: 'notifications/progress', params: update },
      { id, result: results[method] },
    ];
    const batch = JSON.stringify(messages.map((message) => ({ jsonrpc: '2.0', ...message })));
    if (kind === 'json') return response.writeHead(200, { 'content-type': 'application/json' }).end(batch);
    const event = `: ping\r\nid: 1\r\ndata: ${batch.replace('[', '[\r\ndata: ')}\r\n\r\n`;
    if (kind === 'events') return response.writeHead(200, events).end(event);
    streams[0].write(event);
    return response.writeHead(202).end();
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  const url = `http://127.0.0.1:${http.address().port}/mcp`;
  const { call } = await connect({ a: { url, type: kind === 'sse' ? 'sse' : 'http' } });
  const progress = vi.fn();
  expect((await call('a__hello', {}, { progress })).content).toBe('héllo');
  expect(progress).toHaveBeenCalledOnce();
});

test('a forgotten session is replaced and the call runs once; closing ends the session', async () => {
  const { entry, calls, sessions } = await serve('http');
  const { call, close } = await connect({ a: entry });
  sessions.clear();
  expect((await call('a__hello')).content).toBe('hello');
  expect(calls).toEqual(['hello']);
  expect(sessions.size).toBe(1);
  await close();
  expect(sessions.size).toBe(0);
});

test('a sign-in in a browser is finished, and a call that was cancelled during one never starts', async () => {
  const { url, calls } = await serve('http');
  let tokens = undefined as object | undefined;
  const authProvider = {
    redirectUrl: 'http://127.0.0.1/callback',
    clientMetadata: {},
    clientInformation: () => ({ client_id: 'test' }),
    tokens: () => tokens,
    saveTokens(saved) {
      tokens = saved;
    },
    codeVerifier: () => 'verifier',
    saveCodeVerifier() {},
    redirectToAuthorization() {},
  };
  const authorizationCode = vi.fn(() => 'code');
  const { call } = await connect({ a: { url, authProvider, authorizationCode } });
  tokens = undefined;
  expect((await call('a__hello')).content).toBe('hello');

  tokens = undefined;
  const cancel = new AbortController();
  authorizationCode.mockImplementationOnce(() => {
    cancel.abort(new Error('stop'));
    return 'code';
  });
  await expect(call('a__hello', {}, { signal: cancel.signal })).rejects.toThrow('stop');
  await expect.poll(() => tokens).toBeDefined();
  await call('a__hello');
  expect(calls).toEqual(['hello', 'hello']);
});
