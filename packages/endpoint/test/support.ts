import { createRuntime } from '@tenon/core';
import { chatEndpoint } from '@tenon/endpoint';
import { standardParsers } from '@tenon/standard';
import { onTestFinished } from 'vitest';
import { fakeEndpoint } from '../../../support/fake-endpoint.ts';

export const messages = [{ role: 'user', content: 'Hello.' }];
export const parameters = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
export const tools = [{ name: 'note', parameters }];
export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
export const callsOf = ({ message }) => (message.toolCalls ?? []).map((call) => `${call.name} ${call.arguments}`);

/** A runtime on a fake endpoint. `ask` gives one whole reply. */
export async function open(script, { pages = undefined, endpoint = {}, ...options } = {}) {
  const fake = await fakeEndpoint(script, pages);
  const plugins = [chatEndpoint({ url: fake.url, ...endpoint }), standardParsers()];
  const runtime = await createRuntime({ plugins, ...options });
  onTestFinished(() => runtime.dispose());
  return { ...fake, runtime, ask: (more = {}) => runtime.chat({ messages, ...more }).result() };
}
