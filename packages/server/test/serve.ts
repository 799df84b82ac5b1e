import Anthropic from '@anthropic-ai/sdk';
import { createRuntime } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { reasoning } from '@tenon/reasoning';
import { createServer } from '@tenon/server';
import { scriptedModel } from '@tenon/testing';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';

export const messages = [{ role: 'user', content: 'Hello' }];

export const weather = {
  name: 'get_weather',
  description: 'Get the current weather in a location.',
  parameters: {
    type: 'object',
    properties: { location: { type: 'string' }, unit: { type: 'string', enum: ['celsius', 'fahrenheit'] } },
    required: ['location', 'unit'],
  },
};
export const time = {
  name: 'get_time',
  description: 'Get the current time in a time zone.',
  parameters: { type: 'object', properties: { timezone: { type: 'string' } }, required: ['timezone'] },
};
export const tools = [weather, time].map((definition) => ({ type: 'function', function: definition }));
export const responseTools = [weather, time].map((definition) => ({ type: 'function', ...definition }));

export const WEATHER_ARGUMENTS = '{"location": "Paris", "unit": "celsius"}';
export const TIME_ARGUMENTS = '{"timezone": "UTC"}';
export const WEATHER_CALL = `<tool_call>\n{"name": "get_weather", "arguments": ${WEATHER_ARGUMENTS}}\n</tool_call>`;
export const TIME_CALL = `<tool_call>\n{"name": "get_time", "arguments": ${TIME_ARGUMENTS}}\n</tool_call>`;

/** A runtime whose model plays a script, or always says one text. It ends with the test. */
export async function scriptedRuntime(script, { engine = {}, plugins = [], ...options } = {}) {
  const model = scriptedModel(typeof script === 'string' ? () => script : script, engine);
  const runtime = await createRuntime({
    plugins: [model, hermes(), reasoning(), ...plugins],
    reasoningParser: 'qwen3',
    ...options,
  });
  onTestFinished(() => runtime.dispose());
  return { runtime, requests: model.requests };
}

/** Serves a scripted runtime on loopback until the test ends. */
export async function serve(script, { runtime: runtimeOptions = {}, ...options } = {}) {
  const { runtime, requests } = await scriptedRuntime(script, runtimeOptions);
  return { ...(await serveRuntime(runtime, options)), requests };
}

/** Serves a runtime on loopback until the test ends. */
export async function serveRuntime(runtime, options = {}) {
  const app = createServer({ runtime, drainMs: 0, ...options });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => app.close());
  const post = (path, body, init = {}) =>
    fetch(url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
      ...init,
    });
  return {
    app,
    url,
    runtime,
    post,
    chat: (fields = {}, init = {}) => post('/v1/chat/completions', { messages, ...fields }, init),
    client: new OpenAI({ baseURL: `${url}/v1`, apiKey: options.apiKeys?.[0] ?? 'unused', maxRetries: 0 }),
    anthropic: anthropicAt(url, options.apiKeys?.[0]),
  };
}

/** Anthropic's client, which takes no address or token from the environment. */
export const anthropicAt = (baseURL, apiKey = 'unused') =>
  new Anthropic({ baseURL, apiKey, authToken: null, maxRetries: 0 });

/** The warnings in the header of a response. */
export const warningsOf = (response) => JSON.parse(response.headers.get('tenon-warnings') ?? '[]');

/** What the model writes to call a tool. */
export const callTo = (name, input) => `<tool_call>\n${JSON.stringify({ name, arguments: input })}\n</tool_call>`;

/** The data of each event of a stream. */
export async function eventsOf(response) {
  const lines = (await response.text()).split('\n').filter((line) => line.startsWith('data: '));
  return lines.map((line) => (line === 'data: [DONE]' ? '[DONE]' : JSON.parse(line.slice(6))));
}

/** A reply that says `first`, and then waits to be let go before it says `last`. */
export function heldReply(first = 'Wait', last = ' over.') {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  async function* script({ signal }) {
    yield first;
    await Promise.race([released, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
    yield last;
  }
  return { script, release };
}

/** The calls of a message, less their ids. */
export const callsOf = (message) =>
  (message.tool_calls ?? []).map((call) => [call.function.name, call.function.arguments]);
