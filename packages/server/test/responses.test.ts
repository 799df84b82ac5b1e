import { createOpenAI } from '@ai-sdk/openai';
import { TenonError } from '@tenon/core';
import { generateText, jsonSchema, stepCountIs, streamText } from 'ai';
import { expect, test, vi } from 'vitest';
import {
  eventsOf,
  responseTools,
  serve,
  TIME_ARGUMENTS,
  TIME_CALL,
  time,
  WEATHER_ARGUMENTS,
  WEATHER_CALL,
} from './serve.ts';

const BUSY_REPLY = `<think>Hm.</think>Checking.\n${WEATHER_CALL}\n${TIME_CALL}`;
const BUSY_OUTPUT = [
  { type: 'reasoning', summary: [], content: [{ type: 'reasoning_text', text: 'Hm.' }] },
  {
    type: 'message',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'Checking.', annotations: [] }],
  },
  {
    type: 'function_call',
    status: 'completed',
    name: 'get_weather',
    arguments: WEATHER_ARGUMENTS,
    call_id: expect.any(String),
  },
  {
    type: 'function_call',
    status: 'completed',
    name: 'get_time',
    arguments: TIME_ARGUMENTS,
    call_id: expect.any(String),
  },
];

test('a response holds reasoning, text and calls as items, streamed or whole', async () => {
  const { client, requests } = await serve(BUSY_REPLY);
  const request = { input: 'Hi', tools: responseTools, metadata: { a: 'b' }, store: true, include: [], user: 'u' };
  for (const response of [
    await client.responses.create(request),
    await client.responses.stream(request).finalResponse(),
  ]) {
    expect(response).toMatchObject({
      object: 'response',
      status: 'completed',
      model: 'scripted',
      metadata: { a: 'b' },
      output: BUSY_OUTPUT,
      usage: { input_tokens: requests[0].promptIds.length, input_tokens_details: { cached_tokens: 0 } },
    });
  }
});

test("a stream's events are named, numbered, and in OpenAI's order", async () => {
  const { post } = await serve(`<think>?</think>!${TIME_CALL}`);
  const response = await post('/v1/responses', { input: 'Hi', tools: responseTools, stream: true });
  const names = [...(await response.clone().text()).matchAll(/^event: (.*)$/gm)].map(([, name]) => name);
  const events = await eventsOf(response);
  expect(events.map((event) => event.type)).toEqual(names);
  expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
  const textItem = (kind) => [
    'output_item.added',
    'content_part.added',
    `${kind}.delta`,
    `${kind}.done`,
    'content_part.done',
    'output_item.done',
  ];
  expect(names.map((name) => name.replace('response.', ''))).toEqual([
    'created',
    'in_progress',
    ...textItem('reasoning_text'),
    ...textItem('output_text'),
    'output_item.added',
    'function_call_arguments.delta',
    'function_call_arguments.done',
    'output_item.done',
    'completed',
  ]);
  const items = (type) =>
    events.filter((event) => event.type === `response.output_item.${type}`).map((event) => event.item);
  expect(items('added')).toMatchObject([{ content: [] }, { content: [] }, { arguments: '', status: 'in_progress' }]);
  expect(items('done')).toEqual(events.at(-1).response.output);
});

test('the output of a response, sent back or referred to, is one turn of the model', async () => {
  const { client, runtime } = await serve(BUSY_REPLY);
  const { output } = await client.responses.create({ input: 'Hi', tools: responseTools });
  const chat = vi.spyOn(runtime, 'chat');
  const calls = output.slice(2);
  const results = calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output: 'fine' }));
  for (const turn of [
    output,
    output.map(({ id }) => ({ type: 'item_reference', id })),
    output.map(({ id }) => ({ id })),
  ]) {
    const question = { role: 'user', content: [{ type: 'input_text', text: 'Hi' }] };
    await client.responses.create({
      instructions: 'Be brief.',
      input: [question, ...turn, ...results],
      tools: responseTools,
    });
    expect(chat.mock.lastCall[0].messages).toEqual([
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hi' },
      {
        role: 'assistant',
        content: 'Checking.',
        reasoning: 'Hm.',
        toolCalls: calls.map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments })),
      },
      ...calls.map((call) => ({ role: 'tool', toolCallId: call.call_id, content: 'fine' })),
    ]);
  }
});

test('nothing is remembered with store: false', async () => {
  const { client } = await serve('Hi');
  const { output } = await client.responses.create({ input: 'Hi', store: false });
  await expect(
    client.responses.create({ input: [{ type: 'item_reference', id: output[0].id }] }),
  ).rejects.toMatchObject({
    status: 400,
    param: 'input[0].id',
    message: expect.stringContaining('store: false'),
  });
});

test('references cannot blow a small body up', async () => {
  const { client } = await serve('a'.repeat(1000));
  const { output } = await client.responses.create({ input: 'Hi' });
  const input = Array(8001).fill({ id: output[0].id });
  await expect(client.responses.create({ input })).rejects.toThrow('references come to more than');
});

test.each([generateText, streamText])(
  'the AI SDK, which refers to earlier text, finishes a loop with $name',
  async (generate) => {
    const { url, requests } = await serve([`<think>Hm.</think>Checking.\n${TIME_CALL}`, 'It is noon.']);
    const result = await generate({
      model: createOpenAI({ baseURL: `${url}/v1`, apiKey: 'unused' })('scripted'),
      prompt: 'What time is it?',
      tools: { get_time: { inputSchema: jsonSchema(time.parameters), execute: () => '12:00' } },
      stopWhen: stepCountIs(3),
    });
    expect(await result.text).toBe('It is noon.');
    expect(requests[1].prompt).toMatch(/Checking\..*get_time.*12:00/s);
  },
);

test('settings reach the runtime', async () => {
  const { client, runtime } = await serve('{}');
  const chat = vi.spyOn(runtime, 'chat');
  const schema = { type: 'object' };
  const { output } = await client.responses.create({
    input: 'Hi',
    text: { format: { type: 'json_schema', name: 'n', schema } },
    reasoning: { effort: 'low', summary: 'auto' },
    max_output_tokens: 9,
    tools: [],
    tool_choice: 'auto',
    include: ['message.output_text.logprobs', 'reasoning.encrypted_content'],
  });
  expect(chat.mock.lastCall[0]).toMatchObject({
    answer: { type: 'json', schema },
    templateVariables: { reasoning_effort: 'low' },
    maxTokens: 9,
  });
  expect(output[0].content[0].logprobs.map(({ token }) => token)).toEqual(['{', '}']);
});

test('a response that is cut off is incomplete, and so is a call that it had begun', async () => {
  const { client, post } = await serve(WEATHER_CALL);
  const request = {
    input: 'Hi',
    tools: responseTools,
    tool_choice: { type: 'function', name: 'get_weather' },
    max_output_tokens: 64,
  };
  const incomplete = { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } };
  expect(await client.responses.create(request)).toMatchObject({ ...incomplete, output: [{ type: 'message' }] });
  const events = await eventsOf(await post('/v1/responses', { ...request, stream: true }));
  expect(events.at(-1)).toMatchObject({ type: 'response.incomplete', response: incomplete });
  expect(events.at(-1).response.output[0]).toMatchObject({ type: 'function_call', status: 'incomplete' });
  expect(events.map((event) => event.type)).not.toContain('response.function_call_arguments.done');
});

test('an empty reply is an empty message', async () => {
  const { client } = await serve('');
  expect((await client.responses.create({ input: 'Hi' })).output).toMatchObject([{ content: [{ text: '' }] }]);
});

test('a failure in a stream is an error event and a failed response', async () => {
  const { client, post } = await serve(async function* () {
    yield 'Hi';
    throw new TenonError('engine_failed', 'The engine broke.');
  });
  const error = { code: 'server_error', message: 'The engine broke.' };
  expect((await eventsOf(await post('/v1/responses', { input: 'Hi', stream: true }))).slice(-2)).toMatchObject([
    { type: 'error', ...error },
    { type: 'response.failed', response: { status: 'failed', error } },
  ]);
  await expect(client.responses.stream({ input: 'Hi' }).finalResponse()).rejects.toThrow('broke');
});

test.each([
  [{ input: undefined }, 'input', 'a string or an array'],
  [{ input: [] }, 'input', 'at least one'],
  [{ previous_response_id: 'resp_1' }, 'previous_response_id', 'whole of one in `input`'],
  [{ background: true }, 'background', 'stream'],
  [{ tools: [{ type: 'web_search' }], tool_choice: { type: 'web_search' } }, 'tool_choice.type', 'not supported'],
  [{ tools: [{ type: 'web_search' }, { name: '' }] }, 'tools[1].name', 'printable'],
  [{ tools: [{ type: 'namespace', name: 'n', tools: [{ name: '\n' }] }] }, 'tools[0].tools[0].name', 'printable'],
  [{ tools: [responseTools[0], responseTools[0]] }, 'tools[1].name', 'repeats'],
  [{ tool_choice: 'required' }, 'tool_choice', 'no tools'],
  [{ input: [{ role: 'user', content: [{ type: 'input_image' }] }] }, 'input[0].content[0].type', 'only text'],
  [{ max_output_tokens: 0 }, 'max_output_tokens', 'at least 1'],
])('%j is a 400 that names %s', async (fields, param, words) => {
  const { client } = await serve('Hi');
  await expect(client.responses.create({ input: 'Hi', ...fields })).rejects.toMatchObject({
    status: 400,
    param,
    message: expect.stringContaining(words),
  });
});

test('a choice of allowed tools offers only those, and is repeated in the response', async () => {
  const { client, requests } = await serve(TIME_CALL);
  const choice = { type: 'allowed_tools', mode: 'required', tools: [{ type: 'function', name: 'get_time' }] };
  const response = await client.responses.create({ input: 'Hi', tools: responseTools, tool_choice: choice });
  expect(response).toMatchObject({ output: [{ name: 'get_time' }], tool_choice: choice, tools: responseTools });
  expect(requests[0].prompt).not.toContain('get_weather');
  expect(JSON.stringify(requests[0].grammar)).toContain('timezone');
});
