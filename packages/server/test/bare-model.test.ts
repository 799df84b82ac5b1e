import { CHAT_MODEL, createRuntime, TenonError } from '@tenon/core';
import { expect, onTestFinished, test } from 'vitest';
import { eventsOf, messages, responseTools, serveRuntime, TIME_ARGUMENTS, time, tools, warningsOf } from './serve.ts';

const usage = { promptTokens: 11, cachedTokens: 4, completionTokens: 3, reasoningTokens: 0 };

/** Serves a model that has nothing but `reply`, as a chat endpoint may. It waits for `ready` before it finishes. */
async function serveBare(ready = async () => {}) {
  const requests = [];
  async function* reply(request) {
    requests.push(request);
    if (request.messages[0].content === 'long') throw new TenonError('context_overflow', 'Too long.');
    yield { type: 'start' };
    yield { type: 'call-start', id: 'a', name: 'get_time', pinned: false };
    yield { type: 'call', call: { id: 'a', name: 'get_time', arguments: TIME_ARGUMENTS }, problems: [] };
    await ready();
    yield { type: 'finish', reason: 'tool-calls', usage };
  }
  const model = { id: 'bare', contextLength: undefined, unsupported: ['topK', 'logitBias'], reply };
  const plugin = { name: 'bare', contract: 1, setup: (host) => host.provide(CHAT_MODEL, () => model) };
  const runtime = await createRuntime({ plugins: [plugin] });
  onTestFinished(() => runtime.dispose());
  return { ...(await serveRuntime(runtime)), requests };
}

test.each([false, true])('every API gives its calls and usage, with stream: %s', async (stream) => {
  const { client, anthropic } = await serveBare();
  const chat = { messages, tools, stream_options: { include_usage: true } };
  const { completions } = client.chat;
  expect(await (stream ? completions.stream(chat).finalChatCompletion() : completions.create(chat))).toMatchObject({
    choices: [{ message: { tool_calls: [{ function: { arguments: TIME_ARGUMENTS } }] } }],
    usage: { prompt_tokens: 11, total_tokens: 14 },
  });
  const asked = { input: 'Hi', tools: responseTools };
  expect(
    await (stream ? client.responses.stream(asked).finalResponse() : client.responses.create(asked)),
  ).toMatchObject({ output: [{ arguments: TIME_ARGUMENTS }], usage: { input_tokens: 11 } });
  const body = { model: 'bare', max_tokens: 99, messages, tools: [{ name: time.name, input_schema: time.parameters }] };
  expect(
    await (stream ? anthropic.messages.stream(body).finalMessage() : anthropic.messages.create(body)),
  ).toMatchObject({
    content: [{ input: { timezone: 'UTC' } }],
    usage: { input_tokens: 7, cache_read_input_tokens: 4, output_tokens: 3 },
  });
});

test('it is listed, is healthy, and has the load of its open replies', async () => {
  let release;
  const { client, chat, url } = await serveBare(() => new Promise((resolve) => (release = resolve)));
  expect((await client.models.list()).data).toMatchObject([{ id: 'bare', max_model_len: null }]);
  expect((await fetch(`${url}/health`)).status).toBe(200);
  const load = async () => (await (await fetch(`${url}/metrics`)).text()).match(/(?<=^vllm:num_requests.* )\d+$/gm);
  const response = await chat({ stream: true });
  await expect.poll(load).toEqual(['1', '0']);
  release();
  await response.text();
  await chat({ messages: [{ role: 'user', content: 'long' }] });
  expect(await load()).toEqual(['0', '0']);
});

test('hints that it cannot follow give warnings', async () => {
  const { chat, requests } = await serveBare();
  const stream_options = { include_usage: true, continuous_usage_stats: true };
  const response = await chat({ top_k: 40, temperature: 0.5, stream: true, stream_options });
  expect(warningsOf(response).map(({ message }) => message.split(' ')[0])).toEqual([
    '`stream_options.continuous_usage_stats`',
    '`top_k`',
  ]);
  expect((await eventsOf(response)).at(-2).usage.total_tokens).toBe(14);
  expect(requests[0].sampling).toEqual({ temperature: 0.5 });
});

test.each([
  ['/tokenize', { prompt: 'a' }, "needs the model's tokenizer"],
  ['/v1/chat/completions', { messages, logprobs: true }, "need the model's tokenizer"],
  ['/v1/responses', { input: 'a', top_logprobs: 1 }, "need the model's tokenizer"],
  ['/v1/chat/completions', { messages, logit_bias: { 1: -100 } }, 'does not support'],
  ['/v1/messages/count_tokens', { messages }, 'cannot count tokens'],
  ['/v1/messages', { messages: [{ role: 'user', content: 'long' }] }, 'prompt is too long: Too long.'],
])('%s refuses %j: %s', async (path, body, words) => {
  const response = await (await serveBare()).post(path, body);
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining(words)]);
});
