import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { keylessRisks, onceEach } from '../src/serve/listen.ts';
import { adaptVllmFlags } from '../src/serve/vllm-flags.ts';
import { startTenon, tenon } from './tenon.ts';

const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}.ts`, import.meta.url));
const SCRIPTED = ['--plugin', fixture('serve-model')];
const parameters = { type: 'object', properties: { timezone: { type: 'string' } } };
const tools = [{ type: 'function', function: { name: 'get_time', parameters } }];
const strictTools = [{ type: 'function', function: { name: 'get_time', parameters, strict: true } }];
const words = (line) => line.trim().split(/\s+/);

/** Starts `tenon serve` on a scripted model, and resolves once it listens. */
async function startServer(args, env = {}, model = SCRIPTED) {
  const child = startTenon(['serve', ...args, '--port', '0', ...model], { env });
  const exited = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const [url] = /http:\S+(?=\/v1$)/.exec(line) ?? expect.fail(stderr);
  const get = (path, headers = {}) => fetch(url + path, { headers });
  const chat = (fields, headers = {}) =>
    fetch(`${url}/v1/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ messages: [{ role: 'user', content: 'Hello' }], ...fields }),
    });
  const asked = async (...args) => JSON.parse((await (await chat(...args)).json()).choices[0].message.content);
  return { child, exited, line, get, chat, asked, stderr: () => stderr };
}

test('a pasted vLLM command line starts, warns of what has no effect, and obeys the rest', async () => {
  const { line, get, chat, asked, stderr } = await startServer(
    words(`
      org/model --tensor-parallel-size 4 --gpu_memory_utilization=0.9 --dtype bfloat16 --enforce-eager -pp 2
      --trust-remote-code --max-model-len 32k --max-num-seqs 8 --served-model-name main alias --api-key one two
      --enable-auto-tool-choice --tool_call_parser hermes --reasoning-parser qwen3 --tool-strict-level parameter
      --structured-outputs-config.backend xgrammar --structured-outputs-config.enable_in_reasoning=True
      --no-exclude-tools-when-tool-choice-none --allowed-origins ["https://app.example"] --max-body-bytes 1k
    `),
    { VLLM_API_KEY: 'overridden' },
  );
  expect(line).toMatch(/^Serving main at http:\/\/127\.0\.0\.1:\d+\/v1$/);
  const key = { authorization: 'Bearer two' };
  const models = await get('/v1/models', { ...key, origin: 'https://app.example' });
  expect(models.headers.get('access-control-allow-origin')).toBe('https://app.example');
  expect((await models.json()).data.map(({ id }) => id)).toEqual(['main', 'alias']);
  expect((await get('/v1/models', { authorization: 'Bearer overridden' })).status).toBe(401);
  expect(await asked({ tools }, key)).toMatchObject({ pinned: true, mayThink: false });
  expect(await asked({ tools, tool_choice: 'none' }, key)).toMatchObject({ listsTools: true });
  expect((await chat({ padding: ' '.repeat(1000) }, key)).status).toBe(413);
  const warned = [...stderr().matchAll(/^warning: (\S+)/gm)].map(([, subject]) => subject);
  expect(warned).toEqual(
    words('--tensor-parallel-size --gpu-memory-utilization --dtype --enforce-eager -pp --trust-remote-code "backend"'),
  );
});

test("vLLM's environment variables set the key and lift the constraint under auto", async () => {
  const env = { VLLM_API_KEY: 'secret', VLLM_ENFORCE_STRICT_TOOL_CALLING: 'false' };
  const { get, asked } = await startServer([], env);
  const key = { authorization: 'Bearer secret' };
  expect((await get('/metrics')).status).toBe(401);
  expect(await asked({ tools: strictTools }, key)).toMatchObject({ constrained: false });
  expect(await asked({ tools, tool_choice: 'required' }, key)).toMatchObject({ pinned: true });
  expect(await asked({ tools, tool_choice: 'none' }, key)).toMatchObject({ listsTools: false });
});

test('--no-enable-auto-tool-choice refuses auto, and SIGTERM lets an open stream finish', async () => {
  const { child, exited, get, chat } = await startServer(['--no-enable-auto-tool-choice']);
  expect((await (await chat({ tools })).json()).error).toMatchObject({ code: 400, param: 'tool_choice' });
  const stream = await chat({ messages: [{ role: 'user', content: 'Wait' }], stream: true });
  child.kill('SIGTERM');
  await expect.poll(async () => (await get('/health')).status).toBe(503);
  child.stdin.write('\n');
  expect(await stream.text()).toMatch(/"finish_reason":"stop".*\[DONE\]\n\n$/s);
  expect(await exited).toEqual([0, null]);
});

test("--chat-template replaces the checkpoint's, and a request's variables lie over the default ones", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'tenon-serve-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const template = join(folder, 'mine.jinja');
  await writeFile(join(folder, 'config.json'), '{}');
  await writeFile(join(folder, 'chat_template.jinja'), 'Theirs: {{ messages[-1].content }}');
  await writeFile(template, '\ufeff{{ tone }}, {{ length }}: {{ messages[-1].content }}\r\n');
  const { chat } = await startServer(
    [folder, '--chat-template', template, '--default-chat-template-kwargs', '{"tone": "dry", "length": "short"}'],
    {},
    ['--plugin', fixture('echo-engine')],
  );
  const promptFor = async (fields) => (await (await chat(fields)).json()).choices[0].message.content;
  expect(await promptFor({})).toBe('dry, short: Hello');
  expect(await promptFor({ chat_template_kwargs: { tone: 'warm' } })).toBe('warm, short: Hello');
});

test('parsers from --tool-parser-plugin and --reasoning-parser-plugin read the reply', async () => {
  const acme = fileURLToPath(new URL('../../../examples/parser-package/src/index.ts', import.meta.url));
  const { chat } = await startServer([
    ...['--tool-parser-plugin', acme, '--tool-call-parser', 'acme'],
    ...['--reasoning-parser-plugin', fixture('musing-parser'), '--reasoning-parser', 'musing'],
  ]);
  const content = 'Say: <<muse>>Hm.<<done>><<call get_time {"timezone": "UTC"} end>>';
  const { choices } = await (await chat({ tools, messages: [{ role: 'user', content }] })).json();
  expect(choices[0].message).toMatchObject({
    reasoning: 'Hm.',
    tool_calls: [{ function: { name: 'get_time', arguments: '{"timezone": "UTC"}' } }],
  });
});

test('a port that is taken is named, with the remedy', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { code, stderr } = await tenon(['serve', '--port', `${other.address().port}`, ...SCRIPTED]);
  expect(stderr).toMatch(/^error: Cannot listen on 127\.0\.0\.1, port \d+: .*Choose another --host or --port/);
  expect(code).toBe(1);
});

test.each([
  ['--tool-call-parser hermez', /parser named "hermez".*hermes/],
  ['--api-kye secret', /unknown option '--api-kye'/],
  ['--api-key secret org/model', /Name the model before them/],
])('%s is refused at start-up', async (line, message) => {
  const { code, stderr } = await tenon(['serve', ...words(line), ...SCRIPTED]);
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
});

test.each([
  [['127.0.0.1', '127.8.0.1', '::1', '::ffff:127.0.0.1'], ['https://app.example'], []],
  [['0.0.0.0'], [], ['Anyone who can reach 0.0.0.0']],
  [['::1', '::'], [], ['Anyone who can reach ::']],
  [['127.0.0.1'], ['*'], ['Any web page']],
])('a server with no key on %j, open to the origins %j, warns of %j', (addresses, origins, users) => {
  const risks = keylessRisks(
    addresses.map((address) => ({ address })),
    origins,
  );
  expect(risks.map((risk) => risk.split(' can use')[0])).toEqual(users);
});

test("a request's warning is shown once, whatever its figures, and a flood is cut short", () => {
  const shown = [];
  const warn = onceEach(({ message }) => shown.push(message));
  for (const message of ['10 left', 'Ignored', '25 left', 'Ignored']) warn({ code: 'a', message });
  expect(shown).toEqual(['10 left', 'Ignored']);
  for (let length = 1; length < 200; length++) warn({ code: 'a', message: 'x'.repeat(length) });
  expect(shown).toHaveLength(100);
});

describe("vLLM's flags", () => {
  const adapt = (line) => adaptVllmFlags(words(line), (flag) => ['--port', '--kwargs'].includes(flag));

  test.each([
    '--enforce-eager',
    '--no-enable-prefix-caching',
    '--kv-cache-dtype fp8',
    '--kv-cache-dtype=fp8',
    '-tp 2',
    '-O3',
    '--data-parallel-hybrid-lb',
    '--trust-request-mm-kwargs',
    '--disable-access-log-for-endpoints /health',
    '--device-memory-utilization 0.9',
    '--seed -1',
    '--speculative-config {"method":"ngram"}',
    '--speculative-config.method mtp',
    '--limit-mm-per-prompt.image 0',
    '--cudagraph-capture-sizes 1 2 4',
  ])('%s takes its own words and no others', (line) => {
    expect(adapt(`${line} org/model --port 1`)).toEqual({
      args: ['org/model', '--port', '1'],
      ignored: [/^[\w-]+/.exec(line)[0]],
    });
  });

  test('a dotted flag becomes JSON', () => {
    expect(adapt('--kwargs.a.b False --kwargs.c=text').args).toEqual([
      '--kwargs={"a":{"b":false}}',
      '--kwargs={"c":"text"}',
    ]);
  });

  test.each(['--ssl-keyfile k', '--middleware m', '--config c.yaml', '--lora-modules a=b'])(
    '%s is refused, since the server would not be the one asked for',
    (line) => expect(() => adapt(line)).toThrow(`${words(line)[0]} is not supported`),
  );
});
