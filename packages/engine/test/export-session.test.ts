import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadOnnxRuntime } from '../src/devices/onnx-runtime.ts';
import { GraphBuilder } from '../src/graph/graph-builder.ts';
import { decodeOnnx, encodeOnnx } from '../src/sources/onnx/model.ts';
import { openExportSession } from '../src/sources/onnx/open-session.ts';
import { makeWeightsUnsigned } from '../src/sources/onnx/unsigned-weights.ts';
import { scratch } from './tiny-checkpoint.ts';

const runtime = await loadOnnxRuntime();
const WIDTH = 64;
/** Each pair of products passes 16 bits. */
const WEIGHTS = new Int8Array(WIDTH * WIDTH).fill(-120);
const SUM = WIDTH * 255 * -120;

function partsOf(graph) {
  const x = graph.input('x', 'float32');
  const [one, step] = [graph.scalar(1), graph.scalar(-SUM / 100)];
  const [unsigned, middle] = [0, 128].map((zero) => graph.constant('uint8', [], Uint8Array.of(zero)));
  const signed = graph.constant('int8', [], Int8Array.of(0));
  const bytes = () => graph.node('QuantizeLinear', [x, one, unsigned]);
  const widen = (...inputs) => graph.node('DequantizeLinear', inputs);
  const linear = (operator, input, w) =>
    widen(graph.node(operator, [input, one, unsigned, w, one, signed, step, middle]), step, middle);
  return {
    MatMulInteger: (w) => graph.node('Cast', [graph.node('MatMulInteger', [bytes(), w])], { to: 1 }),
    DynamicQuantizeMatMul: (w) => graph.node('com.microsoft.DynamicQuantizeMatMul', [x, w, one]),
    MatMulIntegerToFloat: (w) => graph.node('com.microsoft.MatMulIntegerToFloat', [bytes(), w, one, one]),
    QGemm: (w) => graph.node('com.microsoft.QGemm', [bytes(), one, unsigned, w, one, signed]),
    QLinearMatMul: (w) => linear('QLinearMatMul', bytes(), w),
    QLinearConv: (w) => linear('QLinearConv', graph.reshape(bytes(), 1, -1, 1), graph.reshape(w, WIDTH, WIDTH, 1)),
    DequantizeLinear: (w) => graph.node('MatMul', [widen(bytes(), one, unsigned), widen(w, one, signed)]),
  };
}

async function firstOutput(path) {
  const session = await openExportSession(runtime, path, 1);
  const x = new runtime.Tensor(new Float32Array(WIDTH).fill(255), [1, WIDTH]);
  const { y } = await session.run({ x, branch: new runtime.Tensor('bool', [1], []) });
  await session.release();
  return y.data[0];
}

const PLACES = {
  alone: (_, product, w) => product(w),
  transposed: (graph, product, w) => product(graph.node('Transpose', [w])),
  shared: (graph, product, w) => graph.node('Max', [product(w), product(w)]),
  'in a branch': (graph, product, w) => graph.choose(graph.input('branch', 'bool'), ...Array(2).fill(() => product(w))),
};

test.each(Object.keys(partsOf(new GraphBuilder())))('%s multiplies signed weights exactly', async (operator) => {
  for (const [place, build] of Object.entries(PLACES)) {
    const graph = new GraphBuilder();
    graph.output('y', build(graph, partsOf(graph)[operator], graph.constant('int8', [WIDTH, WIDTH], WEIGHTS)));
    // The correction is also applied by hand, for processors that would not need it.
    const corrected = decodeOnnx(graph.encode());
    expect(makeWeightsUnsigned(corrected)).toBe(true);
    for (const bytes of [graph.encode(), encodeOnnx(corrected)]) {
      const path = join(scratch(), 'model.onnx');
      writeFileSync(path, bytes);
      expect((await firstOutput(path)) / SUM, place).toBeCloseTo(1, 4);
    }
  }
});

function withExternalData(location) {
  const graph = new GraphBuilder();
  const weights = graph.external('int8', [WIDTH, WIDTH], { location, offset: 0, length: WEIGHTS.length });
  graph.output('y', partsOf(graph).MatMulInteger(weights));
  const root = scratch();
  for (const folder of ['snapshot', 'a', 'b']) mkdirSync(join(root, folder));
  writeFileSync(join(root, 'a', 'graph'), graph.encode());
  writeFileSync(join(root, 'b', 'data'), WEIGHTS);
  symlinkSync('../a/graph', join(root, 'snapshot', 'model.onnx'));
  symlinkSync('../b/data', join(root, 'snapshot', 'model.onnx_data'));
  return join(root, 'snapshot', 'model.onnx');
}

test('external data is found through links, wherever they lead', async () => {
  expect(await firstOutput(withExternalData('model.onnx_data'))).toBe(SUM);
});

test('a graph cannot name external data outside its folder', async () => {
  await expect(firstOutput(withExternalData('../b/data'))).rejects.toThrow(/"\.\.\/b\/data" lies outside/);
});
