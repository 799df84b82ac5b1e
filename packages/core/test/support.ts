import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime, tool } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { scriptedModel } from '@tenon/testing';
import { onTestFinished } from 'vitest';

export const plugin = (name, setup) => ({ name, contract: 1, setup });
export const providing = (service, value, name = service.name) =>
  plugin(name, (host) => host.provide(service, () => value));

/** A runtime on a scripted model, which is disposed after the test. */
export async function scripted(script, { plugins = [], engine = {}, ...options } = {}) {
  const model = scriptedModel(script, engine);
  const runtime = await createRuntime({ plugins: [model, hermes(), ...plugins], ...options });
  onTestFinished(() => runtime.dispose());
  return { runtime, requests: model.requests };
}

export const callText = (name, args = {}) =>
  `<tool_call>\n{"name": "${name}", "arguments": ${typeof args === 'string' ? args : JSON.stringify(args)}}\n</tool_call>`;

export const user = (content) => [{ role: 'user', content }];

export const NOTE_SCHEMA = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

/** A tool that keeps the arguments of every call that ran. */
export function spyTool(name, more = {}) {
  const ran = [];
  const execute = (args) => `${name} ran ${ran.push(args)}`;
  return Object.assign(tool({ name, parameters: NOTE_SCHEMA, execute, ...more }), { ran });
}

export const toolMessages = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => content);

export async function collect(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}

export const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

/** A store as a user would write one, whose `start` takes no record. */
export function memoryStore() {
  const records = new Map();
  return {
    read: async (runId, key) => records.get(runId + key),
    start: async (runId, key) => !records.has(runId + key) && Boolean(records.set(runId + key, { status: 'started' })),
    finish: async (runId, key, record) => void records.set(runId + key, record),
  };
}

/** A tool of a server, under the label that the MCP bridge would give it. */
export const serverTool = (server, name, more = {}) =>
  Object.assign(spyTool(`${server}__${name}`.replace(/[^\w-]/g, '_'), { needsApproval: true, ...more }), {
    origin: { server, name },
  });

export const toolCall = (name, args = { text: 'a' }, id = name) => ({
  id,
  name,
  arguments: typeof args === 'string' ? args : JSON.stringify(args),
});

/** A folder that is removed after the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
