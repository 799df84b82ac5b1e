import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, decode, isTensorType } from '../src/sources/encodings.ts';
import { MAX_HEADER_BYTES, readShards } from '../src/sources/safetensors.ts';
import { safetensors, scratch } from './tiny-checkpoint.ts';

const path = join(scratch(), 'model.safetensors');
const read = async (bytes) => {
  writeFileSync(path, bytes);
  return readShards([path]);
};
const sizeOf = (type, shape) => (isTensorType(type) ? shape.reduce((size, side) => size * side, bytesOf(type, 1)) : 0);
const pair = { dtype: 'F32', shape: [2], data_offsets: [0, 8] };

test('half-precision numbers are widened exactly', () => {
  const widen = (type, ...bits) => [...decode(type, new Uint8Array(Uint16Array.from(bits).buffer))];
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
        (tensors) =>
          [...tensors.values()].every(({ offset, type, shape }) => offset + sizeOf(type, shape) <= bytes.length),
        (error) => error.code === 'damaged_file',
      ),
    ),
    { seed: 1, numRuns: 400 },
  );
});
