import { TenonError } from '@tenon/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  anthropicAt,
  callTo,
  eventsOf,
  heldReply,
  messages,
  serve,
  TIME_CALL,
  time,
  WEATHER_CALL,
  warningsOf,
  weather,
} from './serve.ts';

const tools = [weather, time].map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
const base = { model: 'scripted', max_tokens: 999, messages };
const thinking = { type: 'adaptive' };

/** The request that the runtime is given for a body. */
async function requestFor(fields) {
  const { anthropic, runtime } = await serve('{}');
  const spy = vi.spyOn(runtime, 'chat');
  await anthropic.messages.create({ ...base, ...fields });
  return spy.mock.calls[0][0];
}

describe('a message', () => {
  test('holds a thought, text and calls as blocks, and is one turn when it is sent back', async () => {
    const { anthropic, runtime, requests } = await serve(`<think>Hm.</think>Checking.\n${WEATHER_CALL}\n${TIME_CALL}`);
    const message = await anthropic.messages.create({ ...base, tools, thinking });
    const id = expect.stringMatching(/^[\w-]+$/);
    expect(message).toMatchObject({
      type: 'message',
      role: 'assistant',
      model: 'scripted',
      content: [
        { type: 'thinking', thinking: 'Hm.', signature: expect.stringMatching(/./) },
        { type: 'text', text: 'Checking.' },
        { type: 'tool_use', id, name: 'get_weather', input: { location: 'Paris', unit: 'celsius' } },
        { type: 'tool_use', id, name: 'get_time', input: { timezone: 'UTC' } },
      ],
      stop_reason: 'tool_use',
      stop_sequence: null,
      usage: { input_tokens: requests[0].promptIds.length },
    });

    const chat = vi.spyOn(runtime, 'chat');
    const [first, second] = message.content.slice(2).map((block) => block.id);
    const results = [
      { type: 'tool_result', tool_use_id: first, content: [{ type: 'text', text: 'Rain' }] },
      { type: 'tool_result', tool_use_id: second, content: 'No clock', is_error: true },
      { type: 'text', text: 'Go on' },
    ];
    const turns = [...messages, { role: 'assistant', content: message.content }, { role: 'user', content: results }];
    await anthropic.messages.create({ ...base, tools, messages: turns });
    expect(chat.mock.lastCall[0].messages.slice(1)).toMatchObject([
      { reasoning: 'Hm.', content: 'Checking.', toolCalls: [{ id: first }, { arguments: '{"timezone":"UTC"}' }] },
      { role: 'tool', toolCallId: first, content: 'Rain' },
      { role: 'tool', toolCallId: second, content: 'Error: No clock' },
      { role: 'user', content: 'Go on' },
    ]);
  });

  test.each([
    [{}, { stop_reason: 'end_turn', content: [{ text: 'one, two' }] }],
    [{ max_tokens: 2 }, { stop_reason: 'max_tokens', content: [{ text: 'on' }], usage: { output_tokens: 2 } }],
    [{ stop_sequences: [','] }, { stop_reason: 'stop_sequence', stop_sequence: ',', content: [{ text: 'one' }] }],
  ])('under %j ends as %j', async (fields, expected) => {
    const { anthropic } = await serve('one, two');
    expect(await anthropic.messages.create({ ...base, ...fields })).toMatchObject(expected);
  });

  test.each([undefined, { type: 'disabled' }])('opens with its answer when thinking is %j', async (thinking) => {
    const { anthropic } = await serve('<think>Hm.</think>Hi');
    expect((await anthropic.messages.create({ ...base, thinking })).content).toEqual([{ type: 'text', text: 'Hi' }]);
  });

  test("keeps every digit of a call's input", async () => {
    const { post } = await serve(callTo('get_time', { id: 1 }).replace('1', '12345678901234567891'));
    expect(await (await post('/v1/messages', { ...base, tools })).text()).toContain('{"id":12345678901234567891}');
  });
});

describe('a stream', () => {
  test("has Anthropic's events, each under its name", async () => {
    const { post } = await serve(`<think>?</think>!${TIME_CALL}`);
    const response = await post('/v1/messages', { ...base, tools, thinking, stream: true });
    const names = (await response.clone().text()).match(/(?<=^event: ).*/gm);
    const events = await eventsOf(response);
    expect(events.map(({ type }) => type)).toEqual(names);
    const block = (index, content_block, ...deltas) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
    expect(events).toMatchObject([
      { type: 'message_start', message: { content: [], stop_reason: null } },
      ...block(0, { thinking: '' }, { type: 'thinking_delta', thinking: '?' }, { type: 'signature_delta' }),
      ...block(1, { text: '' }, { type: 'text_delta', text: '!' }),
      ...block(2, { type: 'tool_use', input: {} }, { type: 'input_json_delta', partial_json: '{"timezone": "UTC"}' }),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
      { type: 'message_stop' },
    ]);
  });

  test("adds up, in the client's accumulator, to the whole message, even when a call is cut off", async () => {
    let output = '';
    const { anthropic } = await serve(() => output);
    const pieces = fc.constantFrom(WEATHER_CALL, TIME_CALL, '<think>', '</think>', '<tool_call>', '\n', 'So ', '😀');
    const settings = fc.record({
      max_tokens: fc.constantFrom(5, 70, 900),
      tool_choice: fc.constantFrom({ type: 'auto' }, { type: 'any' }),
    });
    const essence = ({ content, stop_reason, usage }) => [content.map(({ id, ...rest }) => rest), stop_reason, usage];
    await fc.assert(
      fc.asyncProperty(fc.array(pieces, { maxLength: 4 }), settings, async (chosen, fields) => {
        output = chosen.join('');
        const request = { ...base, tools, thinking, ...fields };
        expect(essence(await anthropic.messages.stream(request).finalMessage())).toEqual(
          essence(await anthropic.messages.create(request)),
        );
      }),
      { seed: 6, numRuns: 30 },
    );
  });

  test('pings while the model is silent, and not after the end', async () => {
    const { script, release } = heldReply();
    const { post } = await serve(script);
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => vi.useRealTimers());
    const response = await post('/v1/messages', { ...base, stream: true });
    vi.advanceTimersByTime(15_000);
    release();
    expect(await eventsOf(response)).toContainEqual({ type: 'ping' });
    expect(vi.getTimerCount()).toBe(0);
  });

  test('reports a failure as an event', async () => {
    const { anthropic } = await serve(async function* () {
      yield 'Hi';
      throw new TenonError('engine_unavailable', 'The engine is gone.');
    });
    await expect(anthropic.messages.stream(base).finalMessage()).rejects.toMatchObject({
      error: { error: { type: 'overloaded_error', message: 'The engine is gone.' } },
    });
  });
});

describe('the runtime is given', () => {
  const schema = { type: 'object' };
  const saying = (...content) => ({ messages: [{ role: 'user', content }] });
  test.each([
    [
      { tools, tool_choice: { type: 'auto' } },
      { toolChoice: 'auto', tools: [weather, time] },
    ],
    [{ tools, tool_choice: { type: 'none' } }, { toolChoice: 'none' }],
    [{ tools, tool_choice: { type: 'tool', name: 'get_time' } }, { toolChoice: { name: 'get_time' } }],
    [
      { tools, tool_choice: { type: 'any', disable_parallel_tool_use: true } },
      { toolChoice: 'required', parallelToolCalls: false },
    ],
    [{ temperature: 0.5, top_k: 3, top_p: 0.9 }, { sampling: { temperature: 0.5, topK: 3, topP: 0.9 } }],
    [{}, { templateVariables: { enable_thinking: false } }],
    [
      { thinking: { type: 'enabled', budget_tokens: 50 }, output_config: { effort: 'high' } },
      { reasoningBudget: 50, templateVariables: { enable_thinking: true, reasoning_effort: 'high' } },
    ],
    [{ output_config: { format: { type: 'json_schema', schema } } }, { answer: { type: 'json', schema } }],
    [{ messages: [...messages, { role: 'assistant', content: '{' }] }, { continueFinalMessage: true }],
    [{ messages: [...messages, { role: 'assistant', content: '' }] }, { messages, continueFinalMessage: undefined }],
    [
      saying(
        { type: 'document', title: 'T', source: { type: 'text', media_type: 'text/plain', data: 'D' } },
        { type: 'search_result', title: 'R', source: 'S', content: [{ type: 'text', text: 'C' }] },
      ),
      { messages: [{ content: 'T\nD\nR\nS\nC' }] },
    ],
  ])('for %j', async (fields, expected) => {
    expect(await requestFor(fields)).toMatchObject(expected);
  });
});

test("a request like Claude Code's is served, and counted alike", async () => {
  const { anthropic, requests } = await serve('Hi');
  const text = (words) => ({ type: 'text', text: words, cache_control: { type: 'ephemeral', ttl: '1h' } });
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const request = {
    model: 'claude-haiku-5-5',
    betas: ['interleaved-thinking-2025-05-14'],
    system: [text('x-anthropic-billing-header: cc_version=2; cch=1f2e;'), text('SYSTEM')],
    thinking,
    output_config: { effort: 'high' },
    context_management: { edits: [{ type: 'clear_thinking_20251015', keep: 'all' }] },
    tools: [{ type: 'web_search_20250305', name: 'web_search' }, ...tools.map((tool) => ({ ...tool, type: null }))],
    messages: [
      { role: 'user', content: [text('QUESTION'), image] },
      { role: 'system', content: 'SKILLS' },
      {
        role: 'assistant',
        content: [
          { type: 'redacted_thinking', data: 'x' },
          { type: 'tool_use', id: 'toolu_1', name: 'get_time', input: {} },
        ],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: [image] }] },
    ],
  };
  const { data, response } = await anthropic.beta.messages
    .create({ ...request, max_tokens: 64_000, metadata: { user_id: 'u' } }, { timeout: 60_000 })
    .withResponse();
  expect(data.content).toEqual([{ type: 'text', text: 'Hi' }]);
  expect(new Set(warningsOf(response).map(({ code }) => code))).toEqual(
    new Set(['ignored_field', 'other_model', 'tool_left_out', 'content_left_out', 'max_tokens_lowered']),
  );
  expect(requests[0].prompt).toMatch(/SYSTEM.*QUESTION.*SKILLS.*get_time.*image left out/s);
  expect(requests[0].prompt).not.toMatch(/billing|web_search/);
  expect(await anthropic.beta.messages.countTokens(request)).toEqual({ input_tokens: requests[0].promptIds.length });
});

describe("an error has Anthropic's shape", () => {
  const failure = (status, type, words) => ({
    status,
    error: { type: 'error', error: { type, message: expect.stringContaining(words) } },
  });

  test.each([
    [{ messages: [] }, '`messages` must hold'],
    [{ messages: [{ role: 'tool', content: '' }] }, '`messages[0].role`'],
    [{ messages: [{ role: 'user', content: [{ type: 'image' }] }] }, '`messages[0].content[0].type`'],
    [{ tools: [{ name: 'f' }] }, '`tools[0].input_schema`'],
    [{ tools, tool_choice: { type: 'tool', name: 'nope' } }, 'not among the tools'],
    [{ max_tokens: 0 }, '`max_tokens` must be'],
    [{ thinking: { type: 'enabled', budget_tokens: -5 } }, '`thinking.budget_tokens` must be'],
  ])('for %j', async (fields, words) => {
    const { anthropic } = await serve('Hi');
    const expected = failure(400, 'invalid_request_error', words);
    await expect(anthropic.messages.create({ ...base, ...fields })).rejects.toMatchObject(expected);
    await expect(anthropic.messages.countTokens({ ...base, ...fields })).rejects.toMatchObject(expected);
  });

  test('for a full context, which can still be counted', async () => {
    const { anthropic } = await serve('Hi', { runtime: { engine: { contextLength: 100 } } });
    const request = { ...base, messages: [{ role: 'user', content: 'a'.repeat(200) }] };
    const { input_tokens } = await anthropic.messages.countTokens(request);
    await expect(anthropic.messages.create({ ...request, stream: true })).rejects.toMatchObject(
      failure(400, 'invalid_request_error', `prompt is too long: ${input_tokens} tokens > 99 maximum`),
    );
  });

  test('for a key, a model, a route, a large body and a full queue', async () => {
    const options = { apiKeys: ['secret'], limits: { bodyBytes: 500 } };
    const { anthropic, url } = await serve(() => new TenonError('busy', 'Full.'), options);
    expect((await anthropic.models.list()).data).toMatchObject([{ type: 'model', id: 'scripted' }]);
    for (const [ask, ...expected] of [
      [() => anthropicAt(url, 'wrong').messages.create(base), 401, 'authentication_error', 'x-api-key'],
      [() => anthropic.messages.create({ ...base, model: 'other' }), 404, 'not_found_error', 'scripted'],
      [() => anthropic.models.retrieve('other'), 404, 'not_found_error', 'scripted'],
      [() => anthropic.messages.batches.list(), 404, 'not_found_error', 'no route'],
      [() => anthropic.messages.create({ ...base, tools }), 413, 'request_too_large', '500'],
      [() => anthropic.messages.create(base), 429, 'rate_limit_error', 'Full.'],
    ]) {
      await expect(ask()).rejects.toMatchObject(failure(...expected));
    }
  });
});
