import type { Codes, Encoding } from '../encodings.ts';
import { float16Values } from '../floats.ts';

/** How many weights share a scale in `Codes`. */
export const GROUP = 32;

/** Decodes the block at byte `at` into `out`, from index `to`. */
type BlockDecoder = (view: DataView, at: number, out: Float32Array, to: number) => void;
/** The same, into the block's codes, with a scale and an offset for each group. */
type BlockSplitter = (view: DataView, at: number, out: Codes, to: number) => void;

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

/** An encoding of 16 even steps, from the way to take one of its blocks apart. */
export function gridBlocks(size: number, bytes: number, splitBlock: BlockSplitter): Encoding {
  const codes = (stored: Uint8Array): Codes => {
    const view = new DataView(stored.buffer, stored.byteOffset, stored.length);
    const count = (stored.length / bytes) * size;
    const groups = () => new Float32Array(count / GROUP);
    const out = { codes: new Uint8Array(count), scales: groups(), offsets: groups() };
    for (let at = 0, to = 0; to < count; at += bytes, to += size) splitBlock(view, at, out, to);
    return out;
  };
  return { size, bytes, codes, decode: (stored, room) => widen(codes(stored), room) };
}

function widen({ codes, scales, offsets }: Codes, out: Float32Array = new Float32Array(codes.length)): Float32Array {
  for (let group = 0; group < scales.length; group++) {
    const scale = scales[group] ?? 0;
    const offset = offsets[group] ?? 0;
    for (let index = group * GROUP, end = index + GROUP; index < end; index++) {
      out[index] = (codes[index] ?? 0) * scale + offset;
    }
  }
  return out;
}
