import type { Rope } from '../architectures/architecture.ts';

/** A row for each position. Angles are rounded to float32, as they were when the model was trained. */
export function ropeTables({ frequencies, gain }: Rope, positions: readonly number[]) {
  const cosines = new Float32Array(positions.length * frequencies.length);
  const sines = new Float32Array(cosines.length);
  let index = 0;
  for (const position of positions) {
    for (const frequency of frequencies) {
      const angle = Math.fround(position * Math.fround(frequency));
      cosines[index] = Math.cos(angle) * gain;
      sines[index++] = Math.sin(angle) * gain;
    }
  }
  return { cosines, sines };
}

/** For each of `count` tokens from `position` on: 0 for what it sees of the cache and of the new tokens, else -∞. */
export function attentionMask(position: number, count: number, capacity: number, window = Infinity): Float32Array {
  const width = capacity + count;
  const mask = new Float32Array(count * width).fill(-Infinity);
  for (let token = 0; token < count; token++) {
    const row = token * width;
    const oldest = Math.max(0, position + token + 1 - window);
    mask.fill(0, row + oldest, row + position);
    mask.fill(0, row + capacity + Math.max(0, oldest - position), row + capacity + token + 1);
  }
  return mask;
}
