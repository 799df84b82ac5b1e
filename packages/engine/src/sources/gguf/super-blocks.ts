// ggml's types in blocks of 256, whose groups of 16 or 32 have small whole scales under the block's float16 one.
import { blocks, half } from './blocks.ts';
import { IQ4_LEVELS, lookUp } from './small-blocks.ts';

/** Q4_K and Q5_K pack eight scales (`part` 0) and eight minimums (`part` 1) of 6 bits into 12 bytes. */
function sixBits(view: DataView, at: number, group: number, part: 0 | 1): number {
  const byte = view.getUint8(at + 4 * part + (group & 3));
  if (group < 4) return byte & 63;
  return ((view.getUint8(at + 4 + group) >> (4 * part)) & 15) | ((byte >> 6) << 4);
}

/** Where the 2-bit codes of a group of 16 start, and how far they are shifted: 32 bytes hold 128 weights. */
const twoBitPlace = (group: number) => 32 * (group >> 3) + 16 * (group & 1);
const twoBitShift = (group: number) => group & 6;

export const SUPER_BLOCKS = {
  // 16 bytes of scales and minimums, 64 of codes, then the scale of each.
  Q2_K: blocks(256, 84, (view, at, out, to) => {
    for (let group = 0; group < 16; group++) {
      const pair = view.getUint8(at + group);
      const scale = half(view, at + 80) * (pair & 15);
      const least = half(view, at + 82) * (pair >> 4);
      const codes = at + 16 + twoBitPlace(group);
      const shift = twoBitShift(group);
      for (let index = 0; index < 16; index++) {
        out[to + 16 * group + index] = ((view.getUint8(codes + index) >> shift) & 3) * scale - least;
      }
    }
  }),

  // 32 bytes of third bits, 64 of low bits, 12 of scales, then their scale.
  Q3_K: blocks(256, 110, (view, at, out, to) => {
    for (let group = 0; group < 16; group++) {
      const low = (view.getUint8(at + 96 + (group & 7)) >> (4 * (group >> 3))) & 15;
      const high = (view.getUint8(at + 104 + (group & 3)) >> (2 * (group >> 2))) & 3;
      const scale = half(view, at + 108) * ((low | (high << 4)) - 32);
      const thirds = at + 16 * (group & 1);
      const codes = at + 32 + twoBitPlace(group);
      const shift = twoBitShift(group);
      for (let index = 0; index < 16; index++) {
        const third = (view.getUint8(thirds + index) >> (group >> 1)) & 1;
        out[to + 16 * group + index] = (((view.getUint8(codes + index) >> shift) & 3) + 4 * third - 4) * scale;
      }
    }
  }),

  // The scale of the scales and of the minimums, 12 bytes of those, then 128 of codes: 32 bytes hold two groups.
  Q4_K: blocks(256, 144, (view, at, out, to) => {
    for (let group = 0; group < 8; group++) {
      const scale = half(view, at) * sixBits(view, at + 4, group, 0);
      const least = half(view, at + 2) * sixBits(view, at + 4, group, 1);
      const codes = at + 16 + 32 * (group >> 1);
      const shift = 4 * (group & 1);
      for (let index = 0; index < 32; index++) {
        out[to + 32 * group + index] = ((view.getUint8(codes + index) >> shift) & 15) * scale - least;
      }
    }
  }),

  // As Q4_K, with 32 bytes of fifth bits before the codes.
  Q5_K: blocks(256, 176, (view, at, out, to) => {
    for (let group = 0; group < 8; group++) {
      const scale = half(view, at) * sixBits(view, at + 4, group, 0);
      const least = half(view, at + 2) * sixBits(view, at + 4, group, 1);
      const codes = at + 48 + 32 * (group >> 1);
      const shift = 4 * (group & 1);
      for (let index = 0; index < 32; index++) {
        const fifth = (view.getUint8(at + 16 + index) >> group) & 1;
        out[to + 32 * group + index] = (((view.getUint8(codes + index) >> shift) & 15) | (fifth << 4)) * scale - least;
      }
    }
  }),

  // 128 bytes of low halves, 64 of high bits, 16 of scales, then their scale.
  Q6_K: blocks(256, 210, (view, at, out, to) => {
    for (let group = 0; group < 16; group++) {
      const scale = half(view, at + 208) * view.getInt8(at + 192 + group);
      const lows = at + 64 * (group >> 3) + 16 * (group & 3);
      const highs = at + 128 + twoBitPlace(group);
      const shift = twoBitShift(group);
      for (let index = 0; index < 16; index++) {
        const low = (view.getUint8(lows + index) >> (group & 4)) & 15;
        const high = (view.getUint8(highs + index) >> shift) & 3;
        out[to + 16 * group + index] = ((low | (high << 4)) - 32) * scale;
      }
    }
  }),

  // The scale, 2 bytes of the groups' high bits, 4 of their low halves, then eight groups as in IQ4_NL.
  IQ4_XS: blocks(256, 136, (view, at, out, to) => {
    for (let group = 0; group < 8; group++) {
      const high = (view.getUint16(at + 2, true) >> (2 * group)) & 3;
      const low = (view.getUint32(at + 4, true) >>> (4 * group)) & 15;
      const scale = half(view, at) * ((low | (high << 4)) - 32);
      lookUp(view, at + 8 + 16 * group, out, to + 32 * group, scale, IQ4_LEVELS);
    }
  }),
};
