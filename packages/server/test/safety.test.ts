import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { messages, serve } from './serve.ts';

const ROUTES = [
  'POST /v1/chat/completions',
  'POST /v1/responses',
  'POST /v1/messages',
  'POST /v1/messages/count_tokens',
  'POST /tokenize',
  'GET /v1/models',
  'GET /v1/models/scripted',
  'GET /metrics',
  'HEAD /metrics',
];

const statusOf = async (app, headers) => (await app.inject({ url: '/v1/models', headers })).statusCode;

describe('a key', () => {
  test('guards every route but /health', async () => {
    const { url } = await serve('Hi', { apiKeys: ['secret'] });
    for (const [method, path] of ROUTES.map((route) => route.split(' '))) {
      const response = await fetch(url + path, { method });
      expect([path, response.status, response.headers.get('www-authenticate')]).toEqual([path, 401, 'Bearer']);
    }
    expect((await fetch(`${url}/health`)).status).toBe(200);
  });

  test.each([
    ['Bearer secret', 200],
    ['bearer other', 200],
    ['Bearer secre', 401],
    ['Bearer secrets', 401],
    ['Bearer ', 401],
    ['secret', 401],
  ])('sent as "%s" gives %i', async (authorization, status) => {
    const { app } = await serve('Hi', { apiKeys: ['secret', 'other\r\n'] });
    expect(await statusOf(app, { authorization })).toBe(status);
  });
});

describe('the Host header', () => {
  test.each([
    ['localhost:8000', 200],
    ['app.localhost', 200],
    ['127.0.0.1:8000', 200],
    ['[::1]:8000', 200],
    ['LLM.example:8000', 200],
    ['rebound.example', 403],
    ['localhost.rebound.example', 403],
    ['notlocalhost', 403],
    ['127.0.0.1.rebound.example', 403],
  ])('%s gives %i on a server with no key', async (host, status) => {
    const { app } = await serve('Hi', { allowedHosts: ['llm.example'] });
    expect(await statusOf(app, { host })).toBe(status);
  });

  test.each([
    [{}, 403],
    [{ allowedHosts: ['*'] }, 200],
    [{ apiKeys: ['k'] }, 200],
    [{ apiKeys: ['k'], allowedHosts: ['llm.example'] }, 403],
  ])('of an unlisted name, with %j, gives %i', async (options, status) => {
    const { app } = await serve('Hi', options);
    expect(await statusOf(app, { host: 'other.example', authorization: 'Bearer k' })).toBe(status);
  });
});

describe('a web page', () => {
  test.each(['https://other.example', 'http://localhost:3000', 'null'])(
    'at %s cannot use a server with no key',
    async (origin) => {
      const { chat, url, requests } = await serve('Hi');
      const response = await chat({}, { headers: { origin, 'content-type': 'application/json' } });
      expect(response.status).toBe(403);
      expect((await response.json()).error.message).toContain('--allowed-origins');
      const preflight = await fetch(`${url}/v1/chat/completions`, { method: 'OPTIONS', headers: { origin } });
      expect(preflight.headers.has('access-control-allow-origin')).toBe(false);
      expect(requests).toEqual([]);
    },
  );

  test("on the server's own origin can", async () => {
    const { app } = await serve('Hi');
    expect(await statusOf(app, { host: 'localhost:8000', origin: 'http://localhost:8000' })).toBe(200);
  });

  test('cannot post a body that needs no preflight', async () => {
    const { chat } = await serve('Hi');
    const response = await chat({}, { headers: { 'content-type': 'text/plain' } });
    expect((await response.json()).error).toMatchObject({
      code: 415,
      message: expect.stringContaining('application/json'),
    });
  });

  test('on an allowed origin passes the preflight with no key, and can read streams and errors', async () => {
    const origin = 'https://app.example';
    const { chat, url } = await serve('Hi', { apiKeys: ['k'], allowedOrigins: [`${origin}/`] });
    const headers = { origin, 'content-type': 'application/json' };
    const responses = [
      await fetch(`${url}/v1/chat/completions`, {
        method: 'OPTIONS',
        headers: { origin, 'access-control-request-headers': 'authorization' },
      }),
      await chat({ stream: true }, { headers: { ...headers, authorization: 'Bearer k' } }),
      await chat({}, { headers }),
    ];
    expect(responses.map((response) => [response.status, response.headers.get('access-control-allow-origin')])).toEqual(
      [
        [204, origin],
        [200, origin],
        [401, origin],
      ],
    );
    expect(responses[0].headers.get('access-control-allow-headers')).toBe('authorization');
  });
});

test('logs hold no prompt, reply or key', async () => {
  let log = '';
  const logger = pino({ level: 'debug' }, { write: (line) => (log += line) });
  const { client, post } = await serve('PRIVATE reply', { apiKeys: ['PRIVATE-key'], runtime: { logger } });
  const headers = { authorization: 'Bearer PRIVATE-key', 'content-type': 'application/json' };
  await client.chat.completions.create({ messages: [{ role: 'user', content: 'PRIVATE prompt' }] });
  await post('/v1/chat/completions?key=PRIVATE', { messages });
  await post('/v1/chat/completions', '{"messages": PRIVATE}', { headers });
  await post('/nowhere?key=PRIVATE', {});
  expect(log).toContain('"path":"/v1/chat/completions"');
  expect(log).not.toContain('PRIVATE');
});
