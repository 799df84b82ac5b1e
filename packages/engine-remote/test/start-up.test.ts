import { MODEL_FILES } from '@tenon/core';
import { byteTokenizer } from '@tenon/testing';
import { describe, expect, test } from 'vitest';
import { remoteEngine } from '../src/index.ts';
import { DIRECT_SERVERS, serve, tokenizer } from './connect.ts';

const lists = (...data) => ({ '/v1/models': ({ answer }) => answer(200, { data }) });
const card = (id, more) => ({ id, max_model_len: 2048, ...more });

describe.each(DIRECT_SERVERS)('%s', (server) => {
  test('gives the context limit, and starts with no warning', async () => {
    const { connect, warnings } = await serve(server);
    expect((await connect()).engine.contextLength).toBe(server === 'sglang' ? 4096 - 64 : 4096);
    expect(warnings).toEqual([]);
  });

  test('is refused when its markers are other tokens', async () => {
    const other = byteTokenizer(['<|im_start|>', '<|im_end|>'], ['<think>', '</think>']);
    const { connect } = await serve(server, {}, { tokenizer: other });
    await expect(connect()).rejects.toThrow(/tokenizer .* token 258 is "<tool_call>" here.* Name the checkpoint/);
  });

  test('is refused when it ignores grammars', async () => {
    const { connect } = await serve(server, { probe: ({ play }) => play(', there was') });
    await expect(connect()).rejects.toMatchObject({
      code: 'invalid_config',
      message: expect.stringContaining('does not enforce grammars'),
      remedy: expect.stringMatching(/--reasoning-parser|current llama-server/),
    });
  });
});

describe("SGLang's router", () => {
  test('is known by itself, and said to take no logit bias', async () => {
    const { connect, warnings } = await serve('sglang-router');
    expect((await connect()).engine.unsupported).toContain('logitBias');
    expect(warnings).toMatchObject([{ code: 'tokenizer_unchecked' }]);
  });

  test('is unwell when it has no worker, though it answers /health', async () => {
    const { connect, handlers } = await serve('sglang-router');
    const { engine } = await connect();
    handlers['/readiness'] = ({ answer }) => answer(503, { status: 'not ready' });
    await expect(engine.checkHealth()).rejects.toMatchObject({ code: 'engine_unavailable' });
  });
});

test('vLLM with speculative decoding starts, and is said to take no logit bias', async () => {
  const { connect, handlers, warnings } = await serve('vllm');
  const { probe } = handlers;
  const refusal = { error: { message: 'logit_bias is not yet supported with speculative decoding.', code: 400 } };
  handlers.probe = (exchange) => (exchange.body.logit_bias ? exchange.answer(400, refusal) : probe(exchange));
  expect((await connect()).engine.unsupported).toEqual(['logitBias']);
  expect(warnings).toEqual([]);
});

test.each(['org/a b:Q4', 'alias'])("llama-server's router is asked for the context of the model %s", async (name) => {
  const { connect } = await serve('llama-server', {
    ...lists({ id: 'other' }, { id: 'org/a b:Q4', aliases: ['alias'], context_length: 131_072 }),
    '/props': ({ path, answer }) =>
      answer(200, { default_generation_settings: { n_ctx: path === '/props?model=org%2Fa%20b%3AQ4' ? 1024 : 0 } }),
  });
  expect((await connect({ servedModel: name })).engine.contextLength).toBe(1024);
});

test.each([
  ['sglang', '/server_info', true, 0],
  ['sglang', '/get_server_info', true, 0],
  ['sglang', '/server_info', false, 1],
  ['sglang-router', '/hidden', true, 1],
])('%s whose %s says deterministic is %s gives %i warnings for a seed', async (server, path, deterministic, count) => {
  const { connect } = await serve(server, {
    [path]: ({ answer }) => answer(200, { enable_deterministic_inference: deterministic }),
    reply: ({ play }) => play('Hi'),
  });
  const { reply } = await connect();
  const warning = { message: expect.stringContaining('--enable-deterministic-inference') };
  expect((await reply({ sampling: { seed: 0 } })).warnings).toMatchObject(Array(count).fill(warning));
  expect((await reply()).warnings).toEqual([]);
});

describe('the tokenizer', () => {
  test('is refused when ordinary tokens differ', async () => {
    const bytes = (id) => tokenizer.vocabulary.bytes(id + 1);
    const { connect } = await serve(
      'vllm',
      {},
      { tokenizer: { ...tokenizer, vocabulary: { ...tokenizer.vocabulary, bytes } } },
    );
    await expect(connect()).rejects.toThrow(/token 66 is "B" here, and the server has "C"/);
  });

  test('is refused when the server has fewer tokens', async () => {
    const { connect } = await serve('vllm', { '/detokenize': ({ answer }) => answer(400, 'Out of vocabulary.') });
    await expect(connect()).rejects.toThrow(/cannot decode the checkpoint's ids/);
  });

  test('gives a warning behind a router that cannot decode', async () => {
    const { connect, warnings } = await serve('vllm', { '/detokenize': undefined });
    await connect();
    expect(warnings).toMatchObject([{ code: 'tokenizer_unchecked' }]);
  });
});

describe('grammars', () => {
  test('that need a marker which the server can only spell out are refused, and others are not', async () => {
    const spelled = `Qz7 tenon${tokenizer.shield('<tool_call>')}</tool_call><tool_response>`;
    const { connect, warnings } = await serve('vllm', {
      probe: ({ play }) => play(spelled),
      reply: ({ play }) => play('</tool_call>'),
    });
    const { reply } = await connect();
    expect(warnings).toMatchObject([
      { code: 'markers_unenforceable', message: expect.stringContaining('match <tool_call>,') },
    ]);
    await expect(reply({ grammar: { type: 'marker', text: '<tool_call>' } })).rejects.toMatchObject({
      code: 'unenforceable',
    });
    expect((await reply({ grammar: { type: 'marker', text: '</tool_call>' } })).cause).toBe('stop');
  });

  test('that the server refuses stop start-up, with the remedy', async () => {
    const { connect } = await serve('sglang', { probe: ({ answer }) => answer(400, 'No grammar backend.') });
    await expect(connect()).rejects.toThrow(/No grammar backend.*--grammar-backend xgrammar/);
  });

  test('are neither probed nor offered without a compiler', async () => {
    const { connect } = await serve('vllm', { probe: undefined });
    expect((await connect({}, [])).engine.unsupported).toEqual(['grammar']);
  });
});

describe('the served model', () => {
  test.each([
    ["the checkpoint's id among several", [card('other'), card('scripted')], {}, 'scripted'],
    ['the one named', [card('scripted'), card('other')], { servedModel: 'other' }, 'other'],
    [
      "an adapter, with its parent's limit",
      [card('base'), { id: 'lora', parent: 'base' }],
      { servedModel: 'lora' },
      'lora',
    ],
  ])('is %s', async (_, cards, options, name) => {
    const { connect } = await serve('vllm', { ...lists(...cards), reply: ({ body, play }) => play(body.model) });
    const { engine, reply } = await connect(options);
    expect([(await reply()).text, engine.contextLength]).toEqual([name, 2048]);
  });

  test('must be named when several others are served', async () => {
    const { connect } = await serve('vllm', lists(card('a'), card('b')));
    await expect(connect()).rejects.toMatchObject({
      code: 'model_not_found',
      remedy: 'Set servedModel (--engine-model) to one of: "a", "b".',
    });
  });

  test('has a context limit that the option can lower but not raise', async () => {
    const { connect } = await serve('vllm');
    expect((await connect({ contextLength: 1000 })).engine.contextLength).toBe(1000);
    expect((await connect({ contextLength: 9000 })).engine.contextLength).toBe(4096);
  });

  test("has the checkpoint's limit, with a warning, where a router hides the server's", async () => {
    const { connect, warnings } = await serve('vllm', lists({ id: 'served' }));
    const files = { id: 'any', json: async () => ({ max_position_embeddings: 512 }) };
    const plugin = { name: 'files', contract: 1, setup: (host) => host.provide(MODEL_FILES, () => files) };
    expect((await connect({}, [plugin])).engine.contextLength).toBe(512);
    expect(warnings).toMatchObject([{ code: 'context_length_assumed' }]);
    await expect(connect()).rejects.toThrow(/Set contextLength/);
  });
});

describe('the options', () => {
  test.each(['/', '/v1', '/v1/'])('take a URL that ends in %s', async (ending) => {
    const { connect, url } = await serve('llama-server');
    expect((await connect({ url: url + ending })).engine.contextLength).toBe(4096);
  });

  test('keep a password in the URL out of errors', async () => {
    const { connect, url } = await serve('vllm', { '/v1/models': ({ response }) => response.destroy() });
    const error = await connect({ url: url.replace('//', '//me:hush@'), retries: 0 }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'engine_unavailable', message: expect.stringContaining(`vLLM at ${url} `) });
  });

  test.each([
    ['server', 'toString'],
    ['url', 'localhost:8000'],
    ['apiKey', 'two\nlines'],
    ['retries', -1],
    ['servedmodel', 'a'],
    ['stallTimeoutMs', 2 ** 31],
    ['contextLength', 0.5],
  ])('are refused at once for a bad %s', (param, value) => {
    const make = () => remoteEngine({ server: 'vllm', url: 'http://localhost:8000', [param]: value });
    expect(make).toThrow(expect.objectContaining({ code: 'invalid_config', param }));
  });
});
