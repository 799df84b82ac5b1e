import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { largestGap, logitsOf, meanDivergence, someTokens } from '../../../support/logits.ts';
import { describeArchitecture } from '../src/architectures/describe.ts';
import { openDecoder } from '../src/decoders/built-decoder.ts';
import { sharpen } from '../src/decoders/sharpen.ts';
import { preparedIn } from '../src/models/cache-entry.ts';
import { chooseFormat } from '../src/models/choose-format.ts';
import { decode } from '../src/sources/encodings.ts';
import { ACTIVATION_RANGE, ACTIVATION_ZERO } from '../src/weights/formats/int8.ts';
import { bytesOfPart } from '../src/weights/formats/packing.ts';
import { PACKINGS } from '../src/weights/formats/table.ts';
import { verifyPrepared } from '../src/weights/manifest.ts';
import { loadedBytes, planOf } from '../src/weights/plan.ts';
import { openWeights } from '../src/weights/prepared.ts';
import { gainsOf } from '../src/weights/preparing/gains.ts';
import { Kernels } from '../src/weights/preparing/kernels.ts';
import { matrixOf } from '../src/weights/preparing/matrix.ts';
import { writing } from '../src/weights/preparing/writing.ts';
import { rotate } from '../src/weights/rotation.ts';
import { prepare, tinyCheckpoint } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const kernels = new Kernels();
const bytesOf = ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength);
const noise = (length, seed) =>
  Float32Array.from(
    fc.sample(fc.integer({ min: -999, max: 999 }), { seed, numRuns: length, unbiased: true }),
    (whole) => whole / 999,
  );

/** Packs the rows of a tensor, with a factor of a half. */
function pack(name, type, bytes, shape) {
  const size = bytes.length / shape[0];
  const tensor = { type, readStored: (first, count) => bytes.slice(first * size, (first + count) * size) };
  const recipe = { shape, first: 0, count: shape[0], factor: 0.5 };
  const gains = PACKINGS[name].rotated ? new Float32Array(shape[1]).fill(1) : undefined;
  return PACKINGS[name].pack(matrixOf(kernels, tensor, recipe, gains), false);
}

/** How far a packing's product is from the exact one, as a share of its size. */
async function errorOf(name, type, bytes, [outputs, width]) {
  const { parts, multiply, rotated } = PACKINGS[name];
  const packed = await pack(name, type, bytes, [outputs, width]);
  expect(packed.map(({ byteLength }) => byteLength)).toEqual(parts(outputs, width).map(bytesOfPart));
  const run = await kernels.load(['float32'], (graph, raw) => {
    const stored = parts(outputs, width).map((part, index) =>
      graph.constant(part.type, part.dimensions, packed[index]),
    );
    const value = rotated ? rotate(graph, raw, width) : raw;
    return [[multiply({ graph, width, value, once: (write) => write() }, stored, outputs), 'float32']];
  });
  const [input, weights] = [noise(width, 2), decode(type, bytes)];
  const product = decode('F32', (await run({ data: input, dimensions: [1, 1, width] }))[0]);
  const exact = product.map((_, row) => input.reduce((sum, x, at) => sum + (x * weights[row * width + at]) / 2, 0));
  return Math.hypot(...exact.map((value, row) => value - product[row])) / Math.hypot(...exact);
}

describe('a packing', () => {
  test.each([
    ['float32', 96, 1e-6],
    ['int8', 96, 0.02],
    ['int8', 6, 0.02],
    ['int4', 256, 0.12],
    ['int4', 320, 0.12],
    ['int4', 24, 0.12],
    ['int4_256', 256, 0.12],
    ['int4_256', 768, 0.12],
  ])('%s multiplies rows of %i within %f', async (name, width, bound) => {
    const weights = noise(300 * width, 1).fill(0, 0, width);
    expect(await errorOf(name, 'F32', bytesOf(weights), [300, width])).toBeLessThan(bound);
  });

  test("q4_0 keeps a file's own values, so only the activations are rounded", async () => {
    const stored = Uint8Array.from(noise(40 * 2 * 18, 3), (value, at) => (at % 18 === 1 ? 0x30 : value * 128));
    expect(await errorOf('q4_0', 'Q4_0', stored, [40, 64])).toBeLessThan(0.01);
  });

  test('int8 has no pair of products that passes 16 bits', async () => {
    const weight = fc.oneof(fc.float({ min: -1, max: 1, noNaN: true }), fc.constantFrom(0, 50, -50));
    const row = fc
      .constantFrom(2, 6, 64, 96)
      .chain((width) => fc.array(weight, { minLength: width, maxLength: width }));
    const property = fc.asyncProperty(row, async (weights) => {
      const [, packed] = await pack('int8', 'F32', bytesOf(Float32Array.from(weights)), [1, weights.length]);
      const values = Int8Array.from(packed);
      for (const [index, value] of values.entries()) {
        expect(Math.abs(value + values[index ^ 1]) * (ACTIVATION_ZERO + ACTIVATION_RANGE)).toBeLessThan(2 ** 15);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

test('a gain grows with its weights, shrinks with its activations, and is never zero', () => {
  const [heavy, plain, busy, unread] = gainsOf([Float32Array.of(16, 1, 1, 0)], Float32Array.of(1, 1, 81, 1));
  expect(heavy / plain).toBeCloseTo(2);
  expect(plain / busy).toBeGreaterThan(2.5);
  expect(unread).toBeGreaterThan(0);
  expect(gainsOf([new Float32Array(2)], Float32Array.of(NaN, 1)).every((gain) => gain > 0.9 && gain <= 1)).toBe(true);
});

test('the likeliest logits are computed again, and no others', () => {
  const logits = Float32Array.of(-20, 9, 1, 10, 4);
  sharpen(logits, Float32Array.of(2), { rowsOf: (tokens) => Float32Array.from(tokens), cap: undefined });
  expect([...logits]).toEqual([-20, 2, 1, 6, 8]);
});

async function logitsIn(source) {
  const decoder = await openDecoder(await openWeights(source), 1);
  const logits = await logitsOf({ ...decoder, ...decoder.facts }, someTokens(30, 160));
  await decoder.close();
  return logits;
}

test('int4 stays near float32', async () => {
  const checkpoint = tinyCheckpoint();
  const [exact, rough] = [await logitsIn(await prepare(checkpoint)), await logitsIn(await prepare(checkpoint, 'int4'))];
  expect(meanDivergence(exact, rough, 160)).toBeLessThan(0.06);
});

test('a folder of layout 2 opens, and gives the logits that it gave then', async () => {
  const folder = join(import.meta.dirname, 'fixtures', 'prepared-2');
  await verifyPrepared(preparedIn(folder));
  const last = (await logitsIn(preparedIn(folder))).subarray(-160);
  expect(largestGap(last, JSON.parse(readFileSync(join(folder, 'last-logits.json'), 'utf8')))).toBeLessThan(0.1);
});

describe('a model of 3 billion weights', () => {
  const sizes = { hidden_size: 2048, intermediate_size: 11_008, num_hidden_layers: 36, vocab_size: 128_256 };
  const heads = { num_attention_heads: 16, num_key_value_heads: 4, max_position_embeddings: 65_536 };
  const config = { model_type: 'smollm3', ...sizes, ...heads };
  const choose = (asked, available) => chooseFormat('big', { config }, asked, { total: 8e9, available });

  const planFor = (format, changes) => planOf(describeArchitecture({ ...config, ...changes }), format, () => 'BF16');
  const packingsIn = (plan, ...names) =>
    names.map((name) =>
      plan.packingOf(plan.recipes.find(({ tensor, kind }) => kind === 'matrix' && tensor.includes(name))),
    );

  test('takes 5 bits a weight as int4, with all of attention in 8', () => {
    const plan = planFor('int4');
    expect((8 * loadedBytes(plan)) / loadedBytes(planFor('int8'))).toBeLessThanOrEqual(5);
    const packings = packingsIn(plan, '35.self_attn.v_proj', '35.self_attn.o_proj', '35.mlp.up_proj');
    expect(packings).toEqual(['int8', 'int8', 'int4_256']);
  });

  test('has narrower blocks in the rows that wide ones do not divide', () => {
    const changes = { intermediate_size: 11_008 + 128 };
    const plan = planFor('int4', changes);
    expect((8 * loadedBytes(plan)) / loadedBytes(planFor('int8', changes))).toBeLessThanOrEqual(5);
    expect(packingsIn(plan, '35.mlp.up_proj', '35.mlp.down_proj')).toEqual(['int4_256', 'int4']);
  });

  test('is int8 where that fits, and otherwise int4 with a warning', () => {
    expect(choose(undefined, 4e9)).toEqual({ weights: 'int8' });
    const message = 'big runs with int4 weights: it needs 3.8 GB as int8, and 3.0 GB is available.';
    expect(choose(undefined, 3e9)).toEqual({ weights: 'int4', warning: { code: 'weights_lowered', message } });
    expect(choose('int8', 1e9)).toEqual({ weights: 'int8' });
  });

  test('is refused with the sizes where it cannot fit', () => {
    expect(() => choose(undefined, 2e9)).toThrow(/needs 3.8 GB as int8 or 2.6 GB as int4, and 2.0 GB is available/);
    expect(() => choose('float32', 8e9)).toThrow(/13.3 GB as float32, and this machine has 8.0 GB/);
  });
});

test.each([
  ['is missing', (tensors) => delete tensors['model.norm.weight'], 'damaged_file', /no tensor norm\.weight/],
  [
    'has another shape',
    (tensors) => Object.assign(tensors['model.lm_head.weight'], { shape: [64, 160] }),
    'damaged_file',
    /\[64,160\].*\[160,64\]/,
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
