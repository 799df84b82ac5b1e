import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { locateModel } from '../src/models/locate.ts';
import { filesIn, scratch } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const { llama } = TINY_CONFIGS;

/** Resolves to how a model with these files would be run, and to the files that were fetched for it. */
async function locate(names, { config = llama, onnxFile = undefined } = {}) {
  const folder = scratch();
  for (const name of ['config.json', ...names]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), JSON.stringify(config));
  }
  const files = filesIn(folder);
  const fetched = new Set();
  const path = (name) => fetched.add(name) && files.path(name);
  const { source } = await locateModel({ ...files, path }, { onnxFile, cacheDir: folder });
  return { ...source, fetched: [...fetched].sort() };
}

test('a checkpoint is preferred to its export, unless it cannot be built or the export is named', async () => {
  const names = ['model.safetensors', 'onnx/model.onnx'];
  expect(await locate(names)).toMatchObject({ kind: 'prepared', fetched: [] });
  const exported = { kind: 'export', fetched: ['onnx/model.onnx'], contextLength: 2048, headSize: 16 };
  expect(await locate(names, { config: { ...llama, model_type: 'falcon' } })).toMatchObject(exported);
  expect(await locate(names, { onnxFile: 'onnx/model.onnx' })).toMatchObject(exported);
});

test('only the chosen graph and its external data are fetched', async () => {
  const own = ['onnx/model.onnx', 'onnx/model.onnx_data', 'onnx/model.onnx_data_1'];
  expect((await locate([...own, 'onnx/model_q4.onnx', 'onnx/model_q4.onnx_data'])).fetched).toEqual(own);
});

test.each([
  [['a.onnx', 'b.onnx'], undefined, 'invalid_config', /several.*a\.onnx, b\.onnx/],
  [['a.onnx'], '../b.onnx', 'invalid_config', /no ONNX file \.\.\/b\.onnx.*a\.onnx/],
  [['model.gguf'], undefined, 'unsupported_model', /GGUF/],
])('the files %j with onnxFile %s are refused, with the way out', async (names, onnxFile, code, message) => {
  await expect(locate(names, { onnxFile })).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
