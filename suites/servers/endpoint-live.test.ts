// A live `llama-server` as a chat endpoint: the conformance checks, directly and through the AI SDK, and the commands.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { aiSdkModel } from '@tenon/ai-sdk';
import { createRuntime } from '@tenon/core';
import { chatEndpoint } from '@tenon/endpoint';
import { CHAT_MODEL_CHECKS } from '@tenon/testing';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { programEnv } from '../../support/commands.ts';
import { builtTenon, outsideTool, ROOT } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { Server } from '../../support/server.ts';

const KEY = 'suite-key';
const TASK = 'Read note.txt, then write a one-line reminder about it to reminder.txt.';
const FROM_SOURCE = ['--conditions=tenon-source', '--import', 'tsx', join(ROOT, 'packages/cli/src/main.ts')];

const main = builtTenon();
const startLlama = (...args: string[]) =>
  Server.start(outsideTool('llama/bin/llama-server'), [
    '--model',
    outsideTool('granite.gguf'),
    '--ctx-size',
    '4096',
    '--parallel',
    '2',
    ...args,
  ]);
const llama = await startLlama('--api-key', KEY);
afterAll(() => llama.stop());
const url = `${llama.url}/v1`;

const provider = createOpenAICompatible({
  name: 'llama',
  baseURL: url,
  apiKey: KEY,
  includeUsage: true,
  supportsStructuredOutputs: true,
});
describe.each([
  ['the endpoint', chatEndpoint({ url, apiKey: KEY }), /./],
  ['the AI SDK model', aiSdkModel(provider('granite'), { contextLength: 2048 }), /calls a tool|past call|overflow/],
])('%s', async (_, plugin, wanted) => {
  const runtime = await createRuntime({ plugins: [plugin] });
  afterAll(() => runtime.dispose());
  const checks = CHAT_MODEL_CHECKS.filter(({ name }) => wanted.test(name));
  test.each(checks)('$name', async ({ run }) => expect(await run(runtime.model)).toBe('passed'));
});

test("the README's task runs through a pause, a denial and a resume, with no checkpoint", () => {
  const [cwd, folder, hub] = [
    scratchFolder('endpoint'),
    scratchFolder('endpoint-files'),
    scratchFolder('endpoint-hub'),
  ];
  const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
  const files = { command: process.execPath, args: [server, folder], include: ['read_text_file', 'write_file'] };
  writeFileSync(join(cwd, 'mcp.json'), JSON.stringify({ mcpServers: { files } }));
  writeFileSync(join(folder, 'note.txt'), 'The team meeting has moved to Thursday at 10:00.');
  const reminder = join(folder, 'reminder.txt');
  const read = (file: string) => readFileSync(join(cwd, file), 'utf8');

  /** Runs the command with the call store of this name. */
  function tenon(store: string, ...args: string[]) {
    const offline = { HF_HOME: hub, HF_HUB_CACHE: undefined, HF_HUB_OFFLINE: '1' };
    const env = { ...programEnv(), ...offline, TENON_ENGINE_API_KEY: KEY, XDG_STATE_HOME: join(cwd, store) };
    const engine = ['--engine', 'openai', '--engine-url', url, '--trace', 'trace.jsonl', '--log-level', 'trace'];
    const flags = [...engine, '--mcp-config', 'mcp.json', '--allow', 'read_text_file', '--max-steps', '3'];
    return spawnSync(process.execPath, [main, ...args, ...flags], { cwd, env, encoding: 'utf8', timeout: 300_000 });
  }

  const paused = tenon('denied', 'run', '--pause-to', 'run.json', TASK);
  expect(paused.stderr).toMatch(/read_text_file.*allowed by a rule.*Paused.*files__write_file/s);
  expect(paused.status).toBe(3);
  const [{ call, shown }] = JSON.parse(read('run.json')).pending;

  const denied = tenon('denied', 'resume', 'run.json', '--deny', call.id, '--reason', 'Not today.');
  expect(denied.stderr).toContain('The call was denied and did not run. Not today.');
  expect(existsSync(reminder)).toBe(false);

  const approved = tenon('approved', 'resume', 'run.json', '--approve', 'all');
  expect([approved.status, readFileSync(reminder, 'utf8')]).toEqual([0, shown.content]);
  expect(shown.content).toContain('Thursday');
  expect([paused.stderr, approved.stderr, read('run.json'), read('trace.jsonl')].join()).not.toContain(KEY);
  expect(readdirSync(hub)).toEqual([]);
});

test('tenon serve mends a server that returns calls as text', async () => {
  const broken = await startLlama('--skip-chat-parsing');
  onTestFinished(() => broken.stop());
  const flags = ['--engine', 'openai', '--engine-url', broken.url, '--tool-call-parser', 'hermes'];
  const mended = await Server.start(process.execPath, [...FROM_SOURCE, 'serve', ...flags]);
  onTestFinished(() => mended.stop());
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const request = {
    messages: [{ role: 'user', content: 'What is the weather in Oslo?' }],
    tools: [{ type: 'function', function: { name: 'get_weather', description: 'Gives the weather.', parameters } }],
    temperature: 0,
    max_tokens: 60,
  };
  expect(await broken.complete(request)).toMatchObject({ calls: [], text: expect.stringContaining('get_weather') });
  const { calls, text } = await mended.complete(request);
  expect([text, calls.map((call) => [call.name, JSON.parse(call.arguments)])]).toEqual([
    '',
    [['get_weather', { city: 'Oslo' }]],
  ]);
});
