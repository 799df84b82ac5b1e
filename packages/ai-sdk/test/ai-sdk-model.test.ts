import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { aiSdkModel } from '@tenon/ai-sdk';
import { createRuntime, tool } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { CHAT_MODEL_CHECKS } from '@tenon/testing';
import { MockLanguageModelV3 } from 'ai/test';
import { describe, expect, onTestFinished, test } from 'vitest';
import { callPiece, conforming, delta, fakeEndpoint, finish, refusal, says } from '../../../support/fake-endpoint.ts';

const PROVIDERS = {
  openai: (baseURL) => createOpenAI({ baseURL, apiKey: 'test' }).chat('tiny'),
  compatible: (baseURL) => createOpenAICompatible({ name: 'test', baseURL, supportsStructuredOutputs: true })('tiny'),
};
const messages = [{ role: 'user', content: 'Hello.' }];
const tools = [{ name: 'ring' }];

async function runtimeOn(model, options = {}) {
  const runtime = await createRuntime({ plugins: [aiSdkModel(model, { contextLength: 512 }), hermes()], ...options });
  onTestFinished(() => runtime.dispose());
  return runtime;
}

describe.each(Object.entries(PROVIDERS))('the provider %s', (_, modelAt) => {
  async function open(script, options = {}) {
    const fake = await fakeEndpoint(script);
    const runtime = await runtimeOn(modelAt(fake.url), options);
    return { ...fake, runtime, ask: () => runtime.chat({ messages, tools }).result() };
  }

  test.each(CHAT_MODEL_CHECKS)('$name', async ({ run }) => {
    expect(await run((await open(conforming)).runtime.model)).toBe('passed');
  });

  test('has a call rescued from its text, after a retry', async () => {
    const script = [refusal(503, 'Loading.'), says('<tool_call>{"name": "ring"}</tool_call>')];
    const { message } = await (await open(script, { toolCallParser: 'hermes' })).ask();
    expect(message).toMatchObject({ content: '', toolCalls: [{ name: 'ring' }] });
  });

  test('reports a call that was cut off', async () => {
    const reply = await (await open([[callPiece(0, 'ring', '{"a'), ...finish('length')]])).ask();
    expect([reply.problems, reply.message.content]).toEqual([['truncated_call'], 'ring({"a)']);
  });

  test('fails on a reply that breaks off', async () => {
    const { ask, bodies } = await open(() => [delta({ content: 'Half' })]);
    await expect(ask()).rejects.toMatchObject({ code: 'engine_failed' });
    expect(bodies).toHaveLength(1);
  });
});

test('signed thoughts go back with their call, and what the provider ran is not run again', async () => {
  const end = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };
  const mark = (signature) => ({ maker: { signature } });
  const first = [
    { type: 'reasoning-delta', id: 'r', delta: 'Hm.' },
    { type: 'reasoning-end', id: 'r', providerMetadata: mark('a') },
    { type: 'tool-call', toolCallId: '0', toolName: 'ring', input: '{}', providerExecuted: true },
    { type: 'tool-call', toolCallId: '1', toolName: 'ring', input: '{}', providerMetadata: mark('b') },
  ];
  const replies = [first, [{ type: 'text-delta', id: 't', delta: 'Rung.' }]];
  const model = new MockLanguageModelV3({
    doStream: async () => ({ stream: ReadableStream.from([...replies.shift(), end]) }),
  });
  const runtime = await runtimeOn(model, { tools: [tool({ name: 'ring', execute: () => 'Ding' })] });
  expect((await runtime.run('Ring.').result()).text).toBe('Rung.');
  const [, turn, results] = model.doStreamCalls[1].prompt;
  expect(turn.content).toMatchObject([
    { type: 'reasoning', text: 'Hm.', providerOptions: mark('a') },
    { type: 'tool-call', providerOptions: mark('b') },
  ]);
  expect(results.content).toMatchObject([{ toolName: 'ring', output: { value: 'Ding' } }]);
});

test("a model's name is refused, with the remedy", () => {
  expect(() => aiSdkModel('openai/gpt-4.1')).toThrow(/Call a provider/);
});
