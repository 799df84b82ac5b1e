import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, tinyCheckpoint } from '../../engine/test/tiny-checkpoint.ts';
import { tenon } from './tenon.ts';

test('a model is pulled into the cache and a folder to ship, listed beside downloads, and removed', async () => {
  const env = { TENON_CACHE: scratch(), HF_HUB_CACHE: scratch() };
  const download = join(env.HF_HUB_CACHE, 'models--acme--tiny');
  mkdirSync(download);
  const model = tinyCheckpoint();
  writeFileSync(join(model, 'LICENSE'), 'Terms');
  const to = join(scratch(), 'shipped');

  expect(await tenon(['pull', model, '--to', to], { env })).toMatchObject({ code: 0, stdout: `${to}\n` });
  expect(readdirSync(to)).toEqual(['LICENSE', 'config.json', 'tenon-weights.bin', 'tenon-weights.json']);

  const { stdout } = await tenon(['models'], { env });
  expect(stdout).toMatch(/^acme\/tiny +download/m);
  expect(stdout).toContain(`${model}  int8`);

  const removal = await tenon(['models', 'rm', model, 'acme/tiny', 'acme/other'], { env });
  expect(removal).toMatchObject({ code: 1, stderr: expect.stringContaining('nothing of "acme/other"') });
  expect(readdirSync(env.TENON_CACHE)).toEqual([]);
  expect([download, join(model, 'model.safetensors')].map(existsSync)).toEqual([false, true]);
}, 120_000);
