import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDataBeside } from '../src/decoders/export-folder.ts';
import { loadOnnxRuntime, sessionOptions } from '../src/decoders/onnx-runtime.ts';
import { GraphBuilder } from '../src/graph/graph-builder.ts';
import { scratch } from './tiny-checkpoint.ts';

test('an export loads when its graph and its data are links into two folders, and nothing is left behind', async () => {
  const graph = new GraphBuilder();
  const data = graph.external('float32', [2], { location: 'model.onnx_data', offset: 0, length: 8 });
  graph.output('sum', graph.node('Add', [data, graph.scalar(1)]));
  const [store, snapshot] = [scratch(), scratch()];
  for (const [name, bytes] of Object.entries({
    'model.onnx': graph.encode(),
    'model.onnx_data': Float32Array.of(1, 2),
  })) {
    mkdirSync(join(store, name));
    writeFileSync(join(store, name, 'blob'), bytes, { mode: 0o444 });
    symlinkSync(join(store, name, 'blob'), join(snapshot, name));
  }
  const runtime = await loadOnnxRuntime();
  const load = (path) => runtime.InferenceSession.create(path, sessionOptions(1));
  await expect(load(join(snapshot, 'model.onnx'))).rejects.toThrow(/escapes model directory/);

  const session = await withDataBeside(join(snapshot, 'model.onnx'), load);
  expect([...(await session.run({})).sum.data]).toEqual([2, 3]);
  expect(readdirSync(snapshot)).toEqual(['model.onnx', 'model.onnx_data']);
  await session.release();
});
