// Compares the built graphs with transformers: every family on a tiny random checkpoint, and then real ones.
import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { MODEL_FILES, TOKENIZER } from '@tenon/core';
import { test } from 'vitest';
import { describeArchitecture } from '../../packages/engine/src/architectures/describe.ts';
import { TINY_CONFIGS } from '../../packages/engine/test/tiny-configs.ts';
import { withForward } from '../../support/forward.ts';
import { largestGap, logitsOf, meanDivergence, someTokens } from '../../support/logits.ts';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** Several windows long, and past the cache's first growth. */
const tokens = someTokens(130, 160);
/** Long and short passes, which attend in different ways. */
const PASSES = [41, 1, 1, 5, 45, 1, 25, 8];
const DTYPES = ['bfloat16', 'float16', 'float32'];
/** Random weights are far more sensitive than trained ones, and rounding makes their routers choose other experts. */
const MOST_DIVERGENCE = { int8: 0.25, int4: 0.6 };
/** `MODEL` names one more, which may be too large for CI. */
const REAL_MODELS = [
  'HuggingFaceTB/SmolLM2-135M-Instruct',
  'ibm-granite/granite-4.0-350m',
  process.env.MODEL ?? [],
].flat();
const TEXT = 'A tenon is the tongue that fits a mortise. Joiners cut the mortise first, and pare the tenon to fit it.';

const root = scratchFolder('architectures');
const cacheDir = join(root, 'cache');
const cases = Object.entries(TINY_CONFIGS).map(([name, config], index) => ({
  name,
  config,
  dtype: DTYPES[index % DTYPES.length],
  folder: join(root, String(index)),
}));
const references = await askPython<number[][]>(new URL('tiny_checkpoints.py', import.meta.url), { cases, tokens });

for (const [index, { name, config, folder }] of cases.entries()) {
  test(name, async () => {
    const expected = Float32Array.from(references[index] ?? []);
    const options = { cacheDir, threads: 1 };
    await withForward(folder, { ...options, weights: 'float32' }, async (forward, host) => {
      const gap = largestGap(await logitsOf(forward, tokens, PASSES), expected);
      assert.ok(gap < 1e-3, `float32 logits are off by ${gap}`);
      // Published files are terser and older than what transformers saves today.
      const saved = await (await host.get(MODEL_FILES)).json('config.json');
      assert.equal(JSON.stringify(describeArchitecture(config)), JSON.stringify(describeArchitecture(saved ?? {})));
    });
    const weights = index % 3 === 2 ? 'int4' : 'int8';
    await withForward(folder, { ...options, weights }, async (forward) => {
      const divergence = meanDivergence(expected, await logitsOf(forward, tokens, PASSES), forward.vocabularySize);
      console.log(`      KL in ${weights}: ${divergence.toFixed(3)}`);
      assert.ok(divergence < MOST_DIVERGENCE[weights], `${weights} diverges by ${divergence}`);
    });
  });
}

for (const model of REAL_MODELS) {
  test(`${model}, with its real weights`, () =>
    withForward(model, { weights: 'float32' }, async (forward, host) => {
      const ids = (await host.get(TOKENIZER)).encode(TEXT);
      const folder = dirname(await (await host.get(MODEL_FILES)).path('config.json'));
      const expected = await askPython<number[]>(new URL('reference_logits.py', import.meta.url), {
        folder,
        tokens: ids,
        rows: ids.length,
      });
      const gap = largestGap(await logitsOf(forward, ids, [12, 1, 6]), expected);
      console.log(`      largest difference in a logit: ${gap.toExponential(1)}`);
      assert.ok(gap < 5e-3);
    }));
}
