// Exports SmolLM2-135M with Optimum and with onnxruntime-genai, and runs each export against the built graph.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, rename, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createRuntime, MODEL_FILES, TOKENIZER } from '@tenon/core';
import { standard } from '@tenon/standard';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { withForward } from '../../support/forward.ts';
import { largestGap, logitsOf, meanDivergence } from '../../support/logits.ts';
import { outsideTool, python } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const TEXT = 'A tenon is the tongue that fits a mortise. Joiners cut the mortise first, and pare the tenon to fit it.';
const [PYTHON, OPTIMUM_PYTHON] = [python(), outsideTool('optimum/bin/python')];

const scratch = scratchFolder('exports');
// Exports are kept with the exporters, so they are made again only when those are installed again.
const root = join(outsideTool('optimum'), 'exports');
const { source, tokens, expected } = await withForward(MODEL, { weights: 'float32' }, async (forward, host) => {
  const tokens = (await host.get(TOKENIZER)).encode(TEXT);
  const files = await host.get(MODEL_FILES);
  await files.json('generation_config.json');
  return { source: dirname(await files.path('config.json')), tokens, expected: await logitsOf(forward, tokens) };
});

const genai = (precision: string) => (to: string) =>
  runModule(
    PYTHON,
    'onnxruntime_genai.models.builder',
    '-i',
    source,
    '-o',
    to,
    '-p',
    precision,
    '-e',
    'cpu',
    '-c',
    join(scratch, 'genai'),
  );
const optimum = (to: string) =>
  runModule(OPTIMUM_PYTHON, 'optimum.exporters.onnx', '--model', source, '--task', 'text-generation-with-past', to);
async function dynamicInt8(to: string): Promise<void> {
  const from = join(root, 'optimum');
  await cp(from, to, { recursive: true, filter: (path) => !path.endsWith('.onnx') });
  const script = `import sys, onnxruntime.quantization as q
q.quantize_dynamic(*sys.argv[1:], ["MatMul"], per_channel=True, weight_type=q.QuantType.QInt8)`;
  await run(OPTIMUM_PYTHON, ['-c', script, join(from, 'model.onnx'), join(to, 'model.onnx')]);
}
const EXPORTS = [
  { name: 'optimum', make: optimum, divergence: 1e-5 },
  { name: 'optimum-int8', make: dynamicInt8, divergence: 1 },
  { name: 'genai-fp32', make: genai('fp32'), divergence: 1e-5 },
  { name: 'genai-int4', make: genai('int4'), divergence: 1 },
];

function runModule(program: string, ...args: string[]): Promise<unknown> {
  return run(program, ['-m', ...args]);
}

async function answers(folder: string): Promise<void> {
  const runtime = await createRuntime({ plugins: standard(folder) });
  try {
    const messages = [{ role: 'user' as const, content: 'What is the capital of France?' }];
    const reply = await runtime.chat({ messages, sampling: { temperature: 0 }, maxTokens: 200 }).result();
    assert.match(reply.message.content ?? '', /Paris/);
    assert.equal(reply.finishReason, 'stop');
  } finally {
    await runtime.dispose();
  }
}

for (const { name, make, divergence } of EXPORTS) {
  const folder = join(root, name);
  test(`${name}: logits follow the built graph's, through a rollback and a fork`, async () => {
    if (!existsSync(folder)) {
      await make(`${folder}.partial`);
      await rename(`${folder}.partial`, folder);
    }
    await withForward(folder, {}, async (forward) => {
      const width = forward.vocabularySize;
      const logits = await logitsOf(forward, tokens, [12, 1, 6]);
      const found = meanDivergence(expected, logits, width);
      console.log(`      mean divergence ${found.toExponential(1)}`);
      assert.ok(found < divergence);

      await forward.pass([{ sequence: 1, position: 0, tokens: tokens.slice(0, 12), rows: 0 }]);
      await forward.pass([{ sequence: 1, position: 12, tokens: [7, 8, 9], rows: 0 }]);
      forward.fork(1, 2, 12);
      const next = { position: 12, tokens: tokens.slice(12, 13), rows: 1 };
      for (const row of await forward.pass([1, 2].map((sequence) => ({ sequence, ...next })))) {
        assert.ok(largestGap(row, logits.subarray(12 * width, 13 * width)) < 1e-3);
      }
    });
  });
  test(`${name}: answers a question and stops`, () => answers(folder));
}

/** The hub cache also holds links, which ONNX Runtime is wary of. */
async function linked(name: string, placeOf: (file: string) => string): Promise<string> {
  const folder = await mkdtemp(join(scratch, 'linked-'));
  await mkdir(join(folder, 'onnx'));
  for (const file of await readdir(join(root, name)))
    await symlink(join(root, name, file), join(folder, placeOf(file)));
  return folder;
}

test("Transformers.js's layout, of links, with the graph and its external data in onnx/", async () => {
  const folder = await linked('genai-int4', (file) => (file.startsWith('model.') ? `onnx/${file}` : file));
  await symlink(join(source, 'config.json'), join(folder, 'config.json'));
  await answers(folder);
});

test('a damaged graph is named', async () => {
  const folder = await linked('optimum', (file) => file);
  await writeFile(join(folder, 'other.onnx'), 'no graph');
  const opening = withForward(folder, { onnxFile: 'other.onnx' }, async () => {});
  await assert.rejects(opening, { code: 'damaged_file', message: /other\.onnx/ });
});
