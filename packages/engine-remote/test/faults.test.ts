import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { TenonError } from '@tenon/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_ANSWER_LENGTH } from '../src/connection.ts';
import { connected, requestOf, SERVERS } from './connect.ts';

const signal = new AbortController().signal;
/** How each of the servers says it, in one event. */
const GIVEN_UP = {
  choices: [{ finish_reason: 'abort' }],
  meta_info: { finish_reason: { type: 'abort' } },
  ...{ stop: true, stop_type: 'none' },
};
const twoTokens = ({ eventsOf, send }) => eventsOf('abcdef').slice(0, 2).forEach(send);

describe('a refusal', () => {
  test.each([
    [400, { error: { message: 'Bad field.', code: 400 } }, 'invalid_request'],
    [400, { object: 'error', message: 'Bad field.', code: 400 }, 'invalid_request'],
    [429, { error: 'Bad field.' }, 'busy'],
    [401, 'Bad field.', 'invalid_config'],
  ])('with status %i is thrown before accepted, and not tried again', async (status, body, code) => {
    const { engine, exchanges } = await connected('vllm', ({ answer }) => answer(status, body));
    const first = engine.generate(requestOf(), signal).next();
    await expect(first).rejects.toMatchObject({ code, message: expect.stringContaining('Bad field.') });
    expect(exchanges).toHaveLength(1);
    expect(engine.load()).toEqual({ running: 0, waiting: 0 });
  });

  test('in the first event of a stream is thrown before accepted too', async () => {
    const { engine } = await connected('vllm', ({ send }) => send({ error: { message: 'No grammar.', code: 400 } }));
    await expect(engine.generate(requestOf(), signal).next()).rejects.toMatchObject({ code: 'invalid_request' });
  });
});

describe.each(SERVERS)('%s', (server) => {
  test('is asked again after failures before the first token, and accepted once', async () => {
    const { reply, exchanges } = await connected(server, ({ answer, response, eventsOf, send, play }, count) => {
      if (count === 1) return answer(503, { error: { message: 'Loading model' } });
      if (count === 3) return play('done');
      if (server === 'llama-server') send(eventsOf('')[0]);
      response.write(':\n\n', () => response.destroy());
    });
    expect((await reply()).text).toBe('done');
    expect(exchanges).toHaveLength(3);
  });

  test.each([
    ['is cut', ({ response }) => response.write(':\n\n', () => response.destroy())],
    ['ends early', ({ response }) => response.end('data: [DONE]\n\n')],
    ['reports an error', ({ send }) => send({ error: { message: 'Out of memory.', code: 500 } })],
    ['is given up', ({ send }) => send(GIVEN_UP)],
    ['turns into something else', ({ send }) => send('<html>')],
  ])('fails, with no second try, when a stream %s', async (_, fault) => {
    const { reply, exchanges } = await connected(server, (exchange) => {
      twoTokens(exchange);
      fault(exchange);
    });
    await expect(reply()).rejects.toMatchObject({ code: expect.stringMatching(/^engine_(failed|unavailable)$/) });
    expect(exchanges).toHaveLength(1);
  });

  test('gives a reply or a TenonError for any events', async () => {
    const keys = [
      'choices',
      'token_ids',
      'text',
      'finish_reason',
      'usage',
      'logprobs',
      'token_logprobs',
      'top_logprobs',
    ];
    keys.push(
      'tokens',
      'content',
      'stop',
      'stop_type',
      'tokens_predicted',
      'completion_probabilities',
      'error',
      'id',
      'toString',
    );
    keys.push('meta_info', 'output_ids', 'completion_tokens', 'type', 'matched');
    const { event } = fc.letrec((tie) => ({
      event: fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 6 }),
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, true, -1, 1, 97, 1e9, 0.5, '', 'stop', 'length', 'eos'),
        tie('event'),
        fc.array(tie('value'), { maxLength: 2 }),
      ),
    }));
    let events = [];
    const play = ({ send, response }) => {
      for (const sent of events) send(sent);
      response.end();
    };
    const { reply } = await connected(server, play, { retries: 0 });
    for (events of fc.sample(fc.array(event, { maxLength: 4 }), { seed: 1, numRuns: 100 })) {
      const outcome = await reply().catch((error) => error);
      expect(typeof outcome.text === 'string' || TenonError.isInstance(outcome), inspect(outcome)).toBe(true);
    }
  });
});

test('a kept socket that the server has closed costs no retry, and is not taken for ill health', async () => {
  const closesIfReused = (handler) => (exchange) => {
    const { socket } = exchange.response;
    if (socket.used) return socket.destroy();
    socket.used = true;
    handler(exchange);
  };
  const { engine, reply, handlers } = await connected(
    'llama-server',
    closesIfReused(({ play }) => play('a')),
    { retries: 0 },
  );
  handlers['/health'] = closesIfReused(handlers['/health']);
  expect([(await reply()).text, (await reply()).text]).toEqual(['a', 'a']);
  await engine.checkHealth();
});

test('the last failure is thrown when the retries are spent', async () => {
  const { reply, exchanges } = await connected('vllm', ({ answer }) => answer(502, 'No worker.'), { retries: 1 });
  await expect(reply()).rejects.toMatchObject({ code: 'engine_unavailable' });
  expect(exchanges).toHaveLength(2);
});

test('a message is taken up to the limit of size, and refused past it', async () => {
  const answer = ({ response, play }, count) => {
    response.write(`data: {"padding":"${'x'.repeat(MAX_ANSWER_LENGTH + (count === 1 ? -100 : 100))}`);
    if (count > 1) return;
    response.write('"}\n\n');
    play('a');
  };
  const { reply } = await connected('vllm', answer);
  expect((await reply()).text).toBe('a');
  await expect(reply()).rejects.toThrow(/characters in one message/);
});

describe('a stall', () => {
  test.each([
    ['before the headers', () => {}],
    ['after a token', twoTokens],
    [
      'filled with pings',
      ({ response }) => {
        const pings = setInterval(() => response.write(':\n\n'), 20);
        response.on('close', () => clearInterval(pings));
      },
    ],
  ])('%s is an error', async (_, handler) => {
    const { reply, exchanges } = await connected('vllm', handler, { stallTimeoutMs: 500 });
    await expect(reply()).rejects.toThrow(/sent nothing for 500 ms/);
    expect(exchanges).toHaveLength(1);
  });

  test('is not what a slow reader causes', async () => {
    const { engine } = await connected('vllm', ({ play }) => play('ab'), { stallTimeoutMs: 500 });
    const types = [];
    for await (const { type } of engine.generate(requestOf(), signal)) if (types.push(type) === 2) await sleep(600);
    expect(types.at(-1)).toBe('finish');
  });
});

describe('cancelling', () => {
  test.each([
    ['while the request waits', () => {}, { running: 0, waiting: 1 }],
    ['while it runs', twoTokens, { running: 1, waiting: 0 }],
  ])("%s throws the signal's reason and hangs up", async (_, handler, load) => {
    const { engine, reply, exchanges } = await connected('vllm', handler);
    const controller = new AbortController();
    const outcome = reply({}, controller.signal).catch((error) => error);
    await expect.poll(() => [exchanges.length, engine.load()]).toEqual([1, load]);
    const closed = once(exchanges[0].response, 'close');
    controller.abort('enough');
    expect(await outcome).toBe('enough');
    await closed;
    expect(engine.load()).toEqual({ running: 0, waiting: 0 });
  });

  test('during a back-off sends no further request', async () => {
    const { reply, exchanges, logs } = await connected('vllm', ({ answer }) => answer(503, ''), { retries: 100 });
    const controller = new AbortController();
    const outcome = reply({}, controller.signal).catch((error) => error);
    await expect.poll(() => logs.join(), { interval: 1 }).toContain('delayMs');
    controller.abort('enough');
    expect(await outcome).toBe('enough');
    expect(exchanges.length).toBeLessThan(3);
  });

  test('by disposing ends the replies under way', async () => {
    const { host, engine, reply } = await connected('vllm', twoTokens);
    const outcome = reply().catch((error) => error);
    await expect.poll(() => engine.load().running).toBe(1);
    await host.dispose();
    expect(await outcome).toBe(host.signal.reason);
  });
});

test('health fails while the server is unwell or down, and recovers', async () => {
  const { engine, handlers, close } = await connected('vllm', () => {});
  const healthy = handlers['/health'];
  handlers['/health'] = ({ answer }) => answer(500, 'Engine dead.');
  await expect(engine.checkHealth()).rejects.toMatchObject({ code: 'engine_unavailable' });
  handlers['/health'] = healthy;
  await engine.checkHealth();
  await close();
  await expect(engine.checkHealth()).rejects.toMatchObject({ code: 'engine_unavailable' });
});

test('the API key is sent, and is in no error or log even if the server repeats it', async () => {
  const echo = ({ answer, headers }) => answer(503, { error: `Unknown: ${headers.authorization}` });
  const { reply, exchanges, logs } = await connected('vllm', echo, { apiKey: 'sk-hush\n', retries: 1 });
  const error = await reply().catch((thrown) => thrown);
  expect(exchanges[0].headers.authorization).toBe('Bearer sk-hush');
  expect(logs.join()).toContain('Unknown: Bearer');
  expect(inspect([error, logs], { depth: null })).not.toContain('hush');
});
