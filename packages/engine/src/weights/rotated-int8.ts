/**
 * Rotated int8. A few huge activations would take the whole 8-bit range, so each block of input features is mixed by a
 * Hadamard matrix, in the graph, and the weights likewise, once. The matrix is orthogonal, so the product is unchanged.
 *
 * Mixing also spreads rounding error evenly over the features, though some have far larger weights than others. So each
 * feature is first multiplied by the size of its weights, and they are divided by it: every feature then counts alike.
 *
 * Without VNNI, x86 adds each two neighbouring byte products in 16 bits and saturates in silence. Activations therefore
 * stay within 1 to 221, and two neighbouring weights sum to at most 148 after rounding: 221 × 148 fits. Activations get
 * the larger share, since rounding them does more harm.
 */
export const ACTIVATION_ZERO = 111;
export const ACTIVATION_RANGE = 110;
const WEIGHT_RANGE = 127;
const PAIR_RANGE = 147;
const LARGEST_BLOCK = 64;
/** Keeps a feature that no weight reads from dividing by zero. */
const SMALLEST_GAIN = 1e-3;

/** The largest power of two that divides the width, up to 64. */
export function blockSize(width: number): number {
  return Math.min(width & -width, LARGEST_BLOCK);
}

/** Multiplies each block by the normalised Hadamard matrix, in place. */
export function rotate(values: Float32Array, block: number): void {
  let stride = 1;
  for (; 4 * stride <= block; stride *= 4) mixFours(values, stride);
  if (stride < block) mixPairs(values, stride);
}

/** Two rounds of {@link mixPairs} in one. Most of the time that preparing takes is spent here. */
function mixFours(values: Float32Array, stride: number): void {
  for (let start = 0; start < values.length; start += 4 * stride) {
    for (let index = start; index < start + stride; index++) {
      const a = values[index] ?? 0;
      const b = values[index + stride] ?? 0;
      const c = values[index + 2 * stride] ?? 0;
      const d = values[index + 3 * stride] ?? 0;
      values[index] = (a + b + (c + d)) * 0.5;
      values[index + stride] = (a - b + (c - d)) * 0.5;
      values[index + 2 * stride] = (a + b - (c + d)) * 0.5;
      values[index + 3 * stride] = (a - b - (c - d)) * 0.5;
    }
  }
}

function mixPairs(values: Float32Array, stride: number): void {
  for (let start = 0; start < values.length; start += 2 * stride) {
    for (let index = start; index < start + stride; index++) {
      const a = values[index] ?? 0;
      const b = values[index + stride] ?? 0;
      values[index] = (a + b) * Math.SQRT1_2;
      values[index + stride] = (a - b) * Math.SQRT1_2;
    }
  }
}

/** The matrix that {@link rotate} multiplies by. */
export function hadamard(block: number): Float32Array {
  const matrix = new Float32Array(block * block);
  for (let index = 0; index < block; index++) matrix[index * block + index] = 1;
  rotate(matrix, block);
  return matrix;
}

/** Adds the square of each weight to the sum for its input feature. */
export function addSquares(sums: Float64Array, matrix: Float32Array): void {
  for (let start = 0; start < matrix.length; start += sums.length) {
    for (let input = 0; input < sums.length; input++) {
      const weight = matrix[start + input] ?? 0;
      sums[input] = (sums[input] ?? 0) + weight * weight;
    }
  }
}

/** The size of each feature's weights beside the average, from the sums of their squares. */
export function gainsOf(sums: Float64Array): Float32Array {
  const mean = sums.reduce((total, sum) => total + sum, 0) / sums.length;
  return Float32Array.from(sums, (sum) => (mean ? Math.max(Math.sqrt(sum / mean), SMALLEST_GAIN) : 1));
}

/** Divides a matrix of one row for each output by the gains and rotates it, in place. Each row gets its own scale. */
export function quantize(matrix: Float32Array, gains: Float32Array): { values: Int8Array; scales: Float32Array } {
  const width = gains.length;
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(matrix.length / width);
  for (let output = 0; output < scales.length; output++) {
    const row = matrix.subarray(output * width, (output + 1) * width);
    for (let input = 0; input < width; input++) row[input] = (row[input] ?? 0) / (gains[input] ?? 1);
    rotate(row, blockSize(width));
    const scale = scaleOf(row);
    scales[output] = scale;
    const inverse = scale ? 1 / scale : 0;
    for (let input = 0; input < width; input++) {
      values[output * width + input] = Math.floor((row[input] ?? 0) * inverse + 0.5);
    }
  }
  return { values, scales };
}

function scaleOf(row: Float32Array): number {
  let single = 0;
  let pair = 0;
  for (let index = 0; index < row.length; index += 2) {
    const even = row[index] ?? 0;
    const odd = row[index + 1] ?? 0;
    if (Math.abs(even) > single) single = Math.abs(even);
    if (Math.abs(odd) > single) single = Math.abs(odd);
    if (Math.abs(even + odd) > pair) pair = Math.abs(even + odd);
  }
  return Math.max(single / WEIGHT_RANGE, pair / PAIR_RANGE);
}
