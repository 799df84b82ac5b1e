import { TenonError } from '@tenon/core';
import { describe, expect, test, vi } from 'vitest';
import { messages, serve, time, tools, WEATHER_ARGUMENTS } from './serve.ts';

/** The request that the runtime is given for a body. */
async function requestFor(fields) {
  const { chat, runtime } = await serve('{}');
  const spy = vi.spyOn(runtime, 'chat');
  const response = await chat(fields);
  expect(await response.json()).toHaveProperty('choices');
  return spy.mock.calls[0][0];
}

const pastCall = (text) => ({ id: 'a', type: 'function', function: { name: 'get_weather', arguments: text } });

const allowing = (mode, ...names) => ({
  type: 'allowed_tools',
  allowed_tools: { mode, tools: names.map((name) => ({ type: 'function', function: { name } })) },
});

describe('the runtime is given', () => {
  test.each(['auto', 'required'])('only the allowed tools, under %s', async (mode) => {
    const request = await requestFor({ tools, tool_choice: allowing(mode, 'get_time') });
    expect(request).toMatchObject({ tools: [time], toolChoice: mode });
  });

  test('nothing for the settings of vLLM that ask for what is done anyway', async () => {
    const fields = { skip_special_tokens: false, spaces_between_special_tokens: false, mm_payload: 'tensors' };
    expect(await requestFor(fields)).toEqual(await requestFor({}));
  });

  test('every kind of message', async () => {
    const parts = ['one', 'two'].map((text) => ({ type: 'text', text }));
    const request = await requestFor({
      messages: [
        { role: 'developer', content: parts },
        { role: 'user', content: 'Hi', name: 'ann' },
        { role: 'assistant', content: null, reasoning_content: 'Hm', tool_calls: [pastCall(WEATHER_ARGUMENTS)] },
        { role: 'tool', tool_call_id: 'a', content: parts },
        { role: 'assistant', content: 'Ok', reasoning: 'So', tool_calls: [], refusal: null, function_call: null },
        { role: 'assistant', tool_calls: ['', null, { a: 1 }].map(pastCall) },
      ],
    });
    expect(request.messages).toEqual([
      { role: 'developer', content: 'one\ntwo' },
      { role: 'user', content: 'Hi', name: 'ann' },
      {
        role: 'assistant',
        content: '',
        reasoning: 'Hm',
        toolCalls: [{ id: 'a', name: 'get_weather', arguments: WEATHER_ARGUMENTS }],
      },
      { role: 'tool', toolCallId: 'a', content: 'one\ntwo' },
      { role: 'assistant', content: 'Ok', reasoning: 'So' },
      {
        role: 'assistant',
        content: '',
        toolCalls: ['{}', '{}', '{"a":1}'].map((text) => ({ id: 'a', name: 'get_weather', arguments: text })),
      },
    ]);
  });

  test('every setting', async () => {
    const request = await requestFor({
      temperature: 0,
      top_p: 0.5,
      top_k: 4,
      min_p: 0.1,
      repetition_penalty: 1.1,
      presence_penalty: 1,
      frequency_penalty: -1,
      logit_bias: { 5: -100 },
      seed: 0,
      stop: ['x'],
      stop_token_ids: [3],
      max_tokens: 5,
      max_completion_tokens: 9,
      thinking_token_budget: 7,
      tools: [{ type: 'function', function: { ...time, strict: true } }],
    });
    expect(request).toMatchObject({
      sampling: {
        temperature: 0,
        topP: 0.5,
        topK: 4,
        minP: 0.1,
        repetitionPenalty: 1.1,
        presencePenalty: 1,
        frequencyPenalty: -1,
        logitBias: { 5: -100 },
        seed: 0,
      },
      stop: ['x'],
      stopIds: [3],
      maxTokens: 9,
      reasoningBudget: 7,
      tools: [{ ...time, strict: true }],
    });
  });

  test.each([
    [{ reasoning_effort: 'none' }, { reasoning_effort: 'none', enable_thinking: false }],
    [{ reasoning_effort: 'high' }, { reasoning_effort: 'high', enable_thinking: true }],
    [
      { reasoning_effort: 'low', chat_template_kwargs: { enable_thinking: false } },
      { reasoning_effort: 'low', enable_thinking: false },
    ],
    [
      { documents: [{ text: 'a' }], add_generation_prompt: false },
      { documents: [{ text: 'a' }], add_generation_prompt: false },
    ],
  ])('the template variables of %j', async (fields, variables) => {
    expect((await requestFor(fields)).templateVariables).toEqual(variables);
  });

  const schema = { type: 'integer' };
  const tag = { type: 'structural_tag', format: { type: 'const_string', value: 'a' } };
  const shaped = (grammar) => ({ type: 'grammar', grammar });
  test.each([
    [{ response_format: { type: 'text' } }, undefined],
    [{ response_format: { type: 'json_object' } }, { type: 'json' }],
    [{ response_format: { type: 'json_schema', json_schema: { name: 'n', schema } } }, { type: 'json', schema }],
    [{ response_format: tag }, shaped({ type: 'structural-tag', tag })],
    [{ structured_outputs: { json: schema } }, { type: 'json', schema }],
    [{ structured_outputs: { json: JSON.stringify(schema), regex: null } }, { type: 'json', schema }],
    [{ structured_outputs: { json_object: true } }, { type: 'json' }],
    [{ structured_outputs: { regex: '' } }, shaped({ type: 'regex', pattern: '' })],
    [{ structured_outputs: { choice: ['a'] } }, shaped({ type: 'choice', options: [{ type: 'literal', text: 'a' }] })],
    [{ structured_outputs: { grammar: 'root ::= "a"' } }, shaped({ type: 'gbnf', source: 'root ::= "a"' })],
    [{ structured_outputs: { structural_tag: JSON.stringify(tag) } }, shaped({ type: 'structural-tag', tag })],
    [
      { structured_outputs: { json: schema, disable_any_whitespace: true } },
      shaped(expect.objectContaining({ schema, syntax: { whitespace: 'spaced' } })),
    ],
  ])('the answer format of %j', async (fields, answer) => {
    expect((await requestFor(fields)).answer).toEqual(answer);
  });

  test('a request whose other fields are null, neutral, bookkeeping or unknown', async () => {
    const request = await requestFor({
      model: null,
      tools: null,
      tool_choice: null,
      temperature: null,
      stop: null,
      seed: -1,
      n: null,
      top_logprobs: 0,
      guided_json: null,
      echo: false,
      min_tokens: 0,
      bad_words: [],
      modalities: ['text'],
      store: true,
      user: 'u',
      metadata: { a: 'b' },
      service_tier: 'auto',
      prompt_cache_key: 'k',
      never_heard_of: 1,
    });
    expect(JSON.parse(JSON.stringify(request))).toEqual({ messages, sampling: {}, templateVariables: {} });
  });

  test("no seed and no budget for vLLM's -1", async () => {
    const { sampling, reasoningBudget } = await requestFor({ seed: -1, thinking_token_budget: -1 });
    expect([sampling.seed, reasoningBudget]).toEqual([undefined, undefined]);
  });

  test('a key named __proto__ as any other key', async () => {
    const parameters = JSON.parse(
      '{"type": "object", "properties": {"__proto__": {"type": "string"}}, "__proto__": 1}',
    );
    const request = await requestFor({ tools: [{ type: 'function', function: { name: 'f', parameters } }] });
    expect(JSON.stringify(request.tools[0].parameters)).toBe(JSON.stringify(parameters));
  });
});

describe('a 400', () => {
  const user = (content) => ({ messages: [{ role: 'user', content }] });
  const call = (fields) => ({ tools, tool_choice: { type: 'function', ...fields } });
  test.each([
    [{ messages: undefined }, 'messages', 'expected an array'],
    [{ messages: [] }, 'messages', 'at least one'],
    [{ messages: [{ role: 'function', content: '' }] }, 'messages[0].role', '"tool"'],
    [{ messages: [{ role: 'tool', content: '' }] }, 'messages[0].tool_call_id', 'expected string'],
    [user(5), 'messages[0].content', 'a string or an array'],
    [
      user([
        { type: 'text', text: 'a' },
        { type: 'image_url', image_url: {} },
      ]),
      'messages[0].content[1].type',
      'only text',
    ],
    [{ tools: [{ type: 'custom', custom: {} }] }, 'tools[0].custom.name', 'expected string'],
    [{ tools: [tools[0], tools[0]] }, 'tools[1].function.name', '`tools[1].function.name` repeats'],
    [{ tools: [], tool_choice: 'required' }, 'tool_choice', 'no tools'],
    [{ tools, tool_choice: 'any' }, 'tool_choice', '"required"'],
    [call({}), 'tool_choice.function', 'expected object'],
    [call({ function: { name: '' } }), 'tool_choice.function.name', 'empty'],
    [call({ function: { name: 'nope' } }), 'tool_choice', 'not among the tools'],
    [call({ type: 'web_search' }), 'tool_choice.type', '"allowed_tools"'],
    [call({ type: 'allowed_tools' }), 'tool_choice.allowed_tools', 'expected object'],
    [{ tools, tool_choice: allowing('auto', 'nope') }, 'tool_choice', '"nope", which is not among the tools'],
    [{ tools, tool_choice: allowing('required') }, 'tool_choice', 'no tools'],
    [{ tools: [...tools, tools[1]], tool_choice: allowing('auto', 'get_time') }, 'tools[2].function.name', 'repeats'],
    [
      { ...call({ function: { name: 'get_time' } }), structured_outputs: { regex: 'a' } },
      'structured_outputs',
      'only one',
    ],
    [{ structured_outputs: {} }, 'structured_outputs', 'exactly one'],
    [{ structured_outputs: { regex: 'a', choice: ['a'] } }, 'structured_outputs', 'exactly one'],
    [{ structured_outputs: { json: '{' } }, 'structured_outputs.json', 'not valid JSON'],
    [{ structured_outputs: { choice: [] } }, 'structured_outputs.choice', 'at least one'],
    [{ structured_outputs: { grammar: 'start: "a"' } }, 'structured_outputs.grammar', 'root ::='],
    [{ structured_outputs: { regex: 'a' }, response_format: { type: 'json_object' } }, 'response_format', 'Send one'],
    [{ response_format: { type: 'json_schema' } }, 'response_format', 'json_schema'],
    [{ logprobs: true, top_logprobs: 21 }, 'top_logprobs', '0 to 20'],
    [{ continue_final_message: true, add_generation_prompt: true }, 'continue_final_message', 'both'],
    [{ top_p: 2 }, 'top_p', '`top_p` must be'],
    [{ temperature: 'hot' }, 'temperature', 'expected number'],
    [{ logit_bias: { cat: 1 } }, 'logit_bias', '/tokenize'],
    [{ logit_bias: { 1: 101 } }, 'logit_bias', '-100 to 100'],
    [{ stop_token_ids: [-1] }, 'stop_token_ids', 'whole number'],
    [{ max_tokens: 0 }, 'max_tokens', 'at least 1'],
    [{ guided_json: {} }, 'guided_json', 'structured_outputs'],
    [{ chat_template: '{{ 1 }}' }, 'chat_template', '--chat-template'],
    [{ functions: [time] }, 'functions', '`tools`'],
    [{ ignore_eos: true }, 'ignore_eos', 'logit_bias'],
  ])('for %j names %s', async (fields, param, words) => {
    const { chat, requests } = await serve('Hi');
    const response = await chat(fields);
    expect(await response.json()).toEqual({
      error: {
        message: expect.toSatisfy((text) => (words instanceof RegExp ? words.test(text) : text.includes(words))),
        type: expect.stringMatching(/^Bad ?Request/),
        param,
        code: 400,
      },
    });
    expect(response.status).toBe(400);
    expect(requests).toEqual([]);
  });

  test('says why auto is refused when it is off, and leaves the other choices', async () => {
    const { chat } = await serve('Hi', { autoToolChoice: false });
    expect((await (await chat({ tools })).json()).error).toMatchObject({
      param: 'tool_choice',
      message: expect.stringContaining('--no-enable-auto-tool-choice'),
    });
    expect((await chat({ tools, tool_choice: 'required' })).status).toBe(200);
    expect((await chat()).status).toBe(200);
  });

  test('names the field that needs constraints, on an engine with none', async () => {
    const { client } = await serve('Hi', { runtime: { engine: { unsupported: ['grammar'] } } });
    await expect(
      client.chat.completions.create({ messages, structured_outputs: { regex: 'a' } }),
    ).rejects.toMatchObject({
      status: 400,
      param: 'structured_outputs.regex',
    });
  });
});

test.each([
  ['busy', 429, '1'],
  ['engine_unavailable', 503, '1'],
  ['unenforceable', 400, null],
  ['engine_failed', 500, null],
])('the refusal %s of a stream is the status %i', async (code, status, retryAfter) => {
  const { chat } = await serve(() => new TenonError(code, 'No.'));
  const response = await chat({ stream: true });
  expect([response.status, response.headers.get('retry-after')]).toEqual([status, retryAfter]);
  expect((await response.json()).error).toMatchObject({ message: 'No.', code: status });
});

test('a grammar that does not compile is blamed on the field that it came from', async () => {
  const { chat } = await serve([new TenonError('invalid_grammar', 'A group is not closed.')]);
  expect((await (await chat({ structured_outputs: { regex: '(' } })).json()).error).toMatchObject({
    code: 400,
    param: 'structured_outputs.regex',
    message: 'A group is not closed.',
  });
});

test('one refused choice stops the others', async () => {
  const { chat, runtime } = await serve((_, index) =>
    index === 2 ? new TenonError('busy', 'Full.') : 'a'.repeat(30_000),
  );
  expect((await chat({ n: 3, stream: true })).status).toBe(429);
  await expect.poll(() => runtime.model.load().running).toBe(0);
});

test('an unforeseen fault tells the client nothing of its cause', async () => {
  const { chat } = await serve(() => new Error('secret path'));
  const { error } = await (await chat()).json();
  expect(error).toMatchObject({ code: 500, type: 'InternalServerError' });
  expect(error.message).not.toContain('secret');
});
