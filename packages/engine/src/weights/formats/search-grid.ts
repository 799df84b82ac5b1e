/** A weight is `(code − zero) × scale`, with a code from 0 to 15. */
export interface Grid {
  scale: number;
  zero: number;
}

const TOP = 15;
/**
 * The shares of a block's range that a grid may span. A narrower grid clips the few largest weights and is finer for
 * all the others. For 128 normal numbers the best is about 0.9, and which is best is largely chance.
 */
const SPANS = [0.9, 0.85, 0.95];

/**
 * Finds the grid with the least squared error for the weights from `from` to `to`, and writes their codes from byte `at`.
 * Most of the time that preparing takes is spent here.
 */
export function searchGrid(
  weights: Float32Array,
  from: number,
  to: number,
  rough: boolean,
  best: Grid,
  codes: Uint8Array,
  at: number,
): void {
  let low = 0;
  let high = 0;
  for (let index = from; index < to; index++) {
    const weight = weights[index] as number;
    if (weight < low) low = weight;
    if (weight > high) high = weight;
  }

  let mostExplained = -1;
  let bestInverse = 0;
  for (let turn = 0; turn < (rough ? 1 : SPANS.length); turn++) {
    const inverse = high > low ? TOP / ((high - low) * (SPANS[turn] as number)) : 0;
    const zero = codeOf(TOP / 2 - ((high + low) / 2) * inverse + 0.5);
    let cross = 0;
    let squares = 0;
    for (let index = from; index < to; index++) {
      const weight = weights[index] as number;
      const step = codeOf(weight * inverse + zero + 0.5) - zero;
      cross += step * weight;
      squares += step * step;
    }
    // Given the codes, least squares gives the scale, and the error is the block's energy less this.
    const explained = squares ? (cross * cross) / squares : 0;
    if (explained <= mostExplained) continue;
    mostExplained = explained;
    bestInverse = inverse;
    best.zero = zero;
    best.scale = squares ? cross / squares : 0;
  }

  const shift = best.zero + 0.5;
  for (let index = from, byte = at; index < to; index += 2, byte++) {
    const odd = index + 1 < to ? (weights[index + 1] as number) : 0;
    codes[byte] = codeOf((weights[index] as number) * bestInverse + shift) | (codeOf(odd * bestInverse + shift) << 4);
  }
}

function codeOf(position: number): number {
  const code = position | 0;
  return Math.max(0, Math.min(code, TOP));
}
