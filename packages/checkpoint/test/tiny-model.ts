// Every test of a file that imports this gets a hub with the model `acme/tiny`, and an empty cache.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_FILES } from '@tenon/core';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { mockHub } from './mock-hub.ts';
import { folderWith, open } from './support.ts';

export const NAME = 'model.safetensors';
export const WEIGHTS = Buffer.from(Array.from({ length: 40_000 }, (_, index) => index).join());
export const FILES = { [NAME]: WEIGHTS, 'config.json': Buffer.from('{"a": 1}'), 'onnx/a b#.txt': Buffer.alloc(0) };

export let hub;
export let home;
export const cached = (...path) => join(home, 'hub', 'models--acme--tiny', ...path);
export const filesOf = (id = 'acme/tiny', hostOptions = {}) => open(MODEL_FILES, id, {}, hostOptions);
export const fetchWeights = async (hostOptions) => (await filesOf('acme/tiny', hostOptions)).path(NAME);

export async function expectWeights(hostOptions) {
  expect((await readFile(await fetchWeights(hostOptions))).equals(WEIGHTS)).toBe(true);
}

/** Lets a test answer the first downloads. */
export function onDownload(answer, times = 1) {
  hub.intercept = (request, response) => {
    const intercepts = request.url.includes('/resolve/') && hub.downloads().length <= times;
    if (intercepts) answer(response);
    return intercepts;
  };
}

beforeEach(async () => {
  [hub, home] = [await mockHub(FILES), await folderWith()];
  for (const name of Object.keys(process.env)) if (/^(HF|HUGGING)/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HF_ENDPOINT', hub.url).stubEnv('HF_HOME', home);
});
afterEach(() => vi.unstubAllEnvs().restoreAllMocks());
