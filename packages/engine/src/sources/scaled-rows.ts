// Safetensors whose numbers mean nothing without a second tensor of scales.
import { damaged, readBytes } from './files.ts';
import { bytesIn, floatsOf, type Rows, sizeOf, storedRows } from './rows.ts';
import type { StoredTensor, TensorFiles } from './tensor.ts';

const FP8 = 'F8_E4M3';
/** The types of one byte for each entry of the shape. */
export const BYTE_TYPES = [FP8, 'U8'];
/** The bytes of codes in a block of MXFP4, which holds twice as many numbers. */
const FP4_BYTES = 16;

const FP8_VALUES = Float32Array.from({ length: 256 }, (_, bits) => {
  const [exponent, fraction] = [(bits >> 3) & 15, bits & 7];
  if (exponent === 15 && fraction === 7) return Number.NaN;
  return (bits & 128 ? -1 : 1) * (exponent ? (8 + fraction) * 2 ** (exponent - 10) : fraction / 512);
});

/** Gives each tensor that has scales the place of them. */
export function withScales(tensors: TensorFiles): TensorFiles {
  return new Map(
    Array.from(tensors, ([name, tensor]) => {
      const scales = tensors.get(`${name}_scale`);
      return [name, scales ? { ...tensor, scales } : tensor];
    }),
  );
}

export function scaledRows(name: string, stored: StoredTensor): Rows {
  const { scales } = stored;
  if (!scales) return storedRows(name, stored);
  if (stored.type === FP8) return fp8Rows(name, stored, storedRows(name, scales));
  if (stored.type === 'U8' && scales.type === 'U8') return mxfp4Rows(name, stored, scales);
  return storedRows(name, stored);
}

/** A scale serves a whole matrix, a row, or a block whose sides are powers of two. */
function fp8Rows(name: string, { path, shape, offset }: StoredTensor, scales: Rows): Rows {
  const [height = 1, width = 1] = shape.slice(-2);
  const matrices = sizeOf(shape.slice(0, -2));
  const across = scales.shape.length === shape.length ? (scales.shape.at(-1) ?? 1) : 1;
  const down = sizeOf(scales.shape) / matrices / across;
  const sideOf = (length: number, blocks: number) => {
    const side = 2 ** Math.ceil(Math.log2(length / blocks));
    if (side >= 1 && Math.ceil(length / side) === blocks) return side;
    throw damaged(path, `the scales of ${name} do not fit its shape`);
  };
  let factors: Float32Array | undefined;
  const [tall, wide] = [sideOf(height, down), sideOf(width, across)];
  return {
    path,
    type: 'F32',
    shape,
    read(first, count) {
      const bytes = readBytes(path, offset + first * width, count * width);
      factors ??= floatsOf(scales);
      const values = new Float32Array(bytes.length);
      for (let row = 0; row < count; row++) {
        const band = Math.floor((first + row) / height) * down + Math.floor(((first + row) % height) / tall);
        for (let block = 0; block < across; block++) {
          const factor = factors[band * across + block] ?? 0;
          const end = row * width + Math.min((block + 1) * wide, width);
          for (let at = row * width + block * wide; at < end; at++)
            values[at] = (FP8_VALUES[bytes[at] ?? 0] ?? 0) * factor;
        }
      }
      return bytesIn(values);
    },
  };
}

/** Neighbours share a byte here. They are repacked as GGUF has them, with each block's scale before it. */
function mxfp4Rows(name: string, { path, shape, offset }: StoredTensor, scales: StoredTensor): Rows {
  if (String(shape) !== String([...scales.shape, FP4_BYTES]))
    throw damaged(path, `the scales of ${name} do not fit its shape`);
  const blocks = scales.shape.at(-1) ?? 1;
  return {
    path,
    type: 'MXFP4',
    shape: [...scales.shape.slice(0, -1), blocks * 2 * FP4_BYTES],
    read(first, count) {
      const codes = readBytes(path, offset + first * blocks * FP4_BYTES, count * blocks * FP4_BYTES);
      const exponents = readBytes(scales.path, scales.offset + first * blocks, count * blocks);
      const bytes = new Uint8Array(codes.length + exponents.length);
      for (let block = 0, to = 0; block < exponents.length; block++) {
        bytes[to++] = exponents[block] ?? 0;
        for (let from = block * FP4_BYTES, end = from + FP4_BYTES / 2; from < end; from++) {
          const early = codes[from] ?? 0;
          const late = codes[from + FP4_BYTES / 2] ?? 0;
          bytes[to++] = (early & 15) | (late << 4);
          bytes[to++] = (early >> 4) | (late & 0xf0);
        }
      }
      return bytes;
    },
  };
}
