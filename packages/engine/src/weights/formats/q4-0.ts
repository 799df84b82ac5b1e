import { float16Values } from '../../sources/floats.ts';
import { multiplyBlocks } from './int4.ts';
import type { Packing } from './packing.ts';

const BLOCK = 32;
/** A float16 scale, then 16 bytes whose low halves are the first 16 codes and whose high halves are the rest. */
const STORED_BYTES = 18;

/** GGUF's Q4_0 as the file has it. It is the one type whose values the runtime's fast 4-bit product can take. */
export const q4_0: Packing = {
  bits: 4 + (3 * 32) / BLOCK,
  rotated: false,
  parts: (outputs, inputs) => [
    { type: 'uint8', dimensions: [outputs, inputs / BLOCK, BLOCK / 2] },
    { type: 'float32', dimensions: [outputs, inputs / BLOCK] },
  ],

  async pack({ tensor, recipe: { first, count, factor } }) {
    const stored = tensor.readStored(first, count);
    const halves = float16Values();
    const scales = new Float32Array(stored.length / STORED_BYTES);
    const codes = new Uint8Array((scales.length * BLOCK) / 2);
    const byte = (at: number) => stored[at] as number;
    for (let block = 0, at = 0; block < scales.length; block++, at += STORED_BYTES) {
      scales[block] = (halves[byte(at) | (byte(at + 1) << 8)] as number) * factor;
      for (let pair = 0; pair < 8; pair++) {
        const [even, odd] = [byte(at + 2 + 2 * pair), byte(at + 3 + 2 * pair)];
        codes[16 * block + pair] = (even & 15) | (odd << 4);
        codes[16 * block + 8 + pair] = (even >> 4) | (odd & 0xf0);
      }
    }
    return [codes, scales];
  },

  multiply: (input, parts, outputs) => multiplyBlocks(input, parts, outputs, BLOCK),
};
