import type { Packing } from './packing.ts';

/** The checkpoint's own numbers. */
export const float32: Packing = {
  bits: 32,
  rotated: false,
  parts: (outputs, inputs) => [{ type: 'float32', dimensions: [inputs, outputs] }],
  async pack(matrix) {
    const rows = await matrix.map((_, rows) => [[rows, 'float32']]);
    return Promise.all(rows.map((bytes) => matrix.transpose(bytes, 'float32')));
  },
  multiply: ({ graph, value }, parts) => graph.node('MatMul', [value, ...parts]),
};
