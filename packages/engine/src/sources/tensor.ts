import { TenonError } from '@tenon/core';
import { encodingOf, type TensorType } from './encodings.ts';
import { damaged } from './files.ts';
import { bytesIn, floatsOf, picked, type Rows, rowBytesOf, sizeOf } from './rows.ts';
import { scaledRows } from './scaled-rows.ts';
import { type ExpertPart, expertRows } from './stacked-experts.ts';

/** Stands for the logarithm of a rate that has been rounded to 0. */
const LEAST_LOGARITHM = -100;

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
  /** The file holds `-exp(x)` for each number `x` of a vector. */
  exponentiated?: boolean;
  /** Those of FP8 or MXFP4, in safetensors. */
  scales?: StoredTensor;
  expert?: ExpertPart;
}

/** A text model's tensors, named as the blocks ask for them. Plain data, which can be posted to a thread. */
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
}

/** Finds a tensor that the architecture needs, in the shape that it needs. As a vector, any shape of that size will do. */
export function requireTensor(tensors: TensorFiles, name: string, shape: readonly number[]): Tensor {
  const stored = tensors.get(name);
  if (!stored) {
    throw new TenonError('damaged_file', `The checkpoint has no tensor ${name}, which its configuration calls for.`, {
      remedy: 'Fetch the model again.',
    });
  }
  const whole = scaledRows(name, stored);
  const rows = stored.expert ? expertRows(whole, stored.expert) : whole;
  const isVector = shape.length === 1;
  if (isVector ? sizeOf(rows.shape) !== shape[0] : String(rows.shape) !== String(shape)) {
    throw damaged(rows.path, `${name} has the shape [${rows.shape}], but the configuration calls for [${shape}]`);
  }
  const { interleavedHead: head, shift = 0, exponentiated } = stored;
  if (isVector && (head || shift || exponentiated || rows.shape.length !== 1)) {
    const restore = (value = 0) => (exponentiated ? Math.max(Math.log(-value), LEAST_LOGARITHM) : value - shift);
    const read = () =>
      bytesIn(floatsOf(rows).map((_, index, values) => restore(values[head ? storedRow(index, head) : index])));
    return tensorOf(name, { path: rows.path, type: 'F32', shape, read });
  }
  return tensorOf(name, head ? picked(rows, shape, (row) => storedRow(row, head)) : rows);
}

function tensorOf(name: string, rows: Rows): Tensor {
  const { read: readStored, ...facts } = rows;
  const { decode } = encodingOf(facts.type);
  return {
    ...facts,
    name,
    rowBytes: rowBytesOf(rows),
    readStored,
    read: (first, count) => decode(readStored(first, count)),
  };
}

/** Where a row lies in a file that has shuffled the two halves of each head together. */
function storedRow(row: number, head: number): number {
  const place = row % head;
  return row - place + (place < head / 2 ? 2 * place : 2 * place - head + 1);
}
