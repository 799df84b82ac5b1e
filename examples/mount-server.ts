// The OpenAI API under a prefix of a Fastify app that has routes of its own, called with the official client.
import { randomUUID } from 'node:crypto';
import { createRuntime } from '@tenon/core';
import { openaiApi } from '@tenon/server';
import { standard } from '@tenon/standard';
import { fastify } from 'fastify';
import OpenAI from 'openai';

const runtime = await createRuntime({ plugins: [standard()] });
const apiKey = randomUUID();

const app = fastify();
app.get('/', () => 'This route needs no key.');
app.register(openaiApi, { runtime, prefix: '/llm', modelNames: ['local'], apiKeys: [apiKey] });
app.addHook('onClose', () => runtime.dispose());

try {
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  console.log(await (await fetch(origin)).text());

  const client = new OpenAI({ baseURL: `${origin}/llm/v1`, apiKey });
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const { choices } = await client.chat.completions.create({
    model: 'local',
    messages: [{ role: 'user', content: 'Is it raining in Oslo?' }],
    tools: [{ type: 'function', function: { name: 'get_weather', parameters } }],
    tool_choice: 'required',
  });
  console.log(choices[0]?.message.tool_calls);
} finally {
  await app.close();
}
