import { unsupported } from '../architectures/config.ts';
import { bytesOf, decode, isTensorType, type TensorType } from './encodings.ts';
import { readBytes } from './files.ts';
import type { StoredTensor } from './tensor.ts';

/** A tensor as rows along its last side, whatever its other sides are. */
export interface Rows {
  path: string;
  type: TensorType;
  shape: readonly number[];
  read(first: number, count: number): Uint8Array;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((product, side) => product * side, 1);
}

export function rowBytesOf({ type, shape }: Pick<Rows, 'type' | 'shape'>): number {
  return bytesOf(type, shape.at(-1) ?? 1);
}

export function bytesIn({ buffer, byteOffset, byteLength }: Float32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function storedRows(name: string, { path, type, shape, offset }: StoredTensor): Rows {
  if (!isTensorType(type)) throw unsupported(`${name} from numbers of type ${type}`);
  const size = rowBytesOf({ type, shape });
  return { path, type, shape, read: (first, count) => readBytes(path, offset + first * size, count * size) };
}

/** All the numbers. */
export function floatsOf(rows: Rows): Float32Array {
  return decode(rows.type, rows.read(0, sizeOf(rows.shape.slice(0, -1))));
}

/** A tensor of this shape whose rows lie near each other in another, each at its `place`. */
export function picked(rows: Rows, shape: readonly number[], place: (row: number) => number): Rows {
  const size = rowBytesOf(rows);
  return {
    ...rows,
    shape,
    read(first, count) {
      const places = Array.from({ length: count }, (_, row) => place(first + row));
      const start = places.reduce((least, each) => Math.min(least, each));
      const span = rows.read(start, places.reduce((most, each) => Math.max(most, each)) + 1 - start);
      if (places.every((each, row) => each === start + row)) return span;
      const bytes = new Uint8Array(count * size);
      for (const [row, each] of places.entries())
        bytes.set(span.subarray((each - start) * size, (each - start + 1) * size), row * size);
      return bytes;
    },
  };
}

/** A matrix with its sides exchanged. It is held whole once any of it has been read. */
export function transposed(rows: Rows): Rows {
  const [height = 0, width = 0] = rows.shape;
  let source: Float32Array | undefined;
  return {
    path: rows.path,
    type: 'F32',
    shape: [width, height],
    read(first, count) {
      source ??= floatsOf(rows);
      const target = new Float32Array(count * height);
      for (let line = 0; line < height; line++) {
        for (let row = 0; row < count; row++) target[row * height + line] = source[line * width + first + row] ?? 0;
      }
      return bytesIn(target);
    },
  };
}
