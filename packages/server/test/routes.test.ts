import { TenonError } from '@tenon/core';
import { createServer, openaiApi } from '@tenon/server';
import { fastify } from 'fastify';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { heldReply, messages, scriptedRuntime, serve, TIME_CALL, tools } from './serve.ts';

test('the model is listed and served under each of its names', async () => {
  const { client } = await serve('Hi', { modelNames: ['org/main', 'alias'] });
  expect((await client.models.list()).data).toMatchObject([
    { id: 'org/main', object: 'model', root: 'scripted', max_model_len: 32_768 },
    { id: 'alias' },
  ]);
  expect((await client.models.retrieve('org/main')).id).toBe('org/main');
  expect((await client.chat.completions.create({ model: 'alias', messages })).model).toBe('org/main');
  await expect(client.chat.completions.create({ model: 'other', messages })).rejects.toMatchObject({
    status: 404,
    type: 'NotFoundError',
    param: 'model',
    message: expect.stringContaining('org/main, alias'),
  });
});

test('/tokenize gives the ids of a text, and of the prompt that a conversation becomes', async () => {
  const { post, chat, requests } = await serve('Hi');
  expect(await (await post('/tokenize', { prompt: 'a<think>', return_token_strs: true })).json()).toEqual({
    count: 2,
    max_model_len: 32_768,
    tokens: [97, expect.any(Number)],
    token_strs: ['a', '<think>'],
  });
  await chat({ tools });
  expect((await (await post('/tokenize', { messages, tools })).json()).tokens).toEqual(requests[0].promptIds);
  expect((await (await post('/tokenize', {})).json()).error).toMatchObject({ code: 400, param: 'prompt' });
});

test('/health follows the engine, and keeps the cause to itself', async () => {
  const { url, runtime } = await serve('Hi');
  expect((await fetch(`${url}/health`)).status).toBe(200);
  vi.spyOn(runtime.model, 'checkHealth').mockRejectedValue(new TenonError('engine_unavailable', 'private address'));
  const response = await fetch(`${url}/health`);
  expect(response.status).toBe(503);
  expect(await response.text()).not.toContain('private');
});

test('/metrics counts the queue, tokens, first tokens, endings and parse problems', async () => {
  const held = heldReply();
  const replies = [TIME_CALL, '<tool_call>{"name": 1}</tool_call>'];
  const { url, chat, requests } = await serve((request, index) => replies[index] ?? held.script(request));
  const metric = async (name) => {
    const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
    return Number(
      lines
        .find((line) => line.startsWith(name) && line.includes('model_name="scripted"'))
        ?.split(' ')
        .at(-1),
    );
  };
  const usages = [(await (await chat({ tools })).json()).usage, (await (await chat({ tools })).json()).usage];
  expect(await metric('vllm:prompt_tokens_total')).toBe(2 * requests[0].promptIds.length);
  expect(await metric('vllm:generation_tokens_total')).toBe(usages[0].completion_tokens + usages[1].completion_tokens);
  expect(await metric('vllm:time_to_first_token_seconds_count')).toBe(2);
  expect(await metric('vllm:prefix_cache_hits_total')).toBe(0);
  expect(await metric('tenon:tool_calls_total')).toBe(1);
  expect(await metric('tenon:parse_problems_total{problem="malformed_call"')).toBe(1);
  const stream = await chat({ stream: true });
  expect([await metric('vllm:num_requests_running'), await metric('vllm:num_requests_waiting')]).toEqual([1, 0]);
  await stream.body.cancel();
  await expect.poll(() => metric('vllm:request_success_total{finished_reason="abort"')).toBe(1);
  expect(await metric('vllm:request_success_total{finished_reason="stop"')).toBe(2);
});

test.each([
  ['/v1/completions', 404],
  ['/v1/models/%zz', 400],
])("a request for %s gets an error in OpenAI's shape", async (path, code) => {
  const { url } = await serve('Hi');
  expect(await (await fetch(url + path)).json()).toMatchObject({ error: { code, message: expect.any(String) } });
});

test.each([
  [{ apiKeys: [' '] }, 'key is empty'],
  [{ apiKeys: [undefined] }, 'key is empty'],
  [{ allowedOrigins: ['example.com'] }, 'with its scheme'],
  [{ allowedHosts: ['https://example.com'] }, 'with no scheme'],
  [{ limits: { requests: 0 } }, 'limits.requests'],
  [{ apiKey: 'secret' }, 'Did you mean "apiKeys"?'],
  [{ apiKeys: 'secret' }, 'must be a list'],
  [{ limits: { bodyByte: 1 } }, 'Did you mean "bodyBytes"?'],
  [{ runtime: undefined }, 'nothing to serve'],
])('a server with %j does not start', async (options, words) => {
  const { runtime } = await scriptedRuntime('Hi');
  await expect(async () => createServer({ runtime, ...options }).ready()).rejects.toThrow(words);
  await expect(fastify().register(openaiApi, { runtime, ...options })).rejects.toThrow(words);
});

describe('mounted in an app', () => {
  async function appWithApi() {
    const app = fastify();
    onTestFinished(() => app.close());
    app.get('/health', () => 'mine');
    const guarded = { apiKeys: ['key'], allowedOrigins: ['https://app.example'], limits: { bodyBytes: 100 } };
    await app.register(openaiApi, { runtime: (await scriptedRuntime('One')).runtime, prefix: '/one', ...guarded });
    await app.register(openaiApi, { runtime: (await scriptedRuntime('Two')).runtime, prefix: '/two' });
    app.post('/echo', ({ body }) => body);
    app.get('/broken', () => Promise.reject(new Error('mine')));
    return app;
  }

  test('each API answers under its own prefix', async () => {
    const app = await appWithApi();
    const ask = (prefix, headers = {}, stream = false) =>
      app.inject({ method: 'POST', url: `${prefix}/v1/chat/completions`, headers, body: { messages, stream } });
    expect((await ask('/one')).statusCode).toBe(401);
    expect((await ask('/one', { authorization: 'Bearer key' })).json().choices[0].message.content).toBe('One');
    expect((await ask('/two')).json().choices[0].message.content).toBe('Two');
    expect((await ask('/two', {}, true)).body).toMatch(/data: \[DONE\]\n\n$/);
    expect((await app.inject('/one/health')).statusCode).toBe(200);
    const preflight = await app.inject({
      method: 'OPTIONS',
      url: '/one/v1/responses',
      headers: { origin: 'https://app.example' },
    });
    expect(preflight.statusCode).toBe(204);
  });

  test("the app's own routes keep their access, parsers, limits and errors", async () => {
    const app = await appWithApi();
    const headers = { host: 'app.example', origin: 'https://app.example', 'content-type': 'text/plain' };
    const echo = await app.inject({ method: 'POST', url: '/echo', headers, body: 'a'.repeat(200) });
    expect(echo.body).toHaveLength(200);
    expect(echo.headers).not.toHaveProperty('access-control-allow-origin');
    expect((await app.inject('/health')).body).toBe('mine');
    expect((await app.inject('/broken')).json()).toMatchObject({ statusCode: 500, message: 'mine' });
    expect((await app.inject('/missing')).json()).toMatchObject({ statusCode: 404 });
  });
});
