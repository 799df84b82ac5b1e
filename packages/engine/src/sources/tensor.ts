import { TenonError } from '@tenon/core';
import { unsupported } from '../architectures/config.ts';
import { bytesOf, type Codes, encodingOf, isTensorType, type TensorType } from './encodings.ts';
import { damaged, readBytes } from './files.ts';

/** Where a tensor lies. It is known to be inside its file. */
export interface StoredTensor {
  path: string;
  type: string;
  shape: number[];
  offset: number;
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
  const { decode, codes } = encodingOf(type);
  const rowBytes = bytesOf(type, shape.at(-1) ?? 1);
  const readStored = (first: number, count: number) => readBytes(path, offset + first * rowBytes, count * rowBytes);
  return {
    name,
    path,
    shape,
    type,
    rowBytes,
    readStored,
    read: (first, count) => decode(readStored(first, count)),
    readCodes: codes && ((first, count) => codes(readStored(first, count))),
  };
}
