import { open } from 'node:fs/promises';
import { isObject, TenonError } from '@tenon/core';
import { unsupported } from '../architectures/config.ts';
import { FLOAT_BYTES, type FloatType, isFloatType } from './floats.ts';

/** Real headers stay under a megabyte. */
export const MAX_HEADER_BYTES = 16 * 2 ** 20;
const LENGTH_BYTES = 8;

/** Where a tensor lies in a safetensors file. */
export interface StoredTensor {
  path: string;
  type: string;
  shape: number[];
  offset: number;
  length: number;
}

/** A tensor that is known to hold floats, as many as its shape says. */
export interface FloatTensor extends StoredTensor {
  type: FloatType;
}

/** Lists a file's tensors, having checked that each lies inside it. */
export async function readHeader(path: string): Promise<Map<string, StoredTensor>> {
  const file = await open(path);
  const { size } = await file.stat().finally(() => file.close());
  const headerLength = Number(new DataView(await readBytes(path, 0, LENGTH_BYTES)).getBigUint64(0, true));
  if (headerLength > MAX_HEADER_BYTES) throw damaged(path, 'it does not start with a safetensors header');
  const header = parseObject(await readBytes(path, LENGTH_BYTES, headerLength));
  if (!header) throw damaged(path, 'its header is not a JSON object');

  const dataStart = LENGTH_BYTES + headerLength;
  const tensors = new Map<string, StoredTensor>();
  for (const [name, entry] of Object.entries(header)) {
    if (name === '__metadata__') continue;
    const { dtype: type, shape, data_offsets: range } = isObject(entry) ? entry : {};
    const [start, end] = isSizes(range) ? range : [];
    if (typeof type !== 'string' || !isSizes(shape) || start === undefined || end === undefined || end < start) {
      throw damaged(path, `the entry of ${name} is malformed`);
    }
    if (dataStart + end > size) throw damaged(path, `it ends before ${name} does`);
    if (isFloatType(type) && shape.reduce<number>((bytes, side) => bytes * side, FLOAT_BYTES[type]) !== end - start) {
      throw damaged(path, `the size of ${name} does not fit its shape`);
    }
    tensors.set(name, { path, type, shape, offset: dataStart + start, length: end - start });
  }
  return tensors;
}

/** The text model's tensors from all shards, named as in a plain decoder without its `model.` prefix. */
export async function readCheckpoint(paths: readonly string[]): Promise<Map<string, StoredTensor>> {
  const tensors = new Map<string, StoredTensor>();
  for (const path of paths) {
    for (const [name, tensor] of await readHeader(path)) {
      tensors.set(name.replace(/^(?:(?:model|language_model)\.){1,2}/, ''), tensor);
    }
  }
  return tensors;
}

/** Finds a tensor that the architecture needs, in the shape that it needs. */
export function requireTensor(
  tensors: ReadonlyMap<string, StoredTensor>,
  name: string,
  shape: readonly number[],
): FloatTensor {
  const tensor = tensors.get(name);
  if (!tensor) {
    throw new TenonError('damaged_file', `The checkpoint has no tensor ${name}, which its config.json calls for.`, {
      remedy: 'Fetch the model again.',
    });
  }
  const { type } = tensor;
  if (!isFloatType(type)) throw unsupported(`${name} from numbers of type ${type}`);
  if (String(tensor.shape) !== String(shape)) {
    throw damaged(tensor.path, `${name} has the shape [${tensor.shape}], but config.json calls for [${shape}]`);
  }
  return { ...tensor, type };
}

export async function readBytes(path: string, offset: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const file = await open(path);
  try {
    for (let done = 0; done < length; ) {
      const { bytesRead } = await file.read(bytes, done, length - done, offset + done);
      if (bytesRead === 0) throw damaged(path, 'it is cut short');
      done += bytesRead;
    }
  } finally {
    await file.close();
  }
  return bytes.buffer;
}

export function damaged(path: string, problem: string): TenonError {
  return new TenonError('damaged_file', `${path} is damaged: ${problem}.`, { remedy: 'Fetch the model again.' });
}

function parseObject(bytes: ArrayBuffer): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(bytes));
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isSizes(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}
