import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gbnfOf } from '../../../support/replay-server.ts';
import { StopStrings } from '../src/stop-strings.ts';
import { connected, END, requestOf, SERVERS, tokenizer } from './connect.ts';

const says = (text) => (exchange) => exchange.play(text);
const literal = (text) => ({ type: 'literal', text });
const signal = new AbortController().signal;

describe.each(SERVERS)('%s', (server) => {
  test('gives the text with markers spelled out, the stop token and the usage', async () => {
    const text = 'a<|im_start|>é<tool_call>🦔';
    const { reply } = await connected(server, says(text));
    const usage = { promptTokens: 3, cachedTokens: 1, completionTokens: tokenizer.encode(text).length + 1 };
    expect(await reply()).toMatchObject({ text, cause: 'stop', stoppedBy: END, usage });
  });

  test("hides the server's own end token even when the request does not list it", async () => {
    const { reply } = await connected(server, says('ab'));
    expect(await reply({ stopIds: [] })).toMatchObject({ text: 'ab', ids: [97, 98], stoppedBy: END });
  });

  test('says length at the limit, and gives back what only began a stop string', async () => {
    const { reply } = await connected(server, says('ab<|im_start|>cd'));
    const cut = { text: 'ab<|im_start|>', cause: 'length', usage: { completionTokens: 3 } };
    expect(await reply({ maxTokens: 3, stop: ['|>c'] })).toMatchObject(cut);
  });

  test.each([
    ['stop token', { stopIds: [99] }, { text: 'ab', stoppedBy: 99, usage: { completionTokens: 3 } }],
    ['stop string', { stop: ['bc'] }, { text: 'a', stoppedBy: 'bc', usage: { completionTokens: 3 } }],
  ])('hangs up at a %s that the server runs past', async (_, request, expected) => {
    let closed;
    const { reply } = await connected(server, ({ eventsOf, send, response }) => {
      closed = once(response, 'close');
      eventsOf('abcdefgh').slice(0, 6).forEach(send);
    });
    expect(await reply(request)).toMatchObject({ cause: 'stop', ...expected });
    await closed;
  });

  test('sends every sampling setting, so that no default of the server applies', async () => {
    const { reply, exchanges } = await connected(server, says(''));
    await reply();
    const neutral = { temperature: 1, top_p: 1, min_p: 0, presence_penalty: 0, frequency_penalty: 0 };
    const shared = { ...neutral, top_k: -1, repetition_penalty: 1, stop_token_ids: [END] };
    const prompt = [1, 2, 3];
    const expected = {
      'llama-server': { prompt, ...neutral, n_predict: 100, top_k: 0, repeat_penalty: 1, mirostat: 0, seed: -1 },
      'sglang-router': { input_ids: prompt, sampling_params: { ...shared, max_new_tokens: 100 } },
    }[server] ?? { prompt, ...shared, max_tokens: 100 };
    expect(exchanges[0].body).toMatchObject({ model: 'served', ...expected });
  });

  test('sends the grammar, and fails a reply that breaks it', async () => {
    const { reply, exchanges } = await connected(server, says('yes'));
    expect((await reply({ grammar: literal('yes') })).text).toBe('yes');
    expect(gbnfOf(exchanges[0].body)).toMatch(/^root ::= /m);
    await expect(reply({ grammar: literal('no') })).rejects.toMatchObject({ code: 'engine_failed' });
  });

  test('does not hold a reply that was cut off to the whole grammar', async () => {
    const { reply } = await connected(server, says('yes'));
    expect((await reply({ grammar: literal('yes'), maxTokens: 2 })).text).toBe('ye');
    expect((await reply({ grammar: literal('yes'), stop: ['s'] })).text).toBe('ye');
  });

  test('keeps one connection for replies that the server ends', async () => {
    const sockets = new Set();
    const { reply } = await connected(server, ({ response, play }) => {
      sockets.add(response.socket);
      play('ab');
    });
    for (let count = 0; count < 3; count++) await reply();
    expect(sockets.size).toBe(1);
  });
});

test('a keyword that GBNF cannot express gives a warning, or a refusal where a guarantee was asked for', async () => {
  const { engine, reply } = await connected('vllm', says('[1,1]'));
  const grammar = { type: 'value', schema: { type: 'array', items: { type: 'integer' }, uniqueItems: true } };
  const events = [];
  for await (const event of engine.generate(requestOf({ grammar: { ...grammar, lenient: true } }), signal))
    events.push(event);
  expect(events[0].warnings[0].message).toContain('uniqueItems');
  expect(events.at(-1).type).toBe('finish');
  await expect(reply({ grammar })).rejects.toMatchObject({ code: 'unenforceable' });
});

test('the text is read where a router leaves the ids out', async () => {
  const { reply } = await connected('sglang', ({ send, response }) => {
    send({ choices: [{ text: 'two words' }] });
    send({ choices: [{ text: '', finish_reason: 'stop', matched_stop: END }], usage: { completion_tokens: 3 } });
    response.end();
  });
  expect(await reply()).toMatchObject({ text: 'two words', ids: [], stoppedBy: END, usage: { completionTokens: 3 } });
});

test("SGLang's events may hold only the new ids, but must hold those", async () => {
  const { reply } = await connected('sglang-router', ({ send, response }, count) => {
    send({ output_ids: [97, 98], meta_info: { completion_tokens: 2 } });
    const meta_info = { completion_tokens: 4, finish_reason: { type: 'stop', matched: END } };
    send({ output_ids: count === 1 ? [99, END] : [END], meta_info });
    response.end();
  });
  expect(await reply()).toMatchObject({ text: 'abc', stoppedBy: END, usage: { completionTokens: 4 } });
  await expect(reply()).rejects.toThrow(/token ids are missing/);
});

test("vLLM's logprobs are given by id, likeliest first, and not for the stop token", async () => {
  const { reply } = await connected('vllm', ({ send, response }) => {
    const top = { 'token_id:97': -3, 'token_id:98': -0.5, 'token_id:99': -1 };
    const logprobs = { token_logprobs: [-3, -1], top_logprobs: [top, top] };
    send({ choices: [{ text: 'a', token_ids: [97, END], logprobs, finish_reason: 'stop' }] });
    response.end();
  });
  const top = [
    { id: 98, logprob: -0.5 },
    { id: 99, logprob: -1 },
  ];
  expect((await reply({ logprobs: 2 })).logprobs).toEqual([{ id: 97, logprob: -3, top }]);
});

test('llama-server is said to apply a presence penalty only roughly', async () => {
  const { engine } = await connected('llama-server', says('a'));
  const events = engine.generate(requestOf({ sampling: { presencePenalty: 1 } }), signal);
  expect((await events.next()).value.warnings).toMatchObject([{ code: 'approximate_setting' }]);
  await events.return();
});

test('text is cut at a stop string, or kept whole, however it is split', () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', '🦔'), minLength, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(word(0)), word(1), (pieces, stop) => {
      const stops = new StopStrings([stop]);
      const sure = pieces.map((piece) => (stops.found ? '' : stops.push(piece)));
      expect(sure.join('') + stops.end()).toBe(pieces.join('').split(stop)[0]);
      expect(sure.every((text) => text.isWellFormed())).toBe(true);
    }),
    { seed: 1 },
  );
});
