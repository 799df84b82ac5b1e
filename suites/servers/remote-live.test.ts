// The remote engine on a real server that runs Granite: the engine conformance checks, every family's grammar, and tool
// calls through the runtime and the command. It starts `llama-server`, and also tries its faults, unless `LIVE_ENGINE`
// and `LIVE_ENGINE_URL` give the kind and the address of a server of your own.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { createHost, createRuntime, ENGINE, type Runtime, TOKENIZER, type Tool } from '@tenon/core';
import { type RemoteEngineOptions, type RemoteServer, remoteEngine } from '@tenon/engine-remote';
import { DEFAULT_MODEL, standard } from '@tenon/standard';
import { ENGINE_CHECKS, engineReply } from '@tenon/testing';
import { afterAll, test } from 'vitest';
import { run } from '../../support/commands.ts';
import { outsideTool, ROOT } from '../../support/needs.ts';
import { familyGrammars } from '../../support/remote-grammars.ts';
import { Server } from '../../support/server.ts';

const KEY = 'suite-key';
const TENON = join(ROOT, 'packages/cli/src/main.ts');
const FROM_SOURCE = ['--conditions=tenon-source', '--import', 'tsx', TENON];

const { LIVE_ENGINE = 'llama-server', LIVE_ENGINE_URL: given } = process.env;
const llamaArgs = () => [
  '--model',
  outsideTool('granite.gguf'),
  '--api-key',
  KEY,
  '--ctx-size',
  '4096',
  '--parallel',
  '2',
];
const own = given ? undefined : await Server.start(outsideTool('llama/bin/llama-server'), llamaArgs());
const remote: RemoteEngineOptions = own
  ? { server: 'llama-server', url: own.url, apiKey: KEY }
  : { server: LIVE_ENGINE as RemoteServer, url: given ?? '' };
const flags = ['--engine', remote.server, '--engine-url', remote.url, ...(own ? ['--engine-api-key', KEY] : [])];

function open(options: Partial<RemoteEngineOptions> = {}, model = DEFAULT_MODEL): Promise<Runtime> {
  const defaults = { sampling: { temperature: 0 }, maxTokens: 80 };
  const plugins = [standard(model), remoteEngine({ ...remote, ...options })];
  return createRuntime({ plugins, defaults, onWarning: ({ message }) => console.log(`warn  ${message}`) });
}

const runtime = await open();
const host = createHost({ plugins: [standard(DEFAULT_MODEL), remoteEngine(remote)] });
const [engine, tokenizer] = await Promise.all([host.get(ENGINE), host.get(TOKENIZER)]);
const stopIds = tokenizer.encode('<|end_of_text|>');
for (const { name, run } of ENGINE_CHECKS) test(`the engine ${name}`, () => run({ engine, tokenizer, stopIds }));

// The server parses a grammar before the first token, and answers 400 if it cannot.
const promptIds = tokenizer.encode('Call get_time.\n');
for (const { name, grammar, allowed } of await familyGrammars()) {
  test(`the server takes the grammar of ${name}`, async () => {
    const { text } = await engineReply(engine, {
      promptIds,
      sampling: { temperature: 0 },
      maxTokens: 2,
      stopIds,
      grammar,
    });
    if (name.endsWith('required')) assert(text !== '', `Nothing was written, where ${allowed[0]} could be.`);
  });
}

const question = 'What is the temperature in Oslo?';
const messages = [{ role: 'user', content: question }] as const;
const thermometer = {
  name: 'get_temperature',
  description: 'Gives the temperature in a city, in degrees Celsius',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

test('a run calls a tool and answers from its result', async () => {
  const inputs: unknown[] = [];
  const tool: Tool = {
    ...thermometer,
    execute: async (input) => {
      inputs.push(input);
      return { content: '17' };
    },
  };
  const result = await runtime.run(question, { tools: [tool] }).result();
  assert.deepEqual(inputs, [{ city: 'Oslo' }]);
  assert.match(result.messages.at(-1)?.content ?? '', /17/);
});

test('a forced call keeps to a schema that the model would break', async () => {
  const parameters = { ...thermometer.parameters, properties: { city: { enum: ['Tromsø'] } } };
  const toolChoice = { name: thermometer.name };
  const { message } = await runtime.chat({ messages, tools: [{ ...thermometer, parameters }], toolChoice }).result();
  assert.deepEqual(
    message.toolCalls?.map((call) => JSON.parse(call.arguments)),
    [{ city: 'Tromsø' }],
  );
});

test('an answer keeps to its schema', async () => {
  const schema = {
    type: 'object',
    properties: { n: { type: 'integer', minimum: 700, maximum: 705 } },
    required: ['n'],
  };
  const { message } = await runtime.chat({ messages, answer: { type: 'json', schema } }).result();
  assert.match(JSON.stringify(JSON.parse(message.content)), /^\{"n":70[0-5]\}$/);
});

test("the server's 400 is passed on", async () => {
  const promptIds = Array<number>(engine.contextLength + 100).fill(100);
  await assert.rejects(engineReply(engine, { promptIds, sampling: {}, maxTokens: 1, stopIds }), {
    code: 'invalid_request',
  });
});

test('another tokenizer is caught at start-up', async () => {
  await assert.rejects(open({}, 'HuggingFaceTB/SmolLM2-135M-Instruct'), /Name the checkpoint that the server runs/);
});

test('tenon run answers', async () => {
  const args = ['run', ...flags, '--temperature', '0', '--max-tokens', '20', 'What is the capital of France?'];
  assert.match((await run(process.execPath, [...FROM_SOURCE, ...args])).stdout, /Paris/);
});

const relay = await Server.start(process.execPath, [...FROM_SOURCE, 'serve', ...flags]);
test('tenon serve gives a tool call', async () => {
  const tools = [{ type: 'function', function: thermometer }];
  const { calls } = await relay.complete({ messages, tools, temperature: 0, max_tokens: 80 });
  assert.deepEqual(
    calls.map((call) => [call.name, JSON.parse(call.arguments)]),
    [[thermometer.name, { city: 'Oslo' }]],
  );
});

if (own) {
  test("the context limit is one slot's", () => assert.equal(engine.contextLength, 2048));

  test('a wrong key is named as the cause', async () => {
    await assert.rejects(open({ apiKey: 'wrong' }), { code: 'invalid_config', message: /401/ });
  });

  test('a server that stops in mid-reply gives an error, and fails /health', async () => {
    const [word = 0] = tokenizer.encode(' cat');
    const request = { promptIds, sampling: { logitBias: { [word]: 100 } }, maxTokens: 2000, stopIds };
    let stopped: Promise<void> | undefined;
    const read = async () => {
      for await (const { type } of engine.generate(request, new AbortController().signal)) {
        if (type === 'chunk') stopped ??= own.stop();
      }
    };
    await assert.rejects(read, { code: /^engine_(failed|unavailable)$/ });
    assert(stopped, 'The reply failed before its first token.');
    await stopped;
    assert.equal((await fetch(`${relay.url}/health`)).status, 503);
  });
}

afterAll(() => Promise.all([runtime.dispose(), relay.stop(), own?.stop()]));
