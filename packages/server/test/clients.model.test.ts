import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import * as agents from '@openai/agents';
import { createRuntime } from '@tenon/core';
import { createServer } from '@tenon/server';
import { standard } from '@tenon/standard';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import OpenAI from 'openai';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { anthropicAt, callsOf, tools } from './serve.ts';

const runtime = await createRuntime({ plugins: [standard()] });
const server = createServer({ runtime });
const origin = await server.listen({ host: '127.0.0.1', port: 0 });
const connection = { baseURL: `${origin}/v1`, apiKey: 'unused' };
afterAll(async () => {
  await server.close();
  await runtime.dispose();
});

const client = new OpenAI(connection);
const model = (await client.models.list()).data[0].id;
const asking = (content) => ({ model, messages: [{ role: 'user', content }], temperature: 0 });

describe('the official client', () => {
  const both = { ...asking("What's the weather in Paris in celsius, and what time is it there?"), tools };
  const named = { type: 'function', function: { name: 'get_weather' } };

  test('gets exactly the call that it names, though the question needs two', async () => {
    const [{ message, finish_reason }] = (await client.chat.completions.create({ ...both, tool_choice: named }))
      .choices;
    expect(callsOf(message).map(([name, text]) => [name, JSON.parse(text)])).toEqual([
      ['get_weather', { location: expect.stringContaining('Paris'), unit: 'celsius' }],
    ]);
    expect(finish_reason).toBe('stop');
  });

  test.each([
    ['none', [], 24],
    ['auto', ['get_weather', 'get_time']],
    ['required', ['get_weather', 'get_time']],
    [named, ['get_weather']],
  ])('gets one result under %j, streamed or whole', async (tool_choice, names, max_tokens = 128) => {
    const request = { ...both, tool_choice, max_tokens };
    const resultOf = ({ choices: [{ message, finish_reason }], usage }) => ({
      content: message.content || null,
      calls: callsOf(message),
      finish_reason,
      tokens: usage.completion_tokens,
    });
    // With the prompt equally cached for both, their passes round alike, and a near tie falls the same way.
    await client.chat.completions.create({ ...request, max_tokens: 1 });
    const whole = resultOf(await client.chat.completions.create(request));
    const stream = client.chat.completions.stream({ ...request, stream_options: { include_usage: true } });
    const streamed = await stream.finalChatCompletion();
    expect(resultOf(streamed)).toEqual(whole);
    expect(whole.calls.map(([name]) => name)).toEqual(names);
    expect(streamed.usage.prompt_tokens_details.cached_tokens).toBeGreaterThan(0);
  });

  test.each([false, true])('finishes a loop of several steps in runTools, with stream: %s', async (stream) => {
    const findCustomer = vi.fn(() => ({ customer_id: 'C-4417' }));
    const getBalance = vi.fn(() => ({ balance: 250 }));
    const runnable = (name, description, key, run) => {
      const parameters = { type: 'object', properties: { [key]: { type: 'string' } }, required: [key] };
      return { type: 'function', function: { name, description, parameters, parse: JSON.parse, function: run } };
    };
    const runner = client.chat.completions.runTools({
      ...asking('Find the customer Ada Lovelace, then get the balance of that customer.'),
      stream,
      parallel_tool_calls: false,
      tools: [
        runnable('find_customer', 'Finds the id of a customer by name.', 'name', findCustomer),
        runnable('get_balance', 'Gets the balance of a customer by id.', 'customer_id', getBalance),
      ],
    });
    expect(await runner.finalContent()).toContain('250');
    expect(getBalance.mock.calls.map(([input]) => input)).toEqual([{ customer_id: 'C-4417' }]);
    expect(runner.allChatCompletions()).toHaveLength(3);
  });

  const city = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const content = { type: 'json_schema', json_schema: { ...city, additionalProperties: false } };
  const tag = { type: 'structural_tag', format: { type: 'tag', begin: '<city>', content, end: '</city>' } };
  test.each([
    [
      { response_format: { type: 'json_schema', json_schema: { name: 'city', schema: city } } },
      /^\{\s*"city":\s*"Paris"\s*\}$/,
    ],
    [{ structured_outputs: { json_object: true } }, /^\{.*\}$/s],
    [{ structured_outputs: { regex: '[A-Z]{5}!' } }, /^[A-Z]{5}!$/],
    [{ structured_outputs: { choice: ['Rome', 'Paris'] } }, /^Paris$/],
    [{ structured_outputs: { grammar: 'root ::= "It is " ("Rome" | "Paris")' } }, /^It is Paris$/],
    [{ structured_outputs: { structural_tag: JSON.stringify(tag) } }, /^<city>\{\s*"city":\s*"Paris"\s*\}<\/city>$/],
  ])('gets an answer in the form of %j', async (format, pattern) => {
    const { choices } = await client.chat.completions.create({
      ...asking('Name the capital of France.'),
      max_tokens: 40,
      ...format,
    });
    expect(choices[0].message.content).toMatch(pattern);
  });

  test.each([
    [{ structured_outputs: { regex: '(' } }, 'structured_outputs.regex'],
    [{ structured_outputs: { grammar: 'root ::= other' } }, 'structured_outputs.grammar'],
    [{ structured_outputs: { structural_tag: '{"format": 1}' } }, 'structured_outputs.structural_tag'],
    [{ response_format: { type: 'json_schema', json_schema: { schema: { $ref: '#/none' } } } }, 'response_format'],
    [
      { tools: [{ function: { name: 'f', strict: true, parameters: { $ref: '#/none' } } }] },
      'tools[0].function.parameters',
    ],
  ])('gets a 400 for %j, before any stream starts', async (fields, param) => {
    const refusal = client.chat.completions.create({ ...asking('Hello'), stream: true, ...fields });
    await expect(refusal).rejects.toMatchObject({ status: 400, param });
  });
});

test("a custom tool's input fits its regular expression", async () => {
  const format = { type: 'grammar', syntax: 'regex', definition: '^[A-Z]{3}\\n\\d{2}$' };
  const { output } = await client.responses.create({
    input: 'Book seat 12 on the flight to Oslo (OSL).',
    tools: [{ type: 'custom', name: 'book', description: 'Books a seat: the airport, then the seat.', format }],
    tool_choice: { type: 'custom', name: 'book' },
  });
  expect(output).toMatchObject([{ type: 'custom_tool_call', input: expect.stringMatching(/^[A-Z]{3}\n\d{2}$/) }]);
});

describe("Anthropic's client", () => {
  const anthropic = anthropicAt(origin);
  const input_schema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const question = { role: 'user', content: 'What is the temperature in Oslo?' };
  const thermometer = { name: 'get_temperature', description: 'Gives the temperature in a city', input_schema };
  const request = { model, tools: [thermometer], messages: [question] };

  test.each([false, true])('finishes a tool loop, with stream: %s', async (stream) => {
    const ask = (messages) => {
      const body = { ...request, messages, max_tokens: 64 };
      return stream ? anthropic.messages.stream(body).finalMessage() : anthropic.messages.create(body);
    };
    const { content, stop_reason, usage } = await ask([question]);
    expect({ content, stop_reason }).toMatchObject({
      content: [{ type: 'tool_use', name: 'get_temperature', input: { city: 'Oslo' } }],
      stop_reason: 'tool_use',
    });
    expect(await anthropic.messages.countTokens(request)).toEqual({
      input_tokens: usage.input_tokens + usage.cache_read_input_tokens,
    });
    const result = { type: 'tool_result', tool_use_id: content[0].id, content: '{"celsius": 17}' };
    expect(await ask([question, { role: 'assistant', content }, { role: 'user', content: [result] }])).toMatchObject({
      content: [{ type: 'text', text: expect.stringContaining('17') }],
      stop_reason: 'end_turn',
    });
  });

  test.each([
    [{ type: 'any' }, 'tool_use'],
    [{ type: 'tool', name: 'get_temperature' }, 'tool_use'],
    [{ type: 'none' }, 'text'],
  ])('gets under %j a block of the type %s', async (tool_choice, type) => {
    const messages = [{ role: 'user', content: 'Say hello to Oslo.' }];
    const { content } = await anthropic.messages.create({ ...request, messages, tool_choice, max_tokens: 40 });
    expect(content.map((block) => block.type)).toEqual([type]);
  });

  test('gets the rest of an answer that it began', async () => {
    const messages = [
      { role: 'user', content: 'Name the capital of France.' },
      { role: 'assistant', content: 'The capital of France is' },
    ];
    const { content } = await anthropic.messages.create({ model, messages, max_tokens: 4 });
    expect(content[0].text).toMatch(/^ Paris/);
  });
});

describe('a tool loop with default settings ends', () => {
  const question = 'What is the temperature in Oslo?';
  const description = 'Gives the temperature in a city, in degrees Celsius';
  const schema = z.object({ city: z.string() });
  const execute = async ({ city }) => ({ city, celsius: 17 });

  test.each([
    ['generateText on responses', generateText, createOpenAI(connection)],
    ['streamText on responses', streamText, createOpenAI(connection)],
    ['streamText on chat completions', streamText, createOpenAICompatible({ name: 'tenon', ...connection })],
  ])("in the AI SDK's %s", async (_, generate, provider) => {
    const result = await generate({
      model: provider(model),
      prompt: question,
      tools: { get_temperature: tool({ description, inputSchema: schema, execute }) },
      stopWhen: stepCountIs(4),
    });
    expect(await result.text).toContain('17');
    expect((await result.steps)[0].toolCalls).toMatchObject([{ input: { city: 'Oslo' } }]);
  });

  test.each([false, true])('in OpenAI Agents, with stream: %s', async (stream) => {
    // Traces would be sent to OpenAI.
    agents.setTracingDisabled(true);
    agents.setDefaultOpenAIClient(client);
    const thermometer = agents.tool({ name: 'get_temperature', description, parameters: schema, execute });
    const result = await agents.run(new agents.Agent({ name: 'Forecaster', model, tools: [thermometer] }), question, {
      stream,
    });
    await result.completed;
    expect(result.finalOutput).toContain('17');
    expect(result.newItems.map(({ type }) => type)).toEqual([
      'tool_call_item',
      'tool_call_output_item',
      'message_output_item',
    ]);
  });
});
