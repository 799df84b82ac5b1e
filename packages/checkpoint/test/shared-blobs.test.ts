import { existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listCachedModels, removeCachedModel } from '../src/index.ts';
import { folderWith } from './support.ts';

const [OWN, COMMON] = ['a', 'b'].map((digit) => `blobs/${digit.repeat(2)}/${digit.repeat(64)}`);
const MARKER = 'blobs/.huggingface-shared-blobs';

async function cacheWith(links) {
  const files = { [MARKER]: '1\n', [OWN]: 'x'.repeat(100), [`${OWN}.refs`]: '', [COMMON]: 'x'.repeat(10), notes: '' };
  const cacheDir = await folderWith(files);
  for (const [folder, targets] of Object.entries(links)) {
    await mkdir(join(cacheDir, folder, 'blobs'), { recursive: true });
    for (const [at, target] of targets.entries())
      await symlink(`../../${target}`, join(cacheDir, folder, `blobs/${at}`));
  }
  return { cacheDir, left: () => [OWN, `${OWN}.refs`, COMMON, 'notes'].filter((at) => existsSync(join(cacheDir, at))) };
}

test('shared files count for each model, and go with the last that links to them', async () => {
  const { cacheDir, left } = await cacheWith({ 'models--a': [OWN, COMMON, 'notes'], 'models--b': [COMMON] });
  expect((await listCachedModels({ cacheDir })).map(({ size }) => size)).toEqual([110, 10]);
  await removeCachedModel('a', { cacheDir });
  expect(left()).toEqual([COMMON, 'notes']);
  await removeCachedModel('b', { cacheDir });
  expect(left()).toEqual(['notes']);
});

test('a file that a data set links to stays', async () => {
  const { cacheDir, left } = await cacheWith({ 'models--a': [COMMON], 'datasets--b': [COMMON] });
  await removeCachedModel('a', { cacheDir });
  expect(left()).toContain(COMMON);
});

test("a folder that is not marked as the hub's is left alone", async () => {
  const { cacheDir, left } = await cacheWith({ 'models--a': [OWN] });
  await rm(join(cacheDir, MARKER));
  await removeCachedModel('a', { cacheDir });
  expect(left()).toContain(OWN);
});
