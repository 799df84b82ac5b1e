import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writing } from '../src/weights/prepare.ts';
import {
  ACTIVATION_RANGE,
  ACTIVATION_ZERO,
  addSquares,
  gainsOf,
  quantize,
  rotate,
} from '../src/weights/rotated-int8.ts';
import { prepare, tinyCheckpoint } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

test('quantized weights are within half a step, and no pair of products passes 16 bits', () => {
  const weight = fc.oneof(fc.float({ min: -1, max: 1, noNaN: true }), fc.constantFrom(0, 50, -50));
  const row = fc
    .constantFrom(2, 6, 64, 96, 192)
    .chain((width) => fc.array(weight, { minLength: width, maxLength: width }));
  fc.assert(
    fc.property(row, (weights) => {
      const rotated = Float32Array.from(weights);
      const { values, scales } = quantize(rotated, new Float32Array(weights.length).fill(1));
      for (const [index, value] of values.entries()) {
        expect(Math.abs(value * scales[0] - rotated[index])).toBeLessThanOrEqual(scales[0] * 0.501 + 1e-30);
        expect(Math.abs(value + values[index ^ 1]) * (ACTIVATION_ZERO + ACTIVATION_RANGE)).toBeLessThan(2 ** 15);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('gains follow the size of the weights, and are never zero', () => {
  const sums = new Float64Array(4);
  expect([...gainsOf(sums)]).toEqual([1, 1, 1, 1]);
  addSquares(sums, Float32Array.of(3, 1, 0, 0, -4, 0, 0, 1));
  const [large, small, unread] = gainsOf(sums);
  expect(large / small).toBeCloseTo(5);
  expect(unread).toBeGreaterThan(0);
});

test.each([2, 4, 32, 64])('rotating blocks of %i twice changes nothing', (block) => {
  const values = Float32Array.from({ length: 128 }, (_, index) => Math.sin(index));
  rotate(values, block);
  expect(values[1]).not.toBeCloseTo(Math.sin(1));
  rotate(values, block);
  for (const [index, value] of values.entries()) expect(value).toBeCloseTo(Math.sin(index), 5);
});

test.each([
  ['is missing', (tensors) => delete tensors['model.norm.weight'], 'damaged_file', /no tensor norm\.weight/],
  [
    'has another shape',
    (tensors) => Object.assign(tensors['model.norm.weight'], { shape: [8, 8] }),
    'damaged_file',
    /\[8,8\].*\[64\]/,
  ],
  ['holds NaN', (tensors) => tensors['model.lm_head.weight'].values.fill(NaN, 5, 6), 'damaged_file', /not finite/],
  [
    'holds integers',
    (tensors) => Object.assign(tensors['model.norm.weight'], { dtype: 'I32' }),
    'unsupported_model',
    /I32/,
  ],
])('a tensor that %s is named', async (_, edit, code, message) => {
  const checkpoint = tinyCheckpoint(TINY_CONFIGS.llama, edit);
  await expect(prepare(checkpoint)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('the same checkpoint is always prepared to the same bytes', async () => {
  const [one, other] = [await prepare(tinyCheckpoint(), 'int8'), await prepare(tinyCheckpoint(), 'int8')];
  expect(readFileSync(one.weights).equals(readFileSync(other.weights))).toBe(true);
});

test('a full disk is named as such', async () => {
  const full = Promise.reject(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' }));
  await expect(writing('cache', full)).rejects.toMatchObject({
    code: 'write_failed',
    message: expect.stringMatching(/cache: the disk is full\. Free some space/),
  });
});
