// ggml's types in blocks of 32. Of 16 bytes of codes, the low halves are the first 16 weights and the high the rest.
import { blocks, half } from './blocks.ts';

/** The uneven steps of the IQ4 types. */
export const IQ4_LEVELS = Int8Array.of(-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113);
/** The numbers of FP4 (E2M1), doubled. */
const FP4_LEVELS = Int8Array.of(0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12);
const FP4_SCALES = Float32Array.from({ length: 256 }, (_, exponent) => 2 ** (exponent - 128));

function fourBits(view: DataView, at: number, out: Float32Array, to: number, scale: number, offset: number): void {
  for (let index = 0; index < 16; index++) {
    const byte = view.getUint8(at + index);
    out[to + index] = (byte & 15) * scale + offset;
    out[to + index + 16] = (byte >> 4) * scale + offset;
  }
}

/** The fifth bits come first, as one word. */
function fiveBits(view: DataView, at: number, out: Float32Array, to: number, scale: number, offset: number): void {
  const high = view.getInt32(at, true);
  for (let index = 0; index < 16; index++) {
    const byte = view.getUint8(at + 4 + index);
    out[to + index] = ((byte & 15) | (((high >> index) & 1) << 4)) * scale + offset;
    out[to + index + 16] = ((byte >> 4) | (((high >> (index + 16)) & 1) << 4)) * scale + offset;
  }
}

export function lookUp(
  view: DataView,
  at: number,
  out: Float32Array,
  to: number,
  scale: number,
  levels: Int8Array,
): void {
  for (let index = 0; index < 16; index++) {
    const byte = view.getUint8(at + index);
    out[to + index] = (levels[byte & 15] ?? 0) * scale;
    out[to + index + 16] = (levels[byte >> 4] ?? 0) * scale;
  }
}

export const SMALL_BLOCKS = {
  Q4_0: blocks(32, 18, (view, at, out, to) => fourBits(view, at + 2, out, to, half(view, at), -8 * half(view, at))),
  Q4_1: blocks(32, 20, (view, at, out, to) => fourBits(view, at + 4, out, to, half(view, at), half(view, at + 2))),
  Q5_0: blocks(32, 22, (view, at, out, to) => fiveBits(view, at + 2, out, to, half(view, at), -16 * half(view, at))),
  Q5_1: blocks(32, 24, (view, at, out, to) => fiveBits(view, at + 4, out, to, half(view, at), half(view, at + 2))),
  Q8_0: blocks(32, 34, (view, at, out, to) => {
    const scale = half(view, at);
    for (let index = 0; index < 32; index++) out[to + index] = view.getInt8(at + 2 + index) * scale;
  }),
  IQ4_NL: blocks(32, 18, (view, at, out, to) => lookUp(view, at + 2, out, to, half(view, at), IQ4_LEVELS)),
  MXFP4: blocks(32, 17, (view, at, out, to) =>
    lookUp(view, at + 1, out, to, FP4_SCALES[view.getUint8(at)] ?? 0, FP4_LEVELS),
  ),
};
