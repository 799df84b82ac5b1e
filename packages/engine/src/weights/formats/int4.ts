/**
 * Four bits, with a scale and a zero point for each block of a row. The runtime keeps three floats for a block, so
 * blocks of 32 would take 7 bits a weight. Rotation makes the weights of a row alike, and large blocks then lose little.
 */
import type { Value } from '../../graph/graph-builder.ts';
import { decodeFloat32 } from '../../sources/floats.ts';
import type { Input, Packing } from './packing.ts';
import { type Grid, searchGrid } from './search-grid.ts';

/** The runtime rounds the activations to 8 bits, block by block, and multiplies integers. */
const INT8_ACTIVATIONS = 4;

/** The packing with blocks of so many weights. A row's last block is padded. */
export function int4(block: number): Packing {
  return {
    bits: 4 + (3 * 32 + 4) / block,
    rotated: true,
    parts(outputs, inputs) {
      const blocks = Math.ceil(inputs / block);
      return [
        { type: 'uint8', dimensions: [outputs, blocks, block / 2] },
        { type: 'float32', dimensions: [outputs, blocks] },
        { type: 'uint8', dimensions: [outputs, Math.ceil(blocks / 2)] },
      ];
    },

    async pack(matrix, rough) {
      const { count, shape } = matrix.recipe;
      const packed = new PackedRows(count, shape[1], block);
      for await (const [bytes = new Uint8Array()] of matrix.each((_, rows) => [[rows, 'float32']])) {
        packed.add(decodeFloat32(bytes), rough);
      }
      return [packed.codes, packed.scales, packed.zeros];
    },

    multiply: (input, parts, outputs) => multiplyBlocks(input, parts, outputs, block),
  };
}

/** The product with codes, their scales and, unless each is 8, their zero points. */
export function multiplyBlocks({ graph, value, width }: Input, parts: Value[], outputs: number, block: number): Value {
  const attributes = { K: width, N: outputs, bits: 4, block_size: block, accuracy_level: INT8_ACTIVATIONS };
  return graph.node('com.microsoft.MatMulNBits', [value, ...parts], attributes);
}

/** Codes and zero points go two to a byte, the low half first. */
class PackedRows {
  readonly codes: Uint8Array;
  readonly scales: Float32Array;
  readonly zeros: Uint8Array;
  readonly #width: number;
  readonly #blockSize: number;
  readonly #blocks: number;
  #row = 0;

  constructor(count: number, width: number, blockSize: number) {
    this.#width = width;
    this.#blockSize = blockSize;
    this.#blocks = Math.ceil(width / blockSize);
    this.codes = new Uint8Array((count * this.#blocks * blockSize) / 2);
    this.scales = new Float32Array(count * this.#blocks);
    this.zeros = new Uint8Array(count * Math.ceil(this.#blocks / 2));
  }

  add(rows: Float32Array, rough: boolean): void {
    const grid: Grid = { scale: 0, zero: 0 };
    for (let start = 0; start < rows.length; start += this.#width, this.#row++) {
      for (let block = 0; block < this.#blocks; block++) {
        const from = start + block * this.#blockSize;
        const index = this.#row * this.#blocks + block;
        const to = Math.min(from + this.#blockSize, start + this.#width);
        searchGrid(rows, from, to, rough, grid, this.codes, (index * this.#blockSize) / 2);
        this.scales[index] = grid.scale;
        const at = this.#row * Math.ceil(this.#blocks / 2) + (block >> 1);
        this.zeros[at] = (this.zeros[at] ?? 0) | (grid.zero << (4 * (block & 1)));
      }
    }
  }
}
