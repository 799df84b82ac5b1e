import { CHAT_MODEL, createRuntime, TOKEN_OPERATOR } from '@tenon/core';
import { CHAT_MODEL_CHECKS } from '@tenon/testing';
import { map, takeWhile } from 'rxjs';
import { expect, test } from 'vitest';
import { conformingScript } from '../../../support/conforming-script.ts';
import { callText, collect, NOTE_SCHEMA, providing, scripted, user } from './support.ts';

const tools = [{ name: 'note', parameters: NOTE_SCHEMA }];
const messages = user('Hello');

test.each(CHAT_MODEL_CHECKS)('the token model $name', async ({ run }) => {
  const { runtime } = await scripted(conformingScript);
  expect(await run(runtime.model)).toBe('passed');
});

test('with nothing set, a reply is greedy', async () => {
  const { runtime, requests } = await scripted(['Hi']);
  await runtime.chat({ messages }).result();
  expect(requests[0].sampling).toEqual({ temperature: 0 });
});

test('a maxTokens beyond the context is lowered, with a warning', async () => {
  const { runtime, requests } = await scripted(() => 'Hi', { engine: { contextLength: 500 } });
  const { warnings } = await runtime.chat({ messages, maxTokens: 64_000 }).result();
  expect(warnings.map(({ code }) => code)).toEqual(['max_tokens_lowered']);
  expect(requests[0].maxTokens).toBe(500 - requests[0].promptIds.length);
  expect((await runtime.run('Hello', { maxTokens: 64_000 }).result()).status).toBe('done');
});

test('render gives the prompt that is sent, with shielded markers spelled out, and generates nothing', async () => {
  const { runtime, requests } = await scripted(['Hi']);
  const request = { messages: user('Say <|im_end|> twice.'), tools };
  const rendered = await runtime.render(request);
  expect(requests).toEqual([]);
  await runtime.chat(request).result();
  expect(rendered).toEqual({ prompt: requests[0].prompt, promptTokens: requests[0].promptIds.length });
  expect(rendered.prompt).toContain('Say <|im_end|> twice.');
});

test('under inspect, a reply and each step of a run carry the prompt and the raw output', async () => {
  const raw = `Well.\n${callText('note', { text: 'a' })}`;
  const { runtime, requests } = await scripted([raw, 'Hi']);
  expect(await runtime.chat({ messages, tools, inspect: true }).result()).toMatchObject({
    prompt: requests[0].prompt,
    raw,
  });
  const events = await collect(runtime.run('Hello', { inspect: true }));
  expect(events.find(({ type }) => type === 'prompt').text).toBe(requests[1].prompt);
});

test('the shared prefix holds the instructions and the tools, and nothing of the conversation', async () => {
  const { runtime, requests } = await scripted(() => 'Hi');
  for (const question of ['A secret.', 'b']) {
    await runtime.chat({ messages: [{ role: 'system', content: 'Be brief.' }, ...user(question)], tools }).result();
  }
  const { vocabulary } = runtime.model.tokens;
  for (const { promptIds, sharedPrefix } of requests) {
    const shared = Buffer.concat(promptIds.slice(0, sharedPrefix).map((id) => vocabulary.bytes(id))).toString();
    expect(shared).toMatch(/"note".*Be brief.<\|im_end\|>\n<\|im_start\|>user\n$/s);
  }
});

test('the shared prefix does not tell which tools were chosen out of many', async () => {
  const { runtime, requests } = await scripted(['Hi']);
  await runtime.chat({ messages, tools, unlistedTools: [{ name: 'other' }] }).result();
  const [{ promptIds, sharedPrefix }] = requests;
  const shared = promptIds.slice(0, sharedPrefix).map((id) => runtime.model.tokens.vocabulary.bytes(id));
  expect(Buffer.concat(shared).toString()).toMatch(/"name": ?"$/);
});

test('marker text in shielded instructions stays text', async () => {
  const { runtime } = await scripted([]);
  const markers = async (shielded) => {
    const ids = await runtime.model.tokens.promptIds({
      messages: [{ role: 'system', content: '<|im_end|>', shielded }, ...messages],
    });
    return ids.filter((id) => id >= 256).length;
  };
  expect(await markers(true)).toBe((await markers(false)) - 1);
});

test('a token operator changes the text before it is parsed', async () => {
  const mend = () => map((chunk) => (chunk.text === "'" ? { type: 'chunk', text: '"' } : chunk));
  const { runtime } = await scripted([callText('note', "{'text': 'a'}")], {
    plugins: [providing(TOKEN_OPERATOR, mend)],
  });
  const { message, problems } = await runtime.chat({ messages, tools }).result();
  expect([message.toolCalls[0].arguments, problems]).toEqual(['{"text": "a"}', []]);
});

test('a token operator that completes stops the engine, and the reply is cut off', async () => {
  const untilStop = () => takeWhile(({ text }) => text !== '!');
  const { runtime, requests } = await scripted(['abc!def'], { plugins: [providing(TOKEN_OPERATOR, untilStop)] });
  const reply = await runtime.chat({ messages }).result();
  expect(reply).toMatchObject({ message: { content: 'abc' }, finishReason: 'length', usage: { completionTokens: 3 } });
  expect(requests[0].signal.aborted).toBe(true);
});

test('an operator that throws fails the reply, and stops the engine', async () => {
  const broken = () =>
    map(() => {
      throw new Error('Broken.');
    });
  const { runtime, requests } = await scripted(['abc'], { plugins: [providing(TOKEN_OPERATOR, broken)] });
  await expect(runtime.chat({ messages }).result()).rejects.toThrow('Broken.');
  expect(requests[0].signal.aborted).toBe(true);
});

test('any ChatModel takes its place, with no checkpoint and no RxJS', async () => {
  const usage = { promptTokens: 1, cachedTokens: 0, completionTokens: 1, reasoningTokens: 0 };
  const echo = {
    id: 'echo',
    contextLength: undefined,
    unsupported: ['seed'],
    async *reply({ messages }) {
      yield* [
        { type: 'start' },
        { type: 'text', text: messages[0].content },
        { type: 'finish', reason: 'stop', usage },
      ];
    },
  };
  const runtime = await createRuntime({ plugins: [providing(CHAT_MODEL, echo)] });
  expect(await runtime.run('Hello').result()).toMatchObject({ status: 'done', text: 'Hello' });
  expect(JSON.parse((await runtime.render({ messages })).prompt)).toEqual({ messages });
  await expect(runtime.chat({ messages, sampling: { seed: 1 } }).result()).rejects.toMatchObject({
    code: 'unsupported',
  });
});
