import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, MODEL_FILES } from '@tenon/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ggufFile } from '../../../support/gguf-file.ts';
import { describeArchitecture } from '../src/architectures/describe.ts';
import { findCheckpoint } from '../src/sources/checkpoint.ts';
import { requireTensor } from '../src/sources/tensor.ts';
import { scratch } from './tiny-checkpoint.ts';

const [Q4_0, IQ2_XXS] = [2, 16];
const SETTINGS = {
  block_count: 1,
  context_length: 64,
  embedding_length: 32,
  'attention.head_count': 2,
  'attention.key_length': 8,
  'attention.layer_norm_rms_epsilon': 1e-5,
};
const counting = (name, ...shape) => ({
  name,
  shape,
  data: Float32Array.from({ length: shape[0] * (shape[1] ?? 1) }, (_, index) => index),
});
const TENSORS = [
  counting('token_embd.weight', 4, 32),
  counting('blk.0.attn_k.weight', 8, 32),
  counting('blk.0.ffn_up.weight', 8, 32),
];
/** Row `n` has the scale 0.5, and the codes `n` and then 15. */
const queries = {
  name: 'blk.0.attn_q.weight',
  shape: [16, 32],
  type: Q4_0,
  data: Buffer.concat(Array.from({ length: 16 }, (_, row) => Buffer.of(0, 0x38, ...Array(16).fill(0xf0 | row)))),
};
const path = join(scratch(), 'model.gguf');

async function find(tensors, architecture = 'llama', settings = {}) {
  const entries = Object.entries({ ...SETTINGS, ...settings }).map(([key, value]) => [`${architecture}.${key}`, value]);
  const metadata = { 'general.architecture': architecture, ...Object.fromEntries(entries) };
  writeFileSync(path, ggufFile(metadata, [...TENSORS, ...tensors]));
  return findCheckpoint(await createHost({ plugins: [checkpoint(path)] }).get(MODEL_FILES));
}

test("the configuration and the tensors' types are known from the header", async () => {
  const factors = { ...counting('rope_freqs.weight', 4), data: Float32Array.of(1, 1, 2, 8) };
  const { config, types, shards } = await find([queries, factors]);
  expect(config).toMatchObject({
    model_type: 'llama',
    vocab_size: 4,
    num_key_value_heads: 1,
    tie_word_embeddings: true,
    rope_parameters: { rope_type: 'factors', factors: [1, 1, 2, 8] },
  });
  expect(types.get('layers.0.self_attn.q_proj.weight')).toBe('Q4_0');
  expect(shards).toMatchObject([{ name: 'model.gguf' }]);
});

test("any rows of Llama's queries come in transformers' order", async () => {
  const tensors = await (await find([queries, counting('blk.0.attn_q.bias', 16)])).fetch();
  const order = [0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15];
  expect([...requireTensor(tensors, 'layers.0.self_attn.q_proj.bias', [16]).read(0, 1)]).toEqual(order);

  const tensor = requireTensor(tensors, 'layers.0.self_attn.q_proj.weight', [16, 32]);
  const expected = order.slice(3, 10).flatMap((row) => [...Array(16).fill(row), ...Array(16).fill(15)]);
  expect([...tensor.read(3, 7)]).toEqual(expected.map((code) => (code - 8) / 2));
});

test("Gemma 3's norms lose the one that was added, and its rows stay in place", async () => {
  const tensors = await (await find([counting('blk.0.ffn_norm.weight', 3)], 'gemma3')).fetch();
  expect([...requireTensor(tensors, 'layers.0.pre_feedforward_layernorm.weight', [3]).read(0, 1)]).toEqual([-1, 0, 1]);
  expect(requireTensor(tensors, 'layers.0.self_attn.k_proj.weight', [8, 32]).read(1, 1)[0]).toBe(32);
});

test.each([
  ['a type', [[{ ...queries, type: IQ2_XXS }]], 'unsupported_model', /"blk\.0\.attn_q\.weight" in the type IQ2_XXS/],
  ['an architecture', [[], 'rwkv7'], 'unsupported_model', /"rwkv7"/],
  ['a tensor with no place', [[counting('blk.0.attn_sinks.weight', 2)]], 'unsupported_model', /attn_sinks/],
  ['a cut tensor', [[{ ...queries, shape: [17, 32] }]], 'damaged_file', /past the end/],
  ['an overlap', [[{ ...queries, offset: 32 }]], 'damaged_file', /"token_embd\.weight" runs into the next/],
  ['half a block', [[{ ...queries, shape: [32, 16] }]], 'damaged_file', /whole number of blocks/],
  ['a count', [[], 'llama', { block_count: 2 ** 31 }], 'damaged_file', /GGUF header, "block_count"/],
])('%s that cannot be used is named', async (_, parts, code, message) => {
  await expect(find(...parts)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('any settings describe a model, or are refused with an error of our own', async () => {
  const more =
    'attention.sliding_window attention.sliding_window_pattern attention.rope_pattern attention.key_length_swa rope.scaling.type rope.scaling.factor rope.dimension_count';
  const key = fc.constantFrom(...Object.keys(SETTINGS), ...more.split(' '));
  const value = fc.constantFrom(0, 1, 3, 8, 2 ** 32 - 1, -1, 0.5, NaN, true, 'yarn', [0, 1], ['a'], undefined);
  const architecture = fc.constantFrom(
    'llama',
    'gemma3',
    'gemma4',
    'exaone4',
    'smollm3',
    'mistral3',
    'qwen35',
    'nemotron_h',
    'granitehybrid',
    'lfm2',
    'phi3',
    'gpt-oss',
  );
  const property = fc.asyncProperty(architecture, fc.dictionary(key, value, { maxKeys: 3 }), (...parts) =>
    find([], ...parts)
      .then(({ config }) => describeArchitecture(config).layers.length > 0)
      .catch((error) => ['damaged_file', 'unsupported_model'].includes(error.code)),
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
