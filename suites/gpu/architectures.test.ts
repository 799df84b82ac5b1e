import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tinyDecoder } from '../../packages/engine/test/tiny-checkpoint.ts';
import { TINY_CONFIGS } from '../../packages/engine/test/tiny-configs.ts';
import { largestGap, logitsOf, meanDivergence, someTokens } from '../../support/logits.ts';
import { useGpu } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

useGpu();
const WIDTH = 160;
const HEAVY = /MatMul|Gemm|Attention|Conv|Normalization|Rotary|Gelu|Softmax/;
const tokens = someTokens(150, WIDTH);
const profiles = scratchFolder('profiles');

/** From passes of these sizes. */
async function logitsOn(placement, config, weights, sizes = [5, 1, 1, 57, 1, 70, 1, 14]) {
  const decoder = await tinyDecoder(config, weights, placement);
  const count = sizes.reduce((sum, size) => sum + size);
  return logitsOf(decoder, tokens.slice(0, count), sizes).finally(() => decoder.close());
}

/** The GPU's logits, from a run in which no heavy node fell back to the CPU. */
async function onGpu(name, weights) {
  const prefix = `${name.replace(/\W/g, '-')}-${weights}_`;
  const logits = await logitsOn({ device: 'gpu', profile: join(profiles, prefix) }, TINY_CONFIGS[name], weights);
  const file = readdirSync(profiles).find((file) => file.startsWith(prefix));
  const heavy = JSON.parse(readFileSync(join(profiles, file), 'utf8')).filter(
    ({ cat, args }) => cat === 'Node' && HEAVY.test(args.op_name),
  );
  expect(heavy.length).toBeGreaterThan(100);
  const fallen = heavy.filter(({ args }) => args.provider !== 'WebGpuExecutionProvider');
  expect([...new Set(fallen.map(({ args }) => args.op_name))]).toEqual([]);
  return logits;
}

test.each(Object.keys(TINY_CONFIGS))("%s gives the CPU's logits", async (name) => {
  expect(largestGap(await onGpu(name, 'float32'), await logitsOn({}, TINY_CONFIGS[name], 'float32'))).toBeLessThan(
    1e-3,
  );
});

test('more experts and layers than a shader can have buffers are no obstacle', async () => {
  const many = { num_hidden_layers: 18, layer_types: Array(18).fill('full_attention'), num_kv_shared_layers: 0 };
  for (const config of [
    ...[40, 70].map((count) => ({
      ...TINY_CONFIGS['qwen3 with experts'],
      num_experts: count,
      num_experts_per_tok: 8,
      num_hidden_layers: 1,
    })),
    { ...TINY_CONFIGS['gemma 4 with layer embeddings and shared keys'], ...many },
  ]) {
    const exact = await logitsOn({}, config, 'float32', [20]);
    const tried = await logitsOn({ device: 'gpu' }, config, 'float32', [20]);
    expect(largestGap(tried, exact)).toBeLessThan(1e-3);
  }
});

const QUANTIZED = [
  ['granite 4', 'int8'],
  ['gemma 3', 'int8'],
  ['gpt-oss', 'int4'],
  ['qwen3 next', 'int4'],
];

test.each(QUANTIZED)('%s in %s, with float16 attention, is as near to float32 as on the CPU', async (name, weights) => {
  const exact = await logitsOn({}, TINY_CONFIGS[name], 'float32');
  const onCpu = meanDivergence(exact, await logitsOn({}, TINY_CONFIGS[name], weights), WIDTH);
  expect(meanDivergence(exact, await onGpu(name, weights), WIDTH)).toBeLessThan(1.25 * onCpu + 0.005);
});

test('int4 in blocks of 256 is as near to float32 as on the CPU', async () => {
  // Rows of one block, and of an odd number, whose zero points end in half a byte.
  const config = { ...TINY_CONFIGS.llama, hidden_size: 256, intermediate_size: 768, num_hidden_layers: 2 };
  const logitsAs = (weights, placement = {}) => logitsOn(placement, config, weights, [5, 1, 33, 1]);
  const exact = await logitsAs('float32');
  const onCpu = meanDivergence(exact, await logitsAs('int4'), WIDTH);
  expect(onCpu).toBeLessThan(0.06);
  expect(meanDivergence(exact, await logitsAs('int4', { device: 'gpu' }), WIDTH)).toBeLessThan(1.25 * onCpu + 0.005);
});
