import { type ModelFile, messageOf } from '@tenon/core';
import type { FileSource } from '../files/model-files.ts';
import { BadHeader, type Frame, frameHeader, MoreBytes } from './frame.ts';
import { damagedGguf, Metadata } from './metadata.ts';

const FIRST_READ_BYTES = 2 ** 20;
const DEFAULT_ALIGNMENT = 32;

/** Where a tensor lies. */
export interface GgufTensor {
  name: string;
  /** As ggml names it, such as `Q4_K`. */
  type: string;
  /** Outermost first, as in PyTorch. */
  shape: number[];
  file: string;
  offset: number;
  /** The bytes up to the next tensor, or to the end of the file. */
  room: number;
}

export interface Header {
  metadata: Metadata;
  tensors: GgufTensor[];
}

/** Reads one file's header, and none of its weights. */
export async function readHeader(source: FileSource, file: ModelFile): Promise<Header> {
  const frame = await readFrame(source, file);
  const { gguf, GGMLQuantizationType } = await import('@huggingface/gguf');
  // Given a `fetch`, the library makes no request of its own.
  const parsed = await gguf('https://header.invalid', { fetch: rangesOf(frame.rest) }).catch((cause) => {
    throw damagedGguf(file.name, messageOf(cause));
  });
  const values = Object.entries(parsed.metadata).map(([key, value]) => [key, () => plain(value)] as const);
  const metadata = new Metadata(file.name, new Map<string, () => unknown>([...values, ...frame.texts]));

  const alignment = metadata.get('general.alignment', 'number') ?? DEFAULT_ALIGNMENT;
  const dataStart = Math.ceil(frame.length / alignment) * alignment;
  const placed = parsed.tensorInfos.map(({ name, dtype, shape, offset }) => ({
    name,
    type: GGMLQuantizationType[dtype] ?? `number ${dtype}`,
    shape: shape.map(Number).reverse(),
    file: file.name,
    offset: dataStart + Number(offset),
  }));
  placed.sort((one, other) => one.offset - other.offset);
  const tensors = placed.map((tensor, index) => {
    const name = JSON.stringify(tensor.name);
    if (tensor.offset >= file.size) throw damagedGguf(file.name, `it ends before ${name} starts`);
    if (tensor.offset % alignment) throw damagedGguf(file.name, `${name} is not aligned`);
    const room = (placed[index + 1]?.offset ?? file.size) - tensor.offset;
    if (room === 0) throw damagedGguf(file.name, `${name} overlaps another tensor`);
    return { ...tensor, room };
  });
  return { metadata, tensors };
}

/** A header does not state its length, so what has been read is doubled until it holds all. */
async function readFrame(source: FileSource, { name, size }: ModelFile): Promise<Frame> {
  for (let bytes = Buffer.alloc(0); ; ) {
    const length = Math.min(bytes.length || FIRST_READ_BYTES, size - bytes.length);
    const more = await source.read(name, bytes.length, length);
    if (more.length < length) throw damagedGguf(name, 'it has become shorter');
    bytes = Buffer.concat([bytes, more]);
    try {
      return frameHeader(bytes, size);
    } catch (error) {
      if (!(error instanceof MoreBytes)) throw error instanceof BadHeader ? damagedGguf(name, error.message) : error;
    }
  }
}

function rangesOf(bytes: Buffer): typeof fetch {
  return async (_url, init) => {
    const [first = 0, last = 0] = new Headers(init?.headers).get('range')?.match(/\d+/g)?.map(Number) ?? [];
    return new Response(new Uint8Array(bytes.subarray(first, last + 1)));
  };
}

function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === 'bigint' ? Number(value) : value;
}
