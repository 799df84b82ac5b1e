// Writes small GGUF files, sound or not.

/** A whole number is stored as uint32, and any other as float32. A buffer is a type and a value, already encoded. */
export type Entry = string | number | boolean | Buffer | string[] | number[];

/** The shape is outermost first. Without `offset`, a tensor follows the one before it. */
export interface TensorEntry {
  name: string;
  shape: number[];
  data: ArrayBufferView;
  /** ggml's number for it. The default is F32. */
  type?: number;
  offset?: number;
}

const ALIGNMENT = 32;

export const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
export const uint64 = (value: number | bigint): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function encode(entry: Entry): Buffer {
  if (Buffer.isBuffer(entry)) return entry;
  if (typeof entry === 'boolean') return Buffer.concat([uint32(7), Buffer.of(Number(entry))]);
  const items = [entry].flat();
  const isWhole = items.every((item) => Number.isInteger(item) && Number(item) >= 0);
  const type = typeof items[0] === 'string' ? 8 : isWhole ? 4 : 6;
  const values = items.map((item) =>
    typeof item === 'string' ? text(item) : isWhole ? uint32(item) : Buffer.from(Float32Array.of(item).buffer),
  );
  return Buffer.concat([
    ...(Array.isArray(entry) ? [uint32(9), uint32(type), uint64(items.length)] : [uint32(type)]),
    ...values,
  ]);
}

export function ggufFile(metadata: Record<string, Entry | undefined>, tensors: TensorEntry[] = []): Buffer {
  const entries = Object.entries(metadata).flatMap(([key, entry]) =>
    entry === undefined ? [] : [Buffer.concat([text(key), encode(entry)])],
  );
  const data = tensors.map(({ data }) => padded(Buffer.from(data.buffer, data.byteOffset, data.byteLength)));
  const places = tensors.flatMap(({ name, shape, type = 0, offset }, index) => [
    text(name),
    uint32(shape.length),
    ...shape.toReversed().map(uint64),
    uint32(type),
    uint64(offset ?? data.slice(0, index).reduce((sum, { length }) => sum + length, 0)),
  ]);
  const start = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  return Buffer.concat([padded(Buffer.concat([...start, ...entries, ...places])), ...data]);
}
