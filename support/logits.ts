import type { Forward } from '../packages/engine/src/forward.ts';

/** Token ids that are the same at every call. */
export function someTokens(count: number, vocabularySize: number, seed = 1): number[] {
  return Array.from(
    { length: count },
    (_, index) => 3 + ((seed * 7919 + index * index * 31 + index) % (vocabularySize - 3)),
  );
}

/** The logits of every token, from passes of these sizes, the last of which is repeated. */
export async function logitsOf(forward: Forward, tokens: number[], sizes = [tokens.length]): Promise<Float32Array> {
  const all = new Float32Array(tokens.length * forward.vocabularySize);
  for (let position = 0, turn = 0; position < tokens.length; turn++) {
    const piece = tokens.slice(position, position + (sizes[turn] ?? sizes.at(-1) ?? 1));
    const [rows = []] = await forward.pass([{ sequence: 0, position, tokens: piece, rows: piece.length }]);
    all.set(rows, position * forward.vocabularySize);
    position += piece.length;
  }
  forward.release(0);
  return all;
}

/** Not a number if the lengths differ or a value is not finite, so that no comparison holds. */
export function largestGap(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let gap = one.length === other.length && one.length > 0 ? 0 : Number.NaN;
  for (let index = 0; index < one.length; index++)
    gap = Math.max(gap, Math.abs(Number(one[index]) - Number(other[index])));
  return gap;
}

/** The mean over rows of the Kullback-Leibler divergence from the exact distribution. */
export function meanDivergence(exact: Float32Array, rough: Float32Array, width: number): number {
  let sum = 0;
  for (let start = 0; start < exact.length; start += width) {
    const roughRow = logSoftmax(rough.subarray(start, start + width));
    for (const [id, log] of logSoftmax(exact.subarray(start, start + width)).entries()) {
      sum += Math.exp(log) * (log - Number(roughRow[id]));
    }
  }
  return sum / (exact.length / width);
}

function logSoftmax(row: Float32Array): Float64Array {
  const logits = new Float64Array(row);
  const top = logits.reduce((most, logit) => Math.max(most, logit));
  const total = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  return logits.map((logit) => logit - total);
}
