import type { Encoding } from '../encodings.ts';
import { float16Values } from '../floats.ts';

/** Decodes the block at byte `at` into `out`, from index `to`. */
type BlockDecoder = (view: DataView, at: number, out: Float32Array, to: number) => void;

const HALVES = float16Values();

export function half(view: DataView, at: number): number {
  return HALVES[view.getUint16(at, true)] ?? 0;
}

/** An encoding from the way to decode one of its blocks. */
export function blocks(size: number, bytes: number, decodeBlock: BlockDecoder): Encoding {
  return {
    size,
    bytes,
    decode(stored, out = new Float32Array((stored.length / bytes) * size)) {
      const view = new DataView(stored.buffer, stored.byteOffset, stored.length);
      for (let at = 0, to = 0; to < out.length; at += bytes, to += size) decodeBlock(view, at, out, to);
      return out;
    },
  };
}
