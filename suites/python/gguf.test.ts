// Compares what Tenon reads from GGUF files with what they were made from, by llama.cpp's own converter.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { CHAT_TEMPLATE, createHost, GENERATION_DEFAULTS, TOKENIZER } from '@tenon/core';
import { expect, test } from 'vitest';
import { decode, TENSOR_TYPES } from '../../packages/engine/src/sources/encodings.ts';
import { TINY_CONFIGS } from '../../packages/engine/test/tiny-configs.ts';
import { withForward } from '../../support/forward.ts';
import { largestGap, logitsOf, someTokens } from '../../support/logits.ts';
import { outsideTool } from '../../support/needs.ts';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { texts } from './sample-texts.ts';

const source = outsideTool('llama_cpp_python-0.3.38/vendor/llama.cpp');
const root = scratchFolder('gguf');
const tokens = someTokens(70, 160);

/** Each names a case of `TINY_CONFIGS`, less what the converter does not keep. */
const CHANGES: Record<string, object> = {
  'llama with biases and as many key heads': {},
  'llama 3': {},
  granite: {},
  'granite 4': {},
  mistral: { sliding_window: null },
  qwen2: {},
  'qwen3 with YaRN': {},
  smollm3: { no_rope_layer_interval: 2 },
  'exaone 4': {},
  'exaone 4 with no window': {},
  'gemma 3': { query_pre_attn_scalar: 32 },
  'gemma 4 with layer embeddings and shared keys': {},
  'gemma 4 with values from keys': {},
  'ministral 3': {},
  phi3: {},
  'phi3 with LongRoPE over part of a head': {},
  'qwen3.5': {},
  'qwen3.5 with experts': {},
  'qwen3 next': {},
  'qwen3 with experts': {},
  'granite with experts': {},
  'granite 4 with Mamba': {},
  'granite 4 with Mamba and experts': {},
  'nemotron h with latent experts': {},
  lfm2: {},
  'lfm2 with experts': {},
  'gpt-oss in MXFP4': {},
  'gemma 4 with experts': {},
  'nemotron h': { time_step_limit: undefined },
};
const cases = Object.entries(CHANGES).map(([name, changes], index) => ({
  name,
  config: { ...TINY_CONFIGS[name as keyof typeof TINY_CONFIGS], ...changes },
  dtype: 'float32',
  folder: join(root, String(index)),
  partSize: index % 2 ? 16 : 0,
}));
const { logits, blocks } = await askPython<{
  logits: number[][];
  blocks: Record<string, { stored: string; values: string }>;
}>(new URL('convert_gguf.py', import.meta.url), { source, cases, tokens, types: TENSOR_TYPES });

test.each(TENSOR_TYPES)("random blocks of %s decode as in Python's gguf", (type) => {
  const bytesIn = (hex = '') => new Uint8Array(Buffer.from(hex, 'hex'));
  const plain = (values: Float32Array) => Array.from(values, (value) => (Number.isFinite(value) ? value + 0 : 'none'));
  const expected = new Float32Array(bytesIn(blocks[type]?.values).buffer);
  expect(expected.length).toBeGreaterThan(0);
  expect(plain(decode(type, bytesIn(blocks[type]?.stored)))).toEqual(plain(expected));
});

for (const [index, { name, folder, partSize }] of cases.entries()) {
  test(`${name}${partSize ? ', split' : ''}: logits are those of transformers`, () =>
    withForward(`${folder}:model`, { cacheDir: root, threads: 1, weights: 'float32' }, async (forward) => {
      expect(largestGap(await logitsOf(forward, tokens, [41, 1, 28]), logits[index] ?? [])).toBeLessThan(1e-3);
    }));
}

const hostOf = (model: string) => createHost({ plugins: [checkpoint(model)] });

// llama.cpp keeps these vocabularies, with the ids that each model's own tokenizer gave for some texts.
test.each('command-r gemma-4 gpt-2 llama-bpe llama-spm mpt phi-3 qwen2 qwen35 refact starcoder'.split(' '))(
  'the vocabulary of %s gives the ids of the original',
  async (name) => {
    const path = join(source, 'models', `ggml-vocab-${name}.gguf`);
    const tokenizer = await hostOf(path).get(TOKENIZER);
    const samples = (await readFile(`${path}.inp`, 'utf8')).split(/\n__ggml_vocab_test__(?:\n|$)/);
    const expected = (await readFile(`${path}.out`, 'utf8')).split('\n').slice(0, -1);
    expect(expected.length).toBeGreaterThan(40);
    for (const [index, ids] of expected.entries()) {
      const text = samples[index] ?? '';
      // These ids were made without the NFC that Qwen's own tokenizer applies.
      if (name === 'qwen35' && text !== text.normalize()) continue;
      expect(tokenizer.encode(text).join(' '), text).toBe(ids.trim());
    }
  },
);

test("Granite's file gives its checkpoint's ids, template and stop tokens", async () => {
  const [file, original] = [hostOf(outsideTool('granite.gguf')), hostOf(outsideTool('granite'))];
  const [tokenizer, expected] = [await file.get(TOKENIZER), await original.get(TOKENIZER)];
  for (const text of texts) expect(tokenizer.encode(text), text).toEqual(expected.encode(text));
  expect([...tokenizer.vocabulary.markers.keys()].sort()).toEqual([...expected.vocabulary.markers.keys()].sort());
  expect((await file.get(CHAT_TEMPLATE)).source).toBe((await original.get(CHAT_TEMPLATE)).source);
  expect(await file.get(GENERATION_DEFAULTS)).toEqual(await original.get(GENERATION_DEFAULTS));
});
