import { decodeBfloat16, decodeFloat16, decodeFloat32 } from './floats.ts';
import { SMALL_BLOCKS } from './gguf/small-blocks.ts';
import { SUPER_BLOCKS } from './gguf/super-blocks.ts';

/** One way to store numbers: in blocks of `size`, each of so many `bytes`. A row is a whole number of blocks. */
export interface Encoding {
  size: number;
  bytes: number;
  /** `room`, of just the result's size, may be used for it. */
  decode(bytes: Uint8Array, room?: Float32Array): Float32Array;
}

const ENCODINGS = {
  F32: { size: 1, bytes: 4, decode: decodeFloat32 },
  F16: { size: 1, bytes: 2, decode: decodeFloat16 },
  BF16: { size: 1, bytes: 2, decode: decodeBfloat16 },
  ...SMALL_BLOCKS,
  ...SUPER_BLOCKS,
} satisfies Record<string, Encoding>;

/** The types that can be read, as safetensors and GGUF name them. */
export type TensorType = keyof typeof ENCODINGS;

export const TENSOR_TYPES = Object.keys(ENCODINGS) as TensorType[];

export function isTensorType(name: unknown): name is TensorType {
  return typeof name === 'string' && Object.hasOwn(ENCODINGS, name);
}

export function encodingOf(type: TensorType): Encoding {
  return ENCODINGS[type];
}

/** The size of so many numbers. */
export function bytesOf(type: TensorType, count: number): number {
  return (count / ENCODINGS[type].size) * ENCODINGS[type].bytes;
}

/** Widens whole rows to float32. The result may share the bytes' buffer, or be `room`, which has just its size. */
export function decode(type: TensorType, bytes: Uint8Array, room?: Float32Array): Float32Array {
  return ENCODINGS[type].decode(bytes, room);
}
