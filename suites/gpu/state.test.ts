import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { layoutOf } from '../../packages/engine/src/state/layout.ts';
import { tinyDecoder } from '../../packages/engine/test/tiny-checkpoint.ts';
import { TINY_CONFIGS } from '../../packages/engine/test/tiny-configs.ts';
import { largestGap, logitsOf, someTokens } from '../../support/logits.ts';
import { useGpu } from '../../support/needs.ts';

useGpu();
const WIDTH = 160;

async function onBoth(name) {
  const both = [
    await tinyDecoder(TINY_CONFIGS[name]),
    await tinyDecoder(TINY_CONFIGS[name], 'float32', { device: 'gpu' }),
  ];
  onTestFinished(() => Promise.all(both.map((decoder) => decoder.close())));
  return both;
}

test.each(['qwen2 with windows', 'qwen3 next'])('in %s, batches, rollbacks and forks match the CPU', async (name) => {
  const both = await onBoth(name);
  const layout = layoutOf(both[0].facts.states);
  const sequence = fc.integer({ min: 1, max: 4 });
  const move = fc.record({
    sequence,
    back: fc.nat(8),
    count: fc.constantFrom(1, 2, 9, 70),
    revocable: fc.constantFrom(0, 1, 8),
    rows: fc.nat(2),
    fork: fc.option(sequence, { freq: 2 }),
  });
  const pass = fc.uniqueArray(move, { selector: ({ sequence }) => sequence, minLength: 1, maxLength: 4 });
  const held = new Map();
  let compared = 0;
  for (const [turn, moves] of fc.sample(pass, { seed: 1, numRuns: 20 }).entries()) {
    for (const { sequence, fork } of moves.filter(({ sequence, fork }) => held.has(fork) && fork !== sequence)) {
      held.set(sequence, held.get(fork));
      for (const decoder of both) decoder.fork(fork, sequence, held.get(fork).length);
    }
    const entries = moves.map(({ sequence, back, count, revocable, rows }) => {
      const { length = 0, earliest = 0 } = held.get(sequence) ?? {};
      const position = Math.max(earliest, length - back);
      const end = position + count;
      held.set(sequence, { length: end, earliest: Math.max(earliest, layout.earliest(end, revocable)) });
      return { sequence, position, tokens: someTokens(count, WIDTH, turn), rows: Math.min(rows, count), revocable };
    });
    const [exact, tried] = [await both[0].pass(entries), await both[1].pass(entries)];
    expect(tried.map(({ length }) => length)).toEqual(exact.map(({ length }) => length));
    for (const [index, rows] of exact.entries()) {
      if (rows.length > 0 && ++compared) expect(largestGap(tried[index], rows)).toBeLessThan(1e-3);
    }
  }
  expect(compared).toBeGreaterThan(15);
});

test('a state goes back to a snapshot, and one that is saved on either device is restored on the other', async () => {
  const [cpu, gpu] = await onBoth('gemma 3');
  const tokens = someTokens(400, WIDTH);
  const whole = await logitsOf(cpu, tokens);
  async function read(decoder, sequence, position, end) {
    const [row] = await decoder.pass([{ sequence, position, tokens: tokens.slice(position, end), rows: 1 }]);
    expect(largestGap(row, whole.subarray((end - 1) * WIDTH, end * WIDTH))).toBeLessThan(1e-3);
  }
  await read(gpu, 1, 0, 200);
  gpu.snapshot(1, 9);
  await read(gpu, 1, 200, 380);
  gpu.fork(1, 2, 190, 9);
  await read(gpu, 2, 190, 195);
  await cpu.restore(3, 380, await gpu.save(1));
  await read(cpu, 3, 380, 390);
  await gpu.restore(4, 390, await cpu.save(3));
  await read(gpu, 4, 390, 400);
});
