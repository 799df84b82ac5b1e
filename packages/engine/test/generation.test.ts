import { constraints } from '@tenon/constraints';
import { CONSTRAINT_COMPILER, createHost } from '@tenon/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { StopStrings } from '../src/scheduling/stop-strings.ts';
import { logitsOf, reciter, STOP, toyEngine } from './toy-model.ts';

const compiler = await createHost({ plugins: [constraints()] }).get(CONSTRAINT_COMPILER);
const literal = (text) => ({ type: 'literal', text });

describe('a reply ends', () => {
  test('at a stop token, which is counted but not shown', async () => {
    const { reply } = await toyEngine({ model: reciter('the cat') });
    expect(await reply('>')).toMatchObject({
      text: 'the cat',
      cause: 'stop',
      stoppedBy: STOP,
      usage: { promptTokens: 1, cachedTokens: 0, completionTokens: 4 },
    });
  });

  test('at maxTokens, even in the middle of a right draft', async () => {
    const { reply } = await toyEngine({ model: reciter('one, two, six') });
    const cut = await reply('>', { maxTokens: 6, hints: ['one, two, six'] });
    expect(cut).toMatchObject({ text: 'one, t', cause: 'length', usage: { completionTokens: 6 } });
  });

  test('at a stop string inside a token', async () => {
    const { reply } = await toyEngine({ model: reciter('a cat sat') });
    expect(await reply('>', { stop: [' ca'] })).toMatchObject({ text: 'a', cause: 'stop', stoppedBy: ' ca' });
  });

  test('with the text that was held back for a stop string', async () => {
    const { reply } = await toyEngine({ model: reciter('a cat') });
    expect((await reply('>', { stop: ['cats'] })).text).toBe('a cat');
  });

  test('with an error when the logits are not numbers', async () => {
    const { reply } = await toyEngine({ model: () => logitsOf({}).fill(Number.NaN) });
    await expect(reply('>', { sampling: {} })).rejects.toMatchObject({ code: 'engine_failed' });
  });
});

test('stop strings are found the same however the text is split', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', '🦔'), maxLength });
  const read = (stops, pieces) => {
    const finder = new StopStrings(stops);
    let shown = '';
    for (const piece of pieces) {
      const { text, stoppedBy } = finder.push(piece);
      expect(text.isWellFormed()).toBe(true);
      shown += text;
      if (stoppedBy) return { shown, stoppedBy };
    }
    return { shown: shown + finder.held };
  };
  const property = fc.property(fc.array(text(4), { maxLength: 3 }), fc.array(text(3)), (stops, pieces) => {
    expect(read(stops, pieces)).toEqual(read(stops, [pieces.join('')]));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an id beyond the vocabulary is never chosen', async () => {
  const { reply } = await toyEngine({ model: () => logitsOf({ a: 0 }).fill(9, -3) });
  expect((await reply('>', { maxTokens: 2 })).text).toBe('aa');
});

test('log probabilities are those of the model, before bias and temperature', async () => {
  const { reply } = await toyEngine({ model: () => logitsOf({ a: Math.log(0.75), b: Math.log(0.25) }) });
  const sampling = { temperature: 0.1, logitBias: { 98: 50 } };
  const { logprobs } = await reply('>', { sampling, logprobs: 1, maxTokens: 1 });
  const near = (chance) => expect.closeTo(Math.log(chance), 5);
  expect(logprobs).toEqual([{ id: 98, logprob: near(0.25), top: [{ id: 97, logprob: near(0.75) }] }]);
});

describe('under a grammar', () => {
  test('the model cannot stop early, and the reply ends with the grammar', async () => {
    const { reply } = await toyEngine({ model: reciter(''), compiler });
    const result = await reply('>', { grammar: literal('the cat') });
    expect(result).toMatchObject({ text: 'the cat', cause: 'stop', stoppedBy: undefined });
  });

  test('the model may stop where the grammar may', async () => {
    const { reply } = await toyEngine({ model: reciter('xxx'), compiler });
    expect(await reply('>', { grammar: { type: 'regex', pattern: 'x+' } })).toMatchObject({
      text: 'xxx',
      stoppedBy: STOP,
    });
  });

  test('a grammar that ends on the last token allowed is not cut off', async () => {
    const { reply } = await toyEngine({ model: reciter('xy'), compiler });
    expect((await reply('>', { grammar: literal('xy'), maxTokens: 2 })).cause).toBe('stop');
  });

  test('no logits are computed for a token that is the only one allowed', async () => {
    const { reply, forward } = await toyEngine({ model: reciter('xyz2!'), compiler, drafts: false });
    expect((await reply('>', { grammar: { type: 'regex', pattern: 'xyz[12]!' } })).text).toBe('xyz2!');
    expect(forward.passes.flat().reduce((rows, entry) => rows + entry.rows, 0)).toBe(1);
  });

  test('forced text is still spelled in the tokens that the model prefers', async () => {
    const { reply } = await toyEngine({ model: () => logitsOf({ c: 2, a: 2, t: 2, cat: 1 }), compiler });
    expect((await reply('>', { grammar: literal('cat') })).chunks).toEqual(['c', 'a', 't']);
  });

  test('a forced token has a log probability too', async () => {
    const { reply } = await toyEngine({ model: reciter('xy'), compiler });
    expect((await reply('>', { grammar: literal('xy'), logprobs: 0 })).logprobs).toHaveLength(2);
  });

  test('a dead end is an error for that reply alone', async () => {
    const { reply } = await toyEngine({ model: reciter('xy'), compiler });
    const stuck = reply('>', { grammar: literal('xy'), stopIds: [0x79] });
    const other = reply('>');
    await expect(stuck).rejects.toMatchObject({ code: 'grammar_dead_end' });
    expect((await other).text).toBe('xy');
  });

  test('an engine with no compiler says so, and refuses', async () => {
    const { engine, reply } = await toyEngine();
    expect(engine.unsupported).toEqual(['grammar']);
    await expect(reply('>', { grammar: literal('x') })).rejects.toMatchObject({ code: 'unsupported' });
  });
});
