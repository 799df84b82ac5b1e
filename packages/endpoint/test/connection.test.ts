import { inspect } from 'node:util';
import { chatEndpoint } from '@tenon/endpoint';
import { expect, onTestFinished, test, vi } from 'vitest';
import { callPiece, delta, finish, refusal, says } from '../../../support/fake-endpoint.ts';
import { codesOf, messages, open, tools } from './support.ts';

const listing = (...data) => ({ '/v1/models': { data } });
const KEY = 'sk-of-this-endpoint';

test.each([undefined, KEY])('with the key %s, nothing from OPENAI_* variables is sent', async (apiKey) => {
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'private');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Gateway-Key: private');
  onTestFinished(() => vi.unstubAllEnvs());
  const { ask, headers } = await open([says('Hi')], { endpoint: { apiKey } });
  await ask();
  expect(headers.map(({ authorization }) => authorization)).toEqual(Array(2).fill(apiKey && `Bearer ${KEY}`));
  expect(JSON.stringify(headers)).not.toContain('private');
});

test('a key that the endpoint echoes is in no error', async () => {
  const { ask } = await open([refusal(401, `Wrong key ${KEY}`)], { endpoint: { apiKey: KEY } });
  const error = await ask().catch((error) => error);
  expect([error.code, error.message]).toEqual(['invalid_config', expect.stringContaining('401: Wrong key [key].')]);
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain(KEY);
});

test.each([
  [{ url: 'localhost:8080' }, /not an http/],
  [{}, /not an http/],
  [{ url: 'http://me:secret@localhost' }, /^(?!.*secret).*password/],
  [{ url: 'http://localhost', apiKey: 'a\nb' }, /no HTTP header/],
  [{ url: 'http://localhost', apikey: 'a' }, /Did you mean "apiKey"/],
  [{ url: 'http://localhost', retries: -1 }, /retries is -1/],
])('%j is refused', (options, message) => expect(() => chatEndpoint(options)).toThrow(message));

test.each([
  [{ max_model_len: 7 }, 7],
  [{ meta: { n_ctx: 7, n_ctx_train: 99 } }, 7],
  [{ context_length: 7 }, 7],
  [{ max_model_len: null }, undefined],
])('the only model is taken, with the context of %j', async (fields, contextLength) => {
  const { runtime } = await open([], { pages: listing({ id: 'one', ...fields }) });
  expect(runtime.model).toMatchObject({ id: 'one', contextLength });
});

test('of several models one must be named, and a named one needs no list', async () => {
  await expect(open([], { pages: listing({ id: 'a' }, { id: 'b' }) })).rejects.toThrow(
    /2 models: a, b.*--engine-model/,
  );
  const { runtime } = await open([], { pages: {}, endpoint: { model: 'c', contextLength: 99 } });
  expect(runtime.model).toMatchObject({ id: 'c', contextLength: 99 });
});

test.each([
  [Math.fround(0.8), 0],
  [0.6, undefined],
])("llama-server's own temperature of %d is replaced by %s", async (temperature, sent) => {
  const props = { default_generation_settings: { n_ctx: 64, params: { temperature } } };
  const pages = { ...listing({ id: 'a', owned_by: 'llamacpp' }), '/props': props };
  const { ask, bodies, runtime } = await open([says('Hi')], { pages });
  await ask();
  expect([bodies[0].temperature, runtime.model.contextLength]).toEqual([sent, 64]);
});

test.for([
  refusal(400, 'request (90 tokens) exceeds the available context size (64 tokens), try increasing it'),
  { status: 400, body: { object: 'error', message: "This model's maximum context length is 64 tokens." } },
  refusal(400, "The input (90 tokens) is longer than the model's context length (64 tokens)."),
  refusal(400, 'prompt is too long: 90 tokens > 64 maximum'),
  [{ error: { code: 'context_length_exceeded', message: 'No room.' } }],
])('%j is an overflow', async (answer) => {
  const { ask, bodies } = await open(() => answer);
  await expect(ask()).rejects.toMatchObject({ code: 'context_overflow' });
  expect(bodies).toHaveLength(1);
});

test('a limit that does not fit the context is lowered', async () => {
  const { ask } = await open((body) => (body.max_tokens ? refusal(400, 'maximum context length is 64') : says('Hi')));
  expect(codesOf(await ask({ maxTokens: 64_000 }))).toEqual(['max_tokens_lowered']);
});

test('a failure before any output is tried again', async () => {
  const { ask } = await open([
    refusal(503, 'Loading.'),
    [delta({ role: 'assistant', content: '' }), 'break'],
    says('Hi'),
  ]);
  expect((await ask()).message.content).toBe('Hi');
});

test.each([
  ['a cut connection', [delta({ content: 'Half' }), 'break']],
  ['a stream with no finish', [callPiece(0, 'note', '{}')]],
  ['an error in the stream', [delta({ content: 'Half' }), { error: { message: 'Out of memory.' } }]],
  ['a chunk of another shape', [delta({ content: 'Half' }), delta({ content: 7 }), ...finish()]],
])('%s after some output fails, and is not repeated', async (_, answer) => {
  const { ask, bodies } = await open(() => answer);
  await expect(ask({ tools })).rejects.toMatchObject({ code: 'engine_failed' });
  expect(bodies).toHaveLength(1);
});

test.each([
  [refusal(400, 'No.'), 'invalid_request', 1],
  [refusal(429, 'Later.'), 'busy', 2],
  [{ ...refusal(429, 'Tomorrow.'), headers: { 'retry-after': '86400' } }, 'busy', 1],
])('%j gives %s after %d tries', async (answer, code, tries) => {
  const { ask, bodies } = await open(() => answer, { endpoint: { retries: 1 } });
  await expect(ask()).rejects.toMatchObject({ code });
  expect(bodies).toHaveLength(tries);
});

test('cancelling, and disposing, close the connection', async () => {
  const { runtime, closed } = await open(() => [delta({ content: 'Half' }), 'hang']);
  for await (const { type } of runtime.chat({ messages })) if (type === 'text') break;
  await closed[0];
  const reading = runtime.chat({ messages }).forEach(({ type }) => {
    if (type === 'text') runtime.dispose();
  });
  await expect(reading).rejects.toMatchObject({ code: 'disposed' });
  await closed[1];
});

test('an endpoint that stalls is given up', async () => {
  const { ask } = await open(() => ['hang'], { endpoint: { stallTimeoutMs: 2000 } });
  await expect(ask()).rejects.toThrow(/sent nothing for 2 s/);
});

test('an endpoint that has gone fails the health check and the reply', async () => {
  const { ask, stop, runtime } = await open([], { endpoint: { retries: 0 } });
  stop();
  await expect(runtime.model.checkHealth()).rejects.toMatchObject({ code: 'engine_unavailable' });
  await expect(ask()).rejects.toThrow(/cannot be reached/);
});
