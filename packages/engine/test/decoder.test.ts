import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { largestGap, logitsOf, meanDivergence, someTokens } from '../../../support/logits.ts';
import { piecesOf } from '../src/decoders/runs.ts';
import { capacityFor } from '../src/state/capacity.ts';
import { layoutOf } from '../src/state/layout.ts';
import { tinyDecoder } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const WIDTH = 160;
const tokens = someTokens(150, WIDTH);
const rowsOf = (logits, from, to) => logits.subarray(from * WIDTH, to * WIDTH);

describe.each(['granite 4', 'qwen2 with windows', 'exaone 4', 'gemma 4 with layer embeddings and shared keys'])(
  '%s',
  (name) => {
    test('gives the same logits however the tokens are cut into passes, and nearly the same in int8', async () => {
      const exact = await tinyDecoder(TINY_CONFIGS[name]);
      const whole = await logitsOf(exact, tokens);
      expect(largestGap(await logitsOf(exact, tokens, [5, 1, 1, 57, 1, 70, 1]), whole)).toBeLessThan(1e-3);
      const rough = await tinyDecoder(TINY_CONFIGS[name], 'int8');
      expect(meanDivergence(whole, await logitsOf(rough, tokens, [100, 7]), WIDTH)).toBeLessThan(0.05);
      await Promise.all([exact.close(), rough.close()]);
    });
  },
);

test.each(['qwen2 with windows', 'gemma 4 with layer embeddings and shared keys'])(
  'in %s, sequences that share passes, roll back and fork each get the logits that they would get alone',
  async (name) => {
    const decoder = await tinyDecoder(TINY_CONFIGS[name]);
    const layout = layoutOf(decoder.facts.states);
    const move = fc.record({
      sequence: fc.integer({ min: 1, max: 11 }),
      back: fc.nat(48),
      count: fc.integer({ min: 1, max: 70 }),
      rows: fc.nat(3),
      fork: fc.option(fc.integer({ min: 1, max: 11 })),
    });
    const pass = fc.uniqueArray(move, {
      selector: ({ sequence }) => sequence,
      minLength: 1,
      maxLength: 11,
      size: 'max',
    });
    const held = new Map();
    const earliest = new Map();
    for (const [turn, moves] of fc.sample(pass, { seed: 1, numRuns: 12 }).entries()) {
      for (const { sequence, fork } of moves) {
        if (!held.has(fork) || fork === sequence) continue;
        held.set(sequence, held.get(fork).slice(0, -1));
        earliest.set(sequence, earliest.get(fork));
        decoder.fork(fork, sequence, held.get(sequence).length);
      }
      const entries = moves.map(({ sequence, back, count, rows }) => {
        const before = held.get(sequence) ?? [];
        const kept = before.slice(0, Math.max(earliest.get(sequence) ?? 0, before.length - (back % 2) * back));
        earliest.set(sequence, Math.max(earliest.get(sequence) ?? 0, layout.earliest(kept.length + count)));
        const fresh = someTokens(count, WIDTH, turn * 20 + sequence);
        held.set(sequence, [...kept, ...fresh]);
        return { sequence, position: kept.length, tokens: fresh, rows: Math.min(rows, count) };
      });
      const results = await decoder.pass(entries);
      for (const [index, { sequence, rows }] of entries.entries()) {
        expect(results[index]).toHaveLength(rows * WIDTH);
        if (rows === 0) continue;
        const alone = await logitsOf(decoder, held.get(sequence));
        expect(largestGap(results[index], rowsOf(alone, -rows, Infinity))).toBeLessThan(1e-3);
      }
    }
    await decoder.close();
  },
);

test('a window keeps only its last tokens, and goes back further only from a snapshot', async () => {
  const decoder = await tinyDecoder(TINY_CONFIGS['gemma 3']);
  const long = someTokens(600, WIDTH);
  const whole = await logitsOf(decoder, long);
  const read = async (sequence, position, end) =>
    (await decoder.pass([{ sequence, position, tokens: long.slice(position, end), rows: 1 }]))[0];
  await read(1, 0, 200);
  decoder.snapshot(1, 9);
  await read(1, 200, 600);
  expect(() => decoder.fork(1, 2, 190)).toThrow('cannot go on from 190');
  for (const to of [2, 1]) {
    decoder.fork(1, to, 190, 9);
    expect(largestGap(await read(to, 190, 195), rowsOf(whole, 194, 195))).toBeLessThan(1e-3);
  }
  const { snapshotBytes } = layoutOf(decoder.facts.states);
  expect(snapshotBytes(2048)).toBe(snapshotBytes(200));
  await decoder.close();
});

test("in int8, a sequence's logits do not depend on its neighbours in the pass", async () => {
  const decoder = await tinyDecoder(TINY_CONFIGS.llama, 'int8');
  const own = { sequence: 1, position: 0, tokens: tokens.slice(0, 9), rows: 2 };
  const beside = (seed) => decoder.pass([{ ...own, sequence: 2, tokens: someTokens(9, WIDTH, seed) }, own]);
  expect((await beside(2))[1]).toEqual((await beside(3))[1]);
  await decoder.close();
});

test('a long prompt runs in pieces whose scores stay bounded, and its wanted rows may span them', async () => {
  for (const { position, tokens } of piecesOf(
    { sequence: 0, position: 0, tokens: Array(8000).fill(0), rows: 0 },
    2 ** 21,
  )) {
    expect(tokens.length * (position + tokens.length)).toBeLessThanOrEqual(2 ** 21);
  }
  const decoder = await tinyDecoder(TINY_CONFIGS.llama);
  const long = someTokens(1300, WIDTH);
  const [last] = await decoder.pass([{ sequence: 1, position: 0, tokens: long, rows: 700 }]);
  expect(largestGap(last, rowsOf(await logitsOf(decoder, long, [100]), 600, 1300))).toBeLessThan(1e-3);
  await decoder.close();
});

test('a cache always has room for its tokens, and wastes little', () => {
  fc.assert(
    fc.property(fc.nat(1_000_000), (length) => {
      expect(capacityFor(length)).toBeGreaterThanOrEqual(length);
      expect(capacityFor(length)).toBeLessThanOrEqual(length + Math.max(64, length / 16));
    }),
    { seed: 1 },
  );
});
