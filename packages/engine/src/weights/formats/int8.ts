/**
 * Eight bits, with one scale for each output and one for each token.
 *
 * Without VNNI, x86 adds each two neighbouring byte products in 16 bits and saturates in silence. Activations therefore
 * stay within 1 to 221, and two neighbouring weights sum to at most 148 after rounding: 221 × 148 fits. Activations get
 * the larger share, since rounding them does more harm.
 */
import type { GraphBuilder, Value } from '../../graph/graph-builder.ts';
import type { Input, Kernel, Packing } from './packing.ts';

export const ACTIVATION_ZERO = 111;
export const ACTIVATION_RANGE = 110;
const WEIGHT_RANGE = 127;
const PAIR_RANGE = 147;
/** The scale of a row of zeros. */
const SMALLEST_SCALE = 1e-30;
const INTEGER_PRODUCT = 'com.microsoft.MatMulIntegerToFloat';
const BLOCK = 128;

export const int8: Packing = {
  bits: 8,
  rotated: true,
  parts: (outputs, inputs) => [
    { type: 'float32', dimensions: [outputs] },
    { type: 'int8', dimensions: [inputs, outputs] },
  ],

  async pack(matrix) {
    const kernel: Kernel = (graph, rows) => quantizeWeights(graph, rows, matrix.recipe.shape[1]);
    const [steps, values] = (await matrix.map(kernel)) as [Uint8Array, Uint8Array];
    return [steps, await matrix.transpose(values, 'int8')];
  },

  /** Each row has its own scale, so one sequence's result never depends on another's in the same pass. */
  multiply(input, [steps = '', weights = ''], outputs) {
    const { graph, value, once } = input;
    if (!graph.has(INTEGER_PRODUCT)) return multiplyInBlocks(input, steps, weights, outputs);
    const zero = graph.constant('uint8', [], Uint8Array.of(ACTIVATION_ZERO));
    const { bytes, peak } = once(() => {
      const peak = peakOf(graph, value);
      // A row of zeros becomes arbitrary bytes here, and zeros again when the product is scaled by its peak.
      const unit = graph.node('Div', [value, peak]);
      return { bytes: graph.node('QuantizeLinear', [unit, graph.scalar(1 / ACTIVATION_RANGE), zero]), peak };
    });
    return graph.node(INTEGER_PRODUCT, [bytes, weights, peak, steps, zero]);
  },
};

/** The same numbers, as unsigned codes in blocks. The runtime works those out once, when it loads the graph. */
function multiplyInBlocks({ graph, value, width }: Input, steps: Value, weights: Value, outputs: number): Value {
  const blocks = Math.ceil(width / BLOCK);
  const rows = graph.node('Pad', [graph.node('Transpose', [weights]), graph.integers(0, 0, 0, blocks * BLOCK - width)]);
  const codes = graph.node('BitwiseXor', [graph.cast(rows, 'uint8'), graph.constant('uint8', [], Uint8Array.of(128))]);
  const scale = graph.reshape(graph.node('Mul', [steps, graph.scalar(ACTIVATION_RANGE)]), outputs, 1);
  const parts = [
    graph.reshape(codes, outputs, blocks, BLOCK),
    graph.node('Expand', [scale, graph.integers(1, blocks)]),
  ];
  const attributes = { K: width, N: outputs, bits: 8, block_size: BLOCK, accuracy_level: 4 };
  return graph.node('com.microsoft.MatMulNBits', [value, ...parts], attributes);
}

function quantizeWeights(graph: GraphBuilder, rows: Value, width: number): ReturnType<Kernel> {
  const over = (value: Value, range: number) => graph.node('Div', [value, graph.scalar(range)]);
  const from = (start: number, end: number) =>
    graph.node('Slice', [rows, graph.integers(start), graph.integers(end), graph.integers(2)]);
  const starts = Float32Array.from({ length: width - 1 }, (_, index) => 1 - (index % 2));
  const sums = graph.node('Add', [from(0, width - 1), from(1, width)]);
  const pairs = over(
    peakOf(graph, graph.node('Mul', [sums, graph.constant('float32', [width - 1], starts)])),
    PAIR_RANGE,
  );
  const scale = graph.node('Max', [over(peakOf(graph, rows), WEIGHT_RANGE), pairs, graph.scalar(SMALLEST_SCALE)]);
  const zero = graph.constant('int8', [], Int8Array.of(0));
  const values = graph.node('QuantizeLinear', [graph.node('Div', [rows, scale]), graph.scalar(1), zero]);
  // The graph scales by a token's peak, so the rest of an activation's step is folded in here.
  return [
    [over(scale, ACTIVATION_RANGE), 'float32'],
    [values, 'int8'],
  ];
}

function peakOf(graph: GraphBuilder, rows: Value): Value {
  return graph.node('ReduceMax', [graph.node('Abs', [rows]), graph.integers(2)]);
}
