import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createRuntime, memorySessions, tool } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { scriptedModel } from '@tenon/testing';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../support/scratch.ts';
import { createPage, openTrace } from '../src/index.ts';
import { detailOf } from '../src/step-detail.ts';
import { Steps } from '../src/steps.ts';
import { Transcript } from '../src/transcript.ts';

const ran = [];
const pay = tool({
  name: 'pay',
  parameters: { type: 'object', properties: { cents: { type: 'integer' } } },
  needsApproval: true,
  execute: (args) => ran.push(args),
});
const model = scriptedModel(['<tool_call>{"name": "pay", "arguments": {"cents": 5}}</tool_call>', 'Paid.']);
const page = createPage();
const runtime = await createRuntime({ plugins: [model, hermes(), page.plugins], tools: [pay] });
const { address, close } = await page.listen({ runtime });
afterAll(() => close().then(runtime.dispose));

const statusOf = (url, headers = {}) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));
const post = (path, body, type = 'application/json', base = address) =>
  fetch(base + path, { method: 'POST', headers: { 'content-type': type }, body: JSON.stringify(body) });

async function overview() {
  const reader = (await fetch(`${address}events`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const { value } = await reader.read();
  await reader.cancel();
  return JSON.parse(/^data: (.*)/m.exec(value)[1]).overview;
}

test('only the printed address, asked for by the page itself, is served', async () => {
  const { origin } = new URL(address);
  const { status, headers } = await fetch(address);
  expect([status, headers.get('content-security-policy')]).toEqual([200, expect.stringMatching(/^default-src 'none'/)]);
  expect(await statusOf(address.slice(0, -1))).toBe(302);
  const refused = [
    statusOf(`${origin}/`),
    statusOf(`${origin}/events`),
    statusOf(`${origin}/${'x'.repeat(32)}/`),
    statusOf(address, { host: 'site.test' }),
    statusOf(address, { origin: 'http://127.0.0.1:1' }),
    statusOf(address, { origin: 'null' }),
  ];
  expect(await Promise.all(refused)).toEqual(refused.map(() => 403));
  expect((await post('create', {}, 'text/plain')).status).toBe(400);
});

test('a question takes one valid answer, and a conversation one run', async () => {
  const conversation = (await overview()).conversations[0].key;
  await post('say', { conversation, text: 'Pay.' });
  expect((await post('say', { conversation, text: 'Again.' })).status).toBe(409);
  await expect.poll(async () => (await overview()).questions).toHaveLength(1);
  const { id } = (await overview()).questions[0];
  const answer = async (answer) => (await post('answer', { id, answer })).status;
  expect(await answer({ type: 'approve', arguments: {} })).toBe(400);
  expect(await answer({ type: 'edit', text: '{"cents": 12345678901234567890}' })).toBe(400);
  const edits = [7, 7].map((cents) => answer({ type: 'edit', text: JSON.stringify({ cents }) }));
  expect((await Promise.all(edits)).sort()).toEqual([200, 409]);
  await expect.poll(async () => (await overview()).conversations[0].status).toBe('idle');
  expect(ran).toEqual([{ cents: 7 }]);
});

test('a stored call with no result may have run, unless it waits for a decision', () => {
  const toolCalls = ['a', 'b'].map((id) => ({ id, name: 'pay', arguments: '{}' }));
  const { items } = new Transcript(
    { messages: [{ role: 'assistant', content: '', toolCalls }], waiting: [{ id: 'b' }] },
    () => {},
  );
  expect(items.slice(1).map(({ status }) => status)).toEqual(['unknown', 'waiting']);
});

test('a message that does not reach its session is refused, so that the page keeps it', async () => {
  const [other, store] = [createPage(), memorySessions()];
  const own = await createRuntime({ plugins: [scriptedModel([]), other.plugins] });
  const opened = await other.listen({ runtime: own, store, session: 'held' });
  onTestFinished(() => opened.close().then(own.dispose));
  await store.open('held', new AbortController().signal);
  expect((await post('say', { conversation: 'stored:held', text: 'Hi.' }, undefined, opened.address)).status).toBe(409);
});

const usage = { promptTokens: 10, cachedTokens: 5, completionTokens: 1 };
const REPLY = {
  format: 1,
  kind: 'tenon-trace',
  time: '2026-01-01T00:00:00Z',
  type: 'reply',
  model: 'm',
  tools: [],
  prompt: '<|a|>0123456789<|b|>',
  raw: 'Hi',
  parse: { message: { content: 'Hi' }, problems: [], usage },
  ms: { prompt: 1, writing: 2 },
};

test('with no model, the markers and the cached part of a prompt are estimated, and old steps give way', async () => {
  const steps = new Steps(50);
  for (let count = 0; count < 3; count++) steps.add(REPLY);
  expect(steps.list().map(({ id }) => id)).toEqual([1, 2]);
  const { prompt, isExact } = await detailOf(steps.get(2), undefined);
  expect([isExact, ...prompt.map(Object.values)]).toEqual([
    false,
    ['<|a|>', true, true],
    ['01234', false, true],
    ['56789', false, false],
    ['<|b|>', true, false],
  ]);
});

test('a trace opens as editors save it and with a cut line, and another file is refused', async () => {
  const path = join(scratchFolder('ui'), 'trace.jsonl');
  const line = JSON.stringify(REPLY);
  const warnings = [];
  writeFileSync(path, `\ufeff${line}\r\n\r\n${line}\r\n${line.slice(0, 70)}`);
  const opened = await openTrace(path, { onWarning: ({ message }) => warnings.push(message) });
  onTestFinished(opened.close);
  expect(await (await fetch(`${opened.address}steps`)).json()).toHaveLength(2);
  expect(warnings).toEqual([expect.stringContaining('at line 4')]);
  for (const [text, cause] of [
    ['', 'it is empty'],
    ['{"a": 1}', 'something else'],
    [JSON.stringify({ ...REPLY, format: 2 }), 'format 2'],
  ]) {
    writeFileSync(path, text);
    await expect(openTrace(path)).rejects.toThrow(cause);
  }
});
