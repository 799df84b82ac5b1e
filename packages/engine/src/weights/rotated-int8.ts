/**
 * Rotated int8. A few huge activations would take the whole 8-bit range, so each block of input features is mixed by a
 * Hadamard matrix, in the graph, and the weights likewise, once. The matrix is orthogonal, so the product is unchanged.
 *
 * Without VNNI, x86 adds each two neighbouring byte products in 16 bits and saturates in silence. Activations therefore
 * stay within 1 to 181, and two neighbouring weights sum to at most 181 after rounding: 181 × 181 fits.
 */
export const ACTIVATION_ZERO = 91;
export const ACTIVATION_RANGE = 90;
const WEIGHT_RANGE = 127;
const PAIR_RANGE = 180;
const LARGEST_BLOCK = 64;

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

/** Rotates a matrix of one row for each output, in place, and quantizes it with a scale for each row. */
export function quantize(matrix: Float32Array, width: number): { values: Int8Array; scales: Float32Array } {
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(matrix.length / width);
  for (let output = 0; output < scales.length; output++) {
    const row = matrix.subarray(output * width, (output + 1) * width);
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
