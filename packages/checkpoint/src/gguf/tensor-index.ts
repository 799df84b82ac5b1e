import type { ModelFile } from '@tenon/core';
import type { FileSource } from '../files/model-files.ts';
import { type GgufTensor, type Header, readHeader } from './header.ts';
import { damagedGguf } from './metadata.ts';

/** Holds one factor for each pair of a head's features. */
const ROPE_TENSOR = /^rope_(?:freqs|factors_long|factors_short)\.weight$/;
const MAX_ROPE_FACTORS = 1024;

/** What an engine needs to know of a GGUF file before it fetches the weights. */
export interface TensorIndex {
  architecture: string;
  /** The entries under the architecture's name, such as `attention.head_count`. */
  settings: Record<string, unknown>;
  /** Those that are really settings, RoPE's factors, come with their `values`. */
  tensors: (GgufTensor & { values?: number[] })[];
}

/** Reads the header of each part, and gives the first's entries with the tensors of all. */
export async function readParts(source: FileSource, parts: readonly ModelFile[]): Promise<Header> {
  const headers: Header[] = [];
  for (const [index, part] of parts.entries()) {
    const header = await readHeader(source, part);
    const place = header.metadata.get('split.no', 'number') ?? 0;
    const count = header.metadata.get('split.count', 'number') || 1;
    if (place !== index || count !== parts.length) {
      throw damagedGguf(part.name, `it is part ${place + 1} of ${count}, but named as ${index + 1} of ${parts.length}`);
    }
    headers.push(header);
  }
  const { metadata } = headers[0] as Header;
  const tensors = headers.flatMap((header) => header.tensors);
  const names = new Set<string>();
  for (const { name, file } of tensors) {
    if (names.has(name)) throw damagedGguf(file, `it holds ${JSON.stringify(name)} twice`);
    names.add(name);
  }
  return { metadata, tensors };
}

export async function tensorIndexOf(source: FileSource, { metadata, tensors }: Header): Promise<TensorIndex> {
  const architecture = metadata.get('general.architecture', 'string');
  if (architecture === undefined) throw damagedGguf(metadata.file, 'it names no architecture');
  const withValues = async (tensor: GgufTensor) => {
    const { name, type, shape, file, offset, room } = tensor;
    const [count = 0] = shape;
    if (type !== 'F32' || count > MAX_ROPE_FACTORS || 4 * count > room) {
      throw damagedGguf(file, `${JSON.stringify(name)} is no short list of float32`);
    }
    const bytes = await source.read(file, offset, 4 * count);
    return { ...tensor, values: Array.from({ length: count }, (_, index) => bytes.readFloatLE(4 * index)) };
  };
  const listed: TensorIndex['tensors'] = [];
  for (const tensor of tensors) listed.push(ROPE_TENSOR.test(tensor.name) ? await withValues(tensor) : tensor);
  return { architecture, settings: metadata.under(`${architecture}.`), tensors: listed };
}
