import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toFloat32 } from '../src/weights/floats.ts';
import { writing } from '../src/weights/prepare.ts';
import {
  ACTIVATION_RANGE,
  ACTIVATION_ZERO,
  addSquares,
  gainsOf,
  quantize,
  rotate,
} from '../src/weights/rotated-int8.ts';
import { MAX_HEADER_BYTES, readHeader } from '../src/weights/safetensors.ts';
import { prepare, safetensors, scratch, tinyCheckpoint } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const path = join(scratch(), 'model.safetensors');
const read = (bytes) => {
  writeFileSync(path, bytes);
  return readHeader(path);
};
const pair = { dtype: 'F32', shape: [2], data_offsets: [0, 8] };

test('half-precision numbers are widened exactly', () => {
  const widen = (type, ...bits) => [...toFloat32(type, Uint16Array.from(bits).buffer)];
  expect(widen('F16', 0x3c00, 0xc100, 0x0001, 0x7bff, 0xfc00, 0x7e00)).toEqual([
    1,
    -2.5,
    2 ** -24,
    65_504,
    -Infinity,
    NaN,
  ]);
  expect(widen('BF16', 0x3f80, 0xc020)).toEqual([1, -2.5]);
});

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
  ['an empty file', Buffer.alloc(0), /cut short/],
  ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), /does not start with/],
  ['a header that is a list', safetensors([]), /not a JSON object/],
  ['a missing end', safetensors({ w: pair }, Buffer.alloc(7)), /ends before w does/],
  ['a wrong shape', safetensors({ w: { ...pair, shape: [2 ** 40] } }, Buffer.alloc(8)), /does not fit its shape/],
  ['a negative offset', safetensors({ w: { ...pair, data_offsets: [-8, 0] } }, Buffer.alloc(8)), /malformed/],
])('%s is reported as damage', async (_, bytes, message) => {
  await expect(read(bytes)).rejects.toMatchObject({ code: 'damaged_file', message: expect.stringMatching(message) });
});

test('a header is read up to its limit, and refused beyond it', async () => {
  const ofSize = (size) => safetensors({ __metadata__: 'x'.repeat(size - '{"__metadata__":""}'.length) });
  expect((await read(ofSize(MAX_HEADER_BYTES))).size).toBe(0);
  await expect(read(ofSize(MAX_HEADER_BYTES + 1))).rejects.toMatchObject({ code: 'damaged_file' });
});

test('a mangled file is reported as damage, or lists only tensors that lie inside it', async () => {
  const sound = safetensors({ a: pair, b: { dtype: 'BF16', shape: [2, 2], data_offsets: [8, 16] } }, Buffer.alloc(16));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0189-.e"[]{},')));
  const flipped = fc.array(fc.tuple(fc.nat(sound.length - 1), byte), { maxLength: 3 }).map((edits) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of edits) bytes[at] = value;
    return bytes;
  });
  const cut = fc.nat(sound.length).map((length) => sound.subarray(0, length));
  const retyped = fc
    .tuple(fc.constantFrom(...Object.keys(pair)), fc.oneof(fc.jsonValue(), fc.array(fc.maxSafeInteger())))
    .map(([key, value]) => safetensors({ a: { ...pair, [key]: value } }, Buffer.alloc(8)));
  await fc.assert(
    fc.asyncProperty(fc.oneof(flipped, cut, retyped), (bytes) =>
      read(bytes).then(
        (tensors) => [...tensors.values()].every(({ offset, length }) => offset + length <= bytes.length),
        (error) => error.code === 'damaged_file',
      ),
    ),
    { seed: 1, numRuns: 400 },
  );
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
