import { setImmediate as turn } from 'node:timers/promises';
import { engineReply } from '@tenon/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EmbeddedEngine } from '../src/embedded-engine.ts';
import { checkEngineOptions } from '../src/options.ts';
import { babbler, reciter, request, ToyForward, tokenizer, toyEngine } from './toy-model.ts';

/** What the model says with no cache, batch or draft. */
function alone(prompt, count) {
  const tokens = tokenizer.encode(prompt);
  for (let made = 0; made < count; made++) {
    const logits = babbler(tokens);
    tokens.push(logits.indexOf(Math.max(...logits)));
  }
  return tokens.slice(-count);
}

async function until(condition) {
  while (!condition()) await turn();
}

describe('batching', () => {
  test('running requests share passes', async () => {
    const { reply, forward } = await toyEngine({ drafts: false });
    await Promise.all(['a', 'b', 'c', 'd'].map((prompt) => reply(prompt)));
    expect(forward.passes.length).toBeLessThanOrEqual(21);
  });

  test('a reply gets a token from every pass that reads a long prompt, in small chunks', async () => {
    const { reply, forward } = await toyEngine({ drafts: false });
    await Promise.all([reply('a', { maxTokens: 60 }), reply('x'.repeat(2000), { maxTokens: 1 })]);
    const reading = forward.passes.filter((pass) => pass.some((entry) => entry.rows === 0));
    expect(reading.every((pass) => pass.some((entry) => entry.rows === 1))).toBe(true);
    expect(Math.max(...reading.flat().map((entry) => entry.tokens.length))).toBeLessThanOrEqual(80);
  });

  test('a short prompt overtakes a long one', async () => {
    const { reply } = await toyEngine();
    const first = await Promise.race([reply('x'.repeat(3000), { maxTokens: 1 }), reply('short', { maxTokens: 1 })]);
    expect(first.usage.promptTokens).toBe(5);
  });

  test('requests beyond maxSequences wait, and those beyond maxWaiting are refused', async () => {
    const { engine, reply } = await toyEngine({ maxSequences: 1, maxWaiting: 2 });
    const taken = ['a', 'b', 'c'].map((prompt) => reply(prompt));
    await expect(reply('d')).rejects.toMatchObject({ code: 'busy' });
    expect(engine.load()).toEqual({ running: 1, waiting: 2 });
    await Promise.all(taken);
    expect((await reply('d')).cause).toBe('length');
  });
});

describe('the prefix cache', () => {
  test('serves several conversations that take turns', async () => {
    const { reply } = await toyEngine();
    const histories = ['1', '2', '3'].map((name) => tokenizer.encode(`${'s'.repeat(50)}${name.repeat(50)}`));
    for (let round = 0; round < 3; round++) {
      for (const history of histories) {
        const { ids, usage } = await reply('', { promptIds: [...history] });
        if (round > 0) expect(usage.cachedTokens).toBeGreaterThanOrEqual(history.length - 3);
        history.push(...ids, 0x0a, 0x0a);
      }
    }
  });

  test('keeps one sequence for a conversation, however many turns it has', async () => {
    const { reply, forward } = await toyEngine();
    for (let turns = 1; turns <= 5; turns++) await reply('turn '.repeat(turns * 10));
    expect(forward.sequences.size).toBe(1);
  });

  test('computes a prefix once for requests that arrive together', async () => {
    const { reply, forward } = await toyEngine({ drafts: false });
    const replies = await Promise.all([...'1234'].map((name) => reply('s'.repeat(900) + name, { maxTokens: 1 })));
    expect(replies.map(({ usage }) => usage.cachedTokens)).toEqual([0, 900, 900, 900]);
    expect(forward.tokensRun).toBe(904);
  });

  test('keeps the latest eight conversations by default, even when they are large', async () => {
    const forward = new ToyForward(babbler);
    forward.cacheBytes = (length) => (length > 0 ? 50 * 2 ** 20 : 0);
    const engine = await EmbeddedEngine.start({ open: async () => forward, tokenizer });
    const cached = async (name) =>
      (await engineReply(engine, request(name.repeat(9), { maxTokens: 1 }))).usage.cachedTokens;
    const counts = [];
    for (const name of '123456789' + '23456789' + '1') counts.push(await cached(name));
    expect(counts.slice(9)).toEqual([...Array(8).fill(8), 0]);
  });

  test('drops what was used least recently', async () => {
    const { reply } = await toyEngine({ kvCacheBytes: 256 });
    const cached = async (name) => (await reply(name.repeat(100), { maxTokens: 1 })).usage.cachedTokens;
    const counts = [];
    for (const name of '121312') counts.push(await cached(name));
    expect(counts).toEqual([0, 0, 99, 0, 99, 0]);
  });

  test('gives a repeated request the passes that it had the first time, less the prompt', async () => {
    const { reply, forward } = await toyEngine();
    const shapes = async () => {
      await reply('the cat abcd the cat ab', { maxTokens: 60 });
      const entries = forward.passes.splice(0).flat();
      return entries.filter((entry) => entry.rows > 0).map(({ position, tokens }) => [position, tokens]);
    };
    expect(await shapes()).toEqual(await shapes());
  });
});

describe.each([
  ['a window', 5],
  ['recurrent state', 0],
])('with %s, which cannot go back far', (_, reach) => {
  test('drafts are no longer than can be taken back', async () => {
    const { reply, forward } = await toyEngine({ reach, model: reciter('abcd '.repeat(20)) });
    expect((await reply('abcd abcd abcd >', { maxTokens: 90 })).text).toBe('abcd '.repeat(20));
    expect(Math.max(...forward.passes.flat().map(({ rows }) => rows - 1))).toBe(reach);
  });

  test('a turn that rewrites the last reply goes on from the end of the last prompt', async () => {
    const { reply, forward } = await toyEngine({ reach });
    for (let turns = 1; turns <= 4; turns++) {
      const prompt = 'turn?'.repeat(turns * 10);
      const { usage, ids } = await reply(prompt, { maxTokens: 30, sharedPrefix: 20 });
      expect(usage.cachedTokens).toBe(Math.max(0, (turns - 1) * 50 - 1));
      expect(ids).toEqual(alone(prompt, 30));
    }
    expect([forward.sequences.size, forward.snapshots.size]).toEqual([1, 2]);
  });

  test('other conversations go on from the end of the instructions', async () => {
    const { reply } = await toyEngine({ reach });
    const ask = (name) => reply('s'.repeat(600) + name.repeat(40), { sharedPrefix: 600 });
    const replies = [...(await Promise.all([ask('1'), ask('2')])), await ask('3')];
    expect(replies.map(({ usage }) => usage.cachedTokens)).toEqual([0, 600, 600]);
  });
});

describe('the KV budget', () => {
  test('bounds the context', async () => {
    const { engine, reply } = await toyEngine({ kvCacheBytes: 100 });
    expect(engine.contextLength).toBe(96);
    expect((await reply('a', { maxTokens: 95 })).cause).toBe('length');
    await expect(reply('a', { maxTokens: 96 })).rejects.toMatchObject({ code: 'context_overflow' });
  });

  test('lets requests that each need all of it finish, by preempting the younger', async () => {
    const { reply, forward } = await toyEngine({ kvCacheBytes: 128 });
    const replies = await Promise.all([...'abc'].map((prompt) => reply(prompt, { maxTokens: 127 })));
    expect(replies.map(({ ids }) => ids)).toEqual([...'abc'].map((prompt) => alone(prompt, 127)));
    expect(forward.passes.some((pass) => pass.length > 1)).toBe(true);
    expect(forward.peakBytes).toBeLessThanOrEqual(128);
  });

  test('holds, and each reply is what it would be alone, under any mix of arrivals and cancellations', async () => {
    const job = fc.record({
      parts: fc.array(fc.constantFrom('s'.repeat(40), 'the cat ', 'abcd', 'b'), { minLength: 1, maxLength: 4 }),
      maxTokens: fc.integer({ min: 1, max: 90 }),
      arrives: fc.nat(40),
      leaves: fc.option(fc.nat(20), { freq: 2 }),
    });
    const options = fc.record({
      kvCacheBytes: fc.integer({ min: 256, max: 700 }),
      maxSequences: fc.integer({ min: 1, max: 6 }),
      reach: fc.constantFrom(Infinity, 0, 5),
    });
    const turns = async (count) => {
      for (let passed = 0; passed < count; passed++) await turn();
    };
    const property = fc.asyncProperty(fc.array(job, { maxLength: 10 }), options, async (jobs, settings) => {
      const { engine, reply, forward } = await toyEngine(settings);
      const run = async ({ parts, maxTokens, arrives, leaves }) => {
        await turns(arrives);
        const controller = new AbortController();
        if (leaves !== null) void turns(leaves).then(() => controller.abort('left'));
        const result = await reply(parts.join(''), { maxTokens, sharedPrefix: 40 }, controller.signal).catch(
          (error) => error,
        );
        if (result !== 'left') expect(result.ids).toEqual(alone(parts.join(''), maxTokens));
      };
      await Promise.all(jobs.map(run));
      expect(forward.peakBytes).toBeLessThanOrEqual(settings.kvCacheBytes);
      expect(engine.load()).toEqual({ running: 0, waiting: 0 });
    });
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });
});

describe('ending early', () => {
  test('no pass starts after an abort, and the part of the prompt that was read stays cached', async () => {
    const { reply, forward } = await toyEngine();
    const controller = new AbortController();
    const aborted = reply('x'.repeat(2000), {}, controller.signal);
    await until(() => forward.passes.length === 2);
    controller.abort(new Error('Enough.'));
    await expect(aborted).rejects.toThrow('Enough.');
    await turn();
    await turn();
    expect(forward.passes).toHaveLength(2);
    expect((await reply('x'.repeat(2000))).usage.cachedTokens).toBe(512);
  });

  test('a dead worker fails the running requests, and a new one serves those that waited', async () => {
    const { reply, forward, forwards } = await toyEngine({ maxSequences: 1 });
    const [running, waiting] = [reply('a'), reply('b')];
    forward.dead = true;
    await expect(running).rejects.toMatchObject({ code: 'engine_failed' });
    expect((await waiting).ids).toEqual(alone('b', 20));
    expect(forwards.map(({ closed }) => closed)).toEqual([true, false]);
  });

  test('the engine is unhealthy for as long as no new worker starts', async () => {
    const first = new ToyForward(babbler);
    let open = async () => first;
    const engine = await EmbeddedEngine.start({ open: () => open(), tokenizer });
    first.dead = true;
    open = () => Promise.reject(new Error('The weights are gone.'));
    await expect(engineReply(engine, request('a'))).rejects.toMatchObject({ code: 'engine_failed' });
    await expect(engineReply(engine, request('a'))).rejects.toThrow('The weights are gone.');
    await expect(engine.checkHealth()).rejects.toMatchObject({ code: 'engine_unavailable' });
    open = async () => new ToyForward(babbler);
    await engine.checkHealth();
    expect((await engineReply(engine, request('a'))).ids).toEqual(alone('a', 20));
  });

  test('closing fails running, waiting and later requests', async () => {
    const { engine, reply, forwards } = await toyEngine({ maxSequences: 1 });
    const codeOf = (prompt) => reply(prompt).catch((error) => error.code);
    const early = [codeOf('a'), codeOf('b')];
    await engine.close();
    expect(await Promise.all([...early, codeOf('c')])).toEqual(['disposed', 'disposed', 'disposed']);
    expect(forwards.map(({ closed }) => closed)).toEqual([true]);
  });
});

describe('what is refused', () => {
  test.each([[[]], [[-1]], [[1.5]], [[99_999]]])('the prompt %j', async (promptIds) => {
    const { reply } = await toyEngine();
    await expect(reply('', { promptIds })).rejects.toMatchObject({ code: 'invalid_request' });
  });

  test.each([
    { threads: 0 },
    { maxSequences: 1.5 },
    { maxWaiting: -1 },
    { kvCacheBytes: Number.NaN },
    { weights: 'int3' },
    { device: 'cuda' },
  ])('the option %j', (options) => expect(() => checkEngineOptions(options)).toThrow(Object.keys(options)[0]));

  test.each([{ contextLength: 4097 }, { contextLength: 100, kvCacheBytes: 100 }, { kvCacheBytes: 15 }])(
    'options that the model cannot meet: %j',
    (options) => expect(toyEngine(options)).rejects.toMatchObject({ code: 'invalid_config' }),
  );
});
