import { statSync } from 'node:fs';
import type { ModelFile, ModelFiles } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { Checkpoint } from './checkpoint.ts';
import { bytesOf, isTensorType } from './encodings.ts';
import { damaged, readBytes } from './files.ts';
import { BYTE_TYPES, withScales } from './scaled-rows.ts';
import { respelt } from './spellings.ts';
import { withExpertsApart } from './stacked-experts.ts';
import type { StoredTensor, TensorFiles } from './tensor.ts';

const SINGLE_FILE = 'model.safetensors';
const INDEX_FILE = 'model.safetensors.index.json';
/** Real headers stay under a megabyte. */
export const MAX_HEADER_BYTES = 16 * 2 ** 20;
const LENGTH_BYTES = 8;

/** A checkpoint as transformers saves it. */
export async function findSafetensors(files: ModelFiles): Promise<Checkpoint | undefined> {
  const config = await files.json('config.json');
  const shards = config && (await findShards(files));
  if (!shards) return undefined;
  const fetch = async () => {
    const paths: string[] = [];
    for (const { name } of shards) paths.push(await files.path(name));
    return readShards(paths);
  };
  return { config, shards, fetch };
}

async function findShards(files: ModelFiles): Promise<ModelFile[] | undefined> {
  const listed = await files.list();
  const single = listed.find(({ name }) => name === SINGLE_FILE);
  if (single) return [single];
  const index = await files.json(INDEX_FILE);
  if (!index) return undefined;
  if (!isObject(index.weight_map)) throw damaged(INDEX_FILE, 'it has no weight_map');
  return [...new Set(Object.values(index.weight_map))].map((home) => {
    const shard = listed.find(({ name }) => name === home);
    if (!shard) throw damaged(INDEX_FILE, `it names ${JSON.stringify(home)}, which ${files.id} does not have`);
    return shard;
  });
}

/** The text model's tensors from all shards. */
export function readShards(paths: readonly string[]): TensorFiles {
  const tensors = paths.flatMap((path) => [...readHeader(path)]);
  return withExpertsApart(withScales(new Map(tensors.map(([name, tensor]) => [respelt(name), tensor]))));
}

/** Lists a file's tensors, having checked that each lies inside it. */
function readHeader(path: string): Map<string, StoredTensor> {
  const { size } = statSync(path);
  const headerLength = Number(new DataView(readBytes(path, 0, LENGTH_BYTES).buffer).getBigUint64(0, true));
  if (headerLength > MAX_HEADER_BYTES) throw damaged(path, 'it does not start with a safetensors header');
  const header = parseObject(readBytes(path, LENGTH_BYTES, headerLength));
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
    const count = shape.reduce((product, side) => product * side, 1);
    const bytes = isTensorType(type) ? bytesOf(type, count) : BYTE_TYPES.includes(type) ? count : undefined;
    if (bytes !== undefined && bytes !== end - start) {
      throw damaged(path, `the size of ${name} does not fit its shape`);
    }
    tensors.set(name, { path, type, shape, offset: dataStart + start });
  }
  return tensors;
}

function parseObject(bytes: Uint8Array): Record<string, unknown> | undefined {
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
