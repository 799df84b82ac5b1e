import { TenonError } from '@tenon/core';
import { pino } from 'pino';
import { describe, expect, test, vi } from 'vitest';
import { eventsOf, messages, responseTools, serve, tools, warningsOf } from './serve.ts';

const CHAT = '/v1/chat/completions';
const RESPONSES = '/v1/responses';
const base = { [CHAT]: { messages }, [RESPONSES]: { input: 'Hello' } };

/** What the runtime is asked for a body that is served, and the warnings. */
async function served(path, fields) {
  const { post, runtime, requests } = await serve('{}');
  const spy = vi.spyOn(runtime, 'chat');
  const response = await post(path, { ...base[path], ...fields });
  const body = await response.json();
  expect(body.error ?? response.status).toBe(200);
  expect(body.warnings ?? []).toEqual(warningsOf(response));
  return { request: spy.mock.calls[0][0], prompt: requests[0].prompt, warnings: warningsOf(response) };
}

test.each([
  [{ tools: [] }, { tools: undefined }],
  [{ tool_choice: 'auto' }, { toolChoice: undefined }],
  [{ tools: [], tool_choice: 'auto', parallel_tool_calls: true }, { toolChoice: undefined }],
  [{ functions: [], function_call: 'auto' }, { tools: undefined }],
  [{ max_tokens: -1 }, { maxTokens: undefined }],
  [{ stop: '' }, { stop: undefined }],
  [{ stop: ['', 'x'] }, { stop: ['x'] }],
  [{ top_p: 0 }, { sampling: { topP: 1e-6 } }],
  [{ stream_options: { include_usage: true, continuous_usage_stats: true } }, { logprobs: undefined }],
  [{ messages: [{ role: 'user', content: null }] }, { messages: [{ role: 'user', content: '' }] }],
  [{ messages: [{ role: 'user', content: ['a', 'b'] }] }, { messages: [{ role: 'user', content: 'a\nb' }] }],
])('%j means %j, with no warning', async (fields, expected) => {
  const { request, warnings } = await served(CHAT, fields);
  for (const [key, value] of Object.entries(expected)) expect(request[key]).toEqual(value);
  expect(warnings).toEqual([]);
});

test.each([
  [CHAT, { max_tokens: 64_000 }, 'max_tokens_lowered'],
  [CHAT, { verbosity: 'low' }, '`verbosity` is ignored'],
  [CHAT, { reasoning_effort: 'ultra' }, '"ultra" is ignored'],
  [CHAT, { web_search_options: {} }, '`web_search_options` is ignored'],
  [CHAT, { skip_special_tokens: true }, '`skip_special_tokens` is ignored'],
  [CHAT, { top_logprobs: 2 }, '`top_logprobs` is ignored'],
  [CHAT, { structured_outputs: { json_object: true, whitespace_pattern: ' ' } }, 'whitespace_pattern` is ignored'],
  [CHAT, { tools: [{ type: 'web_search' }, ...tools] }, '"web_search" are not supported'],
  [RESPONSES, { max_output_tokens: 64_000 }, 'max_tokens_lowered'],
  [RESPONSES, { text: { verbosity: 'low' } }, '`text.verbosity` is ignored'],
  [RESPONSES, { truncation: 'auto' }, '`truncation` is ignored'],
  [RESPONSES, { reasoning: { context: 'all_turns', mode: 'standard' } }, '`reasoning.context` is ignored'],
  [RESPONSES, { tools: [{ type: 'image_generation' }, ...responseTools] }, '"image_generation" are not supported'],
  [RESPONSES, { tools: [{ type: 'tool_search' }], tool_choice: 'auto' }, '"tool_search" are not supported'],
  [RESPONSES, { input: [{ type: 'web_search_call', id: 'w' }, ...messages] }, '"web_search_call" is left out'],
])('%s serves %j, and warns: %s', async (path, fields, words) => {
  const { warnings } = await served(path, fields);
  expect(warnings.map(({ code, message }) => `${code} ${message}`)).toEqual([expect.stringContaining(words)]);
});

describe('in the past', () => {
  const called = (text) => ({ role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'f', arguments: text } }] });
  const result = (content) => ({ role: 'tool', tool_call_id: 'a', content });
  const picture = [
    { type: 'text', text: 'See' },
    { type: 'image_url', image_url: { url: 'data:image/png;base64,SECRET' } },
  ];
  const shown = { role: 'user', content: picture };

  test.each(['{"location": "Par', '[1]', 'Paris', `{"a": ${'['.repeat(300)}${']'.repeat(300)}}`])(
    'arguments of %.20s are quoted whole',
    async (text) => {
      const { request, warnings } = await served(CHAT, { messages: [...messages, called(text), result('No')] });
      expect(JSON.parse(request.messages[1].toolCalls[0].arguments)).toEqual({ invalid_json: text });
      expect(warnings).toMatchObject([{ code: 'invalid_past_call' }]);
    },
  );

  test.each([
    ['an earlier turn', [shown, { role: 'assistant', content: 'Nice' }, ...messages]],
    ['a question that was refused', [shown, ...messages]],
    ['a result', [...messages, called('{}'), result(picture)]],
    ['the message that follows a result', [...messages, called('{}'), result('Attached'), shown]],
  ])('an image in %s becomes a note', async (_, history) => {
    const { prompt, warnings } = await served(CHAT, { messages: history });
    expect(prompt).toContain('See\n[image left out');
    expect(prompt).not.toContain('SECRET');
    expect(warnings).toMatchObject([{ code: 'content_left_out' }]);
  });

  test('an image in the question is refused, also after an earlier tool loop', async () => {
    const { chat } = await serve('Hi');
    const history = [...messages, called('{}'), result('Ok'), { role: 'assistant', content: 'Done' }, shown];
    expect((await (await chat({ messages: history })).json()).error.param).toBe('messages[4].content[1].type');
  });

  test('a cut call and an image in its output are served by /v1/responses', async () => {
    const input = [
      ...messages,
      { type: 'function_call', call_id: 'a', name: 'f', arguments: '{"a' },
      { type: 'function_call_output', call_id: 'a', output: [{ type: 'input_image', image_url: 'data:,' }] },
    ];
    expect((await served(RESPONSES, { input })).prompt).toMatch(/invalid_json.*\[image left out/s);
  });
});

describe('a warning', () => {
  test('reaches the log, the listener and the header of a stream, once', async () => {
    const lines = [];
    const onWarning = vi.fn();
    const logger = pino({ level: 'warn' }, { write: (line) => lines.push(JSON.parse(line)) });
    const { chat } = await serve('Hi', { onWarning, runtime: { logger } });
    lines.length = 0;
    const warnings = warningsOf(await chat({ stream: true, n: 2, verbosity: 'low', max_tokens: 64_000 }));
    expect(warnings.map(({ code }) => code)).toEqual(['ignored_field', 'max_tokens_lowered']);
    expect(onWarning.mock.calls.flat()).toEqual(warnings);
    expect(lines.map(({ code, msg }) => ({ code, message: msg }))).toEqual(warnings);
  });

  test('that quotes the client stays text in a short header', async () => {
    const { chat } = await serve('Hi');
    const types = Array.from({ length: 500 }, (_, index) => `${index}\r\nset-cookie: a\u001b\u009b😀\ud800`);
    const response = await chat({ tools: types.map((type) => ({ type })) });
    expect(response.headers.get('tenon-warnings')).toMatch(/^[ -~]{1,2048}$/);
    expect(warningsOf(response)[0].message).toContain(JSON.stringify(types[0]));
    expect((await response.json()).warnings).toHaveLength(64);
  });
});

describe('a full context', () => {
  const long = 'a'.repeat(200);
  const small = { runtime: { engine: { contextLength: 100 } } };
  const code = 'context_length_exceeded';

  test.each([false, true])('has its code on both routes, with stream: %s', async (stream) => {
    const { client } = await serve('Hi', small);
    const error = { status: 400, code, message: expect.stringContaining('maximum context length is 100 tokens') };
    const chat = client.chat.completions.create({ messages: [{ role: 'user', content: long }], stream });
    await expect(chat).rejects.toMatchObject({ ...error, param: 'messages' });
    await expect(client.responses.create({ input: long, stream })).rejects.toMatchObject({ ...error, param: 'input' });
  });

  test('is a failed response for Codex', async () => {
    const { post } = await serve('Hi', small);
    const headers = { 'content-type': 'application/json', 'user-agent': 'codex_cli_rs/0.144.1' };
    const events = await eventsOf(await post(RESPONSES, { input: long, stream: true }, { headers }));
    expect(events.at(-1)).toMatchObject({ type: 'response.failed', response: { error: { code } } });
  });

  test.each([CHAT, RESPONSES])('has its code when %s has begun to stream', async (path) => {
    const { post } = await serve(async function* () {
      yield 'Hi';
      throw new TenonError('context_overflow', 'Full.');
    });
    const events = await eventsOf(await post(path, { ...base[path], stream: true }));
    expect(events.find((event) => event.error).error).toMatchObject({
      code,
      message: expect.stringContaining('exceeds the context window'),
    });
  });
});
