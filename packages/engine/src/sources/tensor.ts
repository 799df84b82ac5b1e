import { TenonError } from '@tenon/core';
import { unsupported } from '../architectures/config.ts';
import { bytesOf, type Codes, decode, encodingOf, isTensorType, type TensorType } from './encodings.ts';
import { damaged, readBytes } from './files.ts';

/** Where a tensor lies. It is known to be inside its file. */
export interface StoredTensor {
  path: string;
  type: string;
  shape: number[];
  offset: number;
  /** The size of a head, if the file alternates the rows of its two halves. */
  interleavedHead?: number;
  /** What the file has added to each number of a vector. */
  shift?: number;
}

/** A text model's tensors, named as in transformers without `model.`. Plain data, which can be posted to a thread. */
export type TensorFiles = ReadonlyMap<string, StoredTensor>;

/** A tensor as transformers would hold it, read by rows along its last side. A vector is one row. */
export interface Tensor {
  name: string;
  path: string;
  shape: readonly number[];
  type: TensorType;
  /** The size of a row in the file. */
  rowBytes: number;
  read(first: number, count: number): Float32Array;
  /** The rows in their own encoding, for `decode`. */
  readStored(first: number, count: number): Uint8Array;
  /** Present if the file has quantized the tensor to an even grid of 4 bits. */
  readCodes?: ((first: number, count: number) => Codes) | undefined;
}

/** Finds a tensor that the architecture needs, in the shape that it needs. */
export function requireTensor(tensors: TensorFiles, name: string, shape: readonly number[]): Tensor {
  const stored = tensors.get(name);
  if (!stored) {
    throw new TenonError('damaged_file', `The checkpoint has no tensor ${name}, which its configuration calls for.`, {
      remedy: 'Fetch the model again.',
    });
  }
  const { path, type, offset } = stored;
  if (!isTensorType(type)) throw unsupported(`${name} from numbers of type ${type}`);
  if (String(stored.shape) !== String(shape)) {
    throw damaged(path, `${name} has the shape [${stored.shape}], but the configuration calls for [${shape}]`);
  }
  const width = shape.at(-1) ?? 1;
  const { interleavedHead: head, shift } = stored;
  if (shape.length === 1 && (head || shift)) {
    const values = decode(type, readBytes(path, offset, bytesOf(type, width)));
    const restored = values.map((_, index) => (values[head ? storedRow(index, head) : index] ?? 0) - (shift ?? 0));
    return tensorOf({ name, path, shape, type: 'F32' }, () => new Uint8Array(restored.slice().buffer));
  }
  const rowBytes = bytesOf(type, width);
  const readRows = (first: number, count: number) => readBytes(path, offset + first * rowBytes, count * rowBytes);
  return tensorOf({ name, path, shape, type }, head ? deinterleaving(readRows, rowBytes, head) : readRows);
}

function tensorOf(facts: Pick<Tensor, 'name' | 'path' | 'shape' | 'type'>, readStored: Tensor['readStored']): Tensor {
  const { decode, codes } = encodingOf(facts.type);
  return {
    ...facts,
    rowBytes: bytesOf(facts.type, facts.shape.at(-1) ?? 1),
    readStored,
    read: (first, count) => decode(readStored(first, count)),
    readCodes: codes && ((first, count) => codes(readStored(first, count))),
  };
}

/** Where a row lies in a file that has shuffled the two halves of each head together. */
function storedRow(row: number, head: number): number {
  const place = row % head;
  return row - place + (place < head / 2 ? 2 * place : 2 * place - head + 1);
}

function deinterleaving(readRows: Tensor['readStored'], rowBytes: number, head: number): Tensor['readStored'] {
  return (first, count) => {
    const start = first - (first % head);
    const heads = readRows(start, Math.ceil((first + count) / head) * head - start);
    const rows = new Uint8Array(count * rowBytes);
    for (let row = 0; row < count; row++) {
      const from = (storedRow(first + row, head) - start) * rowBytes;
      rows.set(heads.subarray(from, from + rowBytes), row * rowBytes);
    }
    return rows;
  };
}
