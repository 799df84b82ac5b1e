import { engineReply } from '@tenon/testing';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { largestGap, logitsOf, someTokens } from '../../../support/logits.ts';
import { EmbeddedEngine } from '../src/embedded-engine.ts';
import { layoutOf } from '../src/state/layout.ts';
import { RecurrentState } from '../src/state/recurrent.ts';
import { tinyDecoder } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';
import { request, tokenizer } from './toy-model.ts';

const WIDTH = 160;

test.each(['qwen3 next', 'nemotron h with experts', 'lfm2'])(
  'in %s, sequences that share passes and take tokens back each get the logits that they would get alone',
  async (name) => {
    const decoder = await tinyDecoder(TINY_CONFIGS[name]);
    const layout = layoutOf(decoder.facts.states);
    const move = fc.record({
      sequence: fc.integer({ min: 1, max: 9 }),
      back: fc.nat(40),
      count: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.constantFrom(45, 330)),
      revocable: fc.constantFrom(0, 0, 1, 3, 16, 40),
      rows: fc.nat(2),
    });
    const pass = fc.uniqueArray(move, { selector: ({ sequence }) => sequence, minLength: 1, maxLength: 9 });
    const held = new Map();
    for (const [turn, moves] of fc.sample(pass, { seed: 1, numRuns: 8 }).entries()) {
      const entries = moves.map(({ sequence, back, count, revocable, rows }) => {
        const { tokens = [], earliest = 0 } = held.get(sequence) ?? {};
        const position = tokens.length > 300 ? 0 : Math.max(earliest, tokens.length - back);
        const fresh = someTokens(count, WIDTH, turn * 20 + sequence);
        held.set(sequence, {
          tokens: [...tokens.slice(0, position), ...fresh],
          earliest: Math.max(position && earliest, layout.earliest(position + count, revocable)),
        });
        return { sequence, position, tokens: fresh, rows: Math.min(rows, count), revocable };
      });
      const results = await decoder.pass(entries);
      for (const [index, { sequence, rows }] of entries.entries()) {
        expect(results[index]).toHaveLength(rows * WIDTH);
        if (rows === 0) continue;
        const alone = await logitsOf(decoder, held.get(sequence).tokens);
        expect(largestGap(results[index], alone.subarray(-rows * WIDTH))).toBeLessThan(1e-3);
      }
    }
    await decoder.close();
  },
);

test('a saved state keeps the tokens that wait, and one that cannot go back says so', async () => {
  const spec = {
    kind: 'recurrent',
    shapes: [
      [1, 2],
      [1, 1],
    ],
    width: 2,
  };
  const [state, restored] = [new RecurrentState(spec), new RecurrentState(spec)];
  state.advance(10, [Float32Array.of(1, 2), Float32Array.of(3)], Float32Array.of(4, 5, 6, 7, 8, 9));
  restored.restore(12, await state.save(12));
  expect([restored.tensor(0), restored.tensor(1), restored.waiting].map(({ data }) => [...data])).toEqual([
    [1, 2],
    [3],
    [4, 5, 6, 7],
  ]);
  expect(restored.fork(10).waitingCount).toBe(0);
  expect(() => restored.trim(9)).toThrow('cannot go on from 9');
  expect(() => restored.restore(12, new Uint8Array(16))).toThrow('wrong size');
});

describe('an engine on a hybrid', () => {
  async function start(drafts) {
    const decoder = await tinyDecoder({ ...TINY_CONFIGS['qwen3.5'], vocab_size: tokenizer.vocabulary.size });
    const entries = [];
    const pass = (some) => {
      entries.push(...some);
      return decoder.pass(some);
    };
    const open = async () => ({ ...decoder, ...layoutOf(decoder.facts.states), pass });
    const engine = await EmbeddedEngine.start({ open, tokenizer }, { drafts });
    onTestFinished(() => engine.close());
    entries.length = 0;
    return { entries, reply: (prompt, more) => engineReply(engine, request(prompt, { stopIds: [], ...more })) };
  }

  test('gives the same reply with drafts, some right and some taken back, as without', async () => {
    const sampling = { temperature: 0, seed: 1, logitBias: { 97: 20, 98: 20 } };
    const ask = ({ reply }) => reply('ab'.repeat(9) + 'aab'.repeat(9), { maxTokens: 120, sampling });
    const drafting = await start(true);
    expect((await ask(drafting)).ids).toEqual((await ask(await start(false))).ids);
    const kept = drafting.entries.slice(0, -1).flatMap(({ position, rows }, index) => {
      return rows > 1 ? [(drafting.entries[index + 1].position - position) / rows] : [];
    });
    expect(kept.some((share) => share < 1) && kept.some((share) => share === 1)).toBe(true);
  });

  test('reads only the new tokens of a second step, even if the template drops the end of the last prompt', async () => {
    const [{ reply }, cold] = [await start(true), await start(false)];
    const question = 'What is a tenon? '.repeat(5);
    await reply(`${question}<think>`);
    const next = `${question}A tongue. And a mortise?<think>`;
    const { usage, ids } = await reply(next);
    expect(usage.cachedTokens).toBe(question.length);
    expect(ids).toEqual((await cold.reply(next)).ids);
  });
});
