import { CHAT_OPERATOR, TenonError } from '@tenon/core';
import fc from 'fast-check';
import { mergeMap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import {
  callsOf,
  eventsOf,
  messages,
  serve,
  TIME_ARGUMENTS,
  TIME_CALL,
  tools,
  WEATHER_ARGUMENTS,
  WEATHER_CALL,
} from './serve.ts';

const named = { type: 'function', function: { name: 'get_weather' } };
const deltasOf = (events) => events.flatMap((event) => event.choices ?? []).map((choice) => choice.delta);
const callDeltasOf = (events) => deltasOf(events).flatMap((delta) => delta.tool_calls ?? []);

describe('a whole reply', () => {
  test("has vLLM's shape", async () => {
    const { chat, requests } = await serve('<think>Hm.</think>Hi!');
    const body = await (await chat()).json();
    const promptTokens = requests[0].promptIds.length;
    expect(body).toEqual({
      id: expect.stringMatching(/^chatcmpl-[0-9a-f]{16}$/),
      object: 'chat.completion',
      created: expect.closeTo(Date.now() / 1000, -3),
      model: 'scripted',
      choices: [
        {
          index: 0,
          message: { role: 'assistant', content: 'Hi!', reasoning: 'Hm.', reasoning_content: 'Hm.', refusal: null },
          logprobs: null,
          finish_reason: 'stop',
          stop_reason: null,
        },
      ],
      usage: {
        prompt_tokens: promptTokens,
        completion_tokens: 8,
        total_tokens: promptTokens + 8,
        prompt_tokens_details: { cached_tokens: 0 },
        completion_tokens_details: { reasoning_tokens: expect.any(Number) },
      },
    });
  });

  test.each([
    ['auto', 'tool_calls', null],
    ['required', 'tool_calls', ''],
    [named, 'stop', ''],
  ])('under the choice %j finishes with %s', async (tool_choice, finish_reason, content) => {
    const { client } = await serve(WEATHER_CALL);
    const [choice] = (await client.chat.completions.create({ messages, tools, tool_choice })).choices;
    expect(choice).toMatchObject({ finish_reason, message: { content } });
    expect(choice.message.tool_calls).toEqual([
      {
        id: expect.stringMatching(/^chatcmpl-tool-[0-9a-f]{16}$/),
        type: 'function',
        function: { name: 'get_weather', arguments: WEATHER_ARGUMENTS },
      },
    ]);
  });

  test('holds no call under the choice none, whose prompt has no tools', async () => {
    const { client, requests } = await serve(WEATHER_CALL);
    const [choice] = (await client.chat.completions.create({ messages, tools, tool_choice: 'none' })).choices;
    expect(choice.finish_reason).toBe('stop');
    expect(choice.message).not.toHaveProperty('tool_calls');
    expect(requests[0].prompt).not.toContain('get_weather');
  });

  test('holds one call without parallel_tool_calls', async () => {
    const { client } = await serve(`${WEATHER_CALL}\n${TIME_CALL}`);
    const { choices } = await client.chat.completions.create({ messages, tools, parallel_tool_calls: false });
    expect(callsOf(choices[0].message)).toEqual([['get_weather', WEATHER_ARGUMENTS]]);
  });

  test('keeps a broken call as content', async () => {
    const broken = '<tool_call>\n{"name": "get_time", "arguments": {oops}}\n</tool_call>';
    const { client } = await serve(broken);
    const [choice] = (await client.chat.completions.create({ messages, tools })).choices;
    expect(choice).toMatchObject({ finish_reason: 'stop', message: { content: broken } });
  });

  test('names the stop string', async () => {
    const { client } = await serve('one, two');
    const [choice] = (await client.chat.completions.create({ messages, stop: ',' })).choices;
    expect(choice).toMatchObject({ message: { content: 'one' }, finish_reason: 'stop', stop_reason: ',' });
  });

  test('hides reasoning when asked to', async () => {
    const { client } = await serve('<think>Hm.</think>Hi!');
    const { choices } = await client.chat.completions.create({ messages, include_reasoning: false });
    expect(choices[0].message).toMatchObject({ content: 'Hi!', reasoning: null });
  });

  test('gives n choices their own seeds, and counts the prompt once', async () => {
    const { client, requests } = await serve(({ sampling }) => `seed ${sampling.seed}`);
    const { choices, usage } = await client.chat.completions.create({ messages, n: 3, seed: 7 });
    expect(choices.map(({ index, message }) => [index, message.content])).toEqual([
      [0, 'seed 7'],
      [1, 'seed 8'],
      [2, 'seed 9'],
    ]);
    expect(usage).toMatchObject({ prompt_tokens: requests[0].promptIds.length, completion_tokens: 18 });
  });

  test('keeps the seeds of choices apart when the seed has 64 bits', async () => {
    const { post, requests } = await serve('Hi');
    await post(
      '/v1/chat/completions',
      `{"messages": ${JSON.stringify(messages)}, "n": 2, "seed": 9223372036854775001}`,
    );
    expect(new Set(requests.map(({ sampling }) => sampling.seed)).size).toBe(2);
  });

  test('gives log probabilities with the bytes of a split character', async () => {
    const { client } = await serve('aé');
    const { choices } = await client.chat.completions.create({ messages, logprobs: true, top_logprobs: 1 });
    const a = { token: 'a', logprob: 0, bytes: [97] };
    expect(choices[0].logprobs.content).toMatchObject([
      { ...a, top_logprobs: [a] },
      { bytes: [195] },
      { bytes: [169] },
    ]);
  });

  test("carries the runtime's warnings", async () => {
    const warning = { code: 'unenforced_keyword', message: 'Not enforced.' };
    const warn = mergeMap((event) => (event.type === 'start' ? [event, { type: 'warning', warning }] : [event]));
    const plugin = { name: 'warn', contract: 1, setup: (host) => host.provide(CHAT_OPERATOR, () => () => warn) };
    const { client } = await serve('Hi', { runtime: { plugins: [plugin] } });
    expect((await client.chat.completions.create({ messages, n: 2 })).warnings).toEqual([warning]);
  });
});

describe('a stream', () => {
  test('opens with the role, and ends with the finish, the usage and [DONE]', async () => {
    const { chat } = await serve('<think>?</think>!');
    const response = await chat({ stream: true, stream_options: { include_usage: true } });
    expect(response.headers.get('content-type')).toMatch(/^text\/event-stream/);
    const events = await eventsOf(response);
    expect(events.pop()).toBe('[DONE]');
    const open = { index: 0, logprobs: null, finish_reason: null };
    expect(events.map((event) => event.choices)).toEqual([
      [{ ...open, delta: { role: 'assistant', content: '' } }],
      [{ ...open, delta: { reasoning: '?', reasoning_content: '?' } }],
      [{ ...open, delta: { content: '!' } }],
      [{ ...open, delta: {}, finish_reason: 'stop', stop_reason: null }],
      [],
    ]);
    expect(events.map((event) => event.usage?.completion_tokens)).toEqual([...Array(4), 4]);
    const { id, created } = events[0];
    for (const event of events) expect(event).toMatchObject({ id, created, object: 'chat.completion.chunk' });
  });

  test('counts tokens on every chunk with continuous_usage_stats', async () => {
    const { chat } = await serve('abc');
    const stream_options = { include_usage: true, continuous_usage_stats: true };
    const events = (await eventsOf(await chat({ stream: true, stream_options }))).slice(0, -1);
    expect(events.map((event) => event.usage.completion_tokens)).toEqual([0, 1, 2, 3, 3, 3]);
    expect(events[1].choices[0].logprobs).toBeNull();
  });

  test('sends pinned arguments as they are written, after one delta with the id and name', async () => {
    const { chat } = await serve(WEATHER_CALL);
    const [first, ...rest] = callDeltasOf(await eventsOf(await chat({ stream: true, tools, tool_choice: 'required' })));
    expect(first).toMatchObject({
      id: expect.any(String),
      type: 'function',
      index: 0,
      function: { name: 'get_weather' },
    });
    expect(rest.length).toBeGreaterThan(1);
    for (const delta of rest) expect(delta).toEqual({ index: 0, function: { arguments: expect.any(String) } });
    expect([first, ...rest].map((delta) => delta.function.arguments).join('')).toBe(WEATHER_ARGUMENTS);
  });

  test('sends each call whole where no grammar pins its arguments', async () => {
    const { chat } = await serve(`${WEATHER_CALL}\n${TIME_CALL}`);
    expect(callDeltasOf(await eventsOf(await chat({ stream: true, tools })))).toMatchObject([
      { index: 0, function: { name: 'get_weather', arguments: WEATHER_ARGUMENTS } },
      { index: 1, function: { name: 'get_time', arguments: TIME_ARGUMENTS } },
    ]);
  });

  test.each([{ max_tokens: 50 }, { stop: 'Paris' }])('sends no half call under %j', async (limit) => {
    const { chat } = await serve(WEATHER_CALL);
    const events = await eventsOf(await chat({ stream: true, tools, tool_choice: 'required', ...limit }));
    expect(callDeltasOf(events)).toEqual([]);
    expect(
      deltasOf(events)
        .map((delta) => delta.content)
        .join(''),
    ).toContain('get_weather');
  });

  test('says length when a call that it has begun is cut off', async () => {
    const { chat } = await serve(WEATHER_CALL);
    const events = await eventsOf(await chat({ stream: true, tools, tool_choice: 'required', max_tokens: 64 }));
    expect(events.at(-2).choices[0].finish_reason).toBe('length');
  });

  test('reports a failure after its first chunk as an event', async () => {
    const { chat, client } = await serve(async function* () {
      yield 'Hi';
      throw new TenonError('engine_unavailable', 'The engine is gone.');
    });
    const events = await eventsOf(await chat({ stream: true }));
    expect(events.slice(-3)).toMatchObject([
      { choices: [{ delta: { content: 'i' } }] },
      { error: { message: 'The engine is gone.', code: 503 } },
      '[DONE]',
    ]);
    await expect(client.chat.completions.stream({ messages }).finalChatCompletion()).rejects.toThrow('is gone');
  });

  test("adds up, in the client's accumulator, to the whole reply", async () => {
    let output = '';
    const { client } = await serve(() => output);
    const pieces = [
      WEATHER_CALL,
      TIME_CALL,
      '<think>',
      '</think>',
      '<tool_call>',
      '{"name": ',
      '\n',
      'So ',
      '😀',
      '\u2028',
    ];
    const essence = ({ choices, usage }) => ({
      usage,
      choices: choices.map(({ message, finish_reason, logprobs }) => ({
        content: message.content || null,
        calls: callsOf(message),
        finish_reason,
        logprobs: logprobs?.content ?? [],
      })),
    });
    const settings = fc.record({
      n: fc.constantFrom(1, 2),
      max_tokens: fc.constantFrom(5, 90, 900),
      logprobs: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 5 }), settings, async (chosen, fields) => {
        output = chosen.join('');
        const request = { messages, tools, ...fields };
        const stream = client.chat.completions.stream({ ...request, stream_options: { include_usage: true } });
        expect(essence(await stream.finalChatCompletion())).toEqual(
          essence(await client.chat.completions.create(request)),
        );
      }),
      { seed: 6, numRuns: 40 },
    );
  });
});
