import { graphsOf, type OnnxGraph, type OnnxModel, type OnnxNode, type OnnxTensor } from './model.ts';

const [UINT8, INT8, INT32] = [2, 3, 6];
const [INTEGER_ATTRIBUTE, TENSOR_ATTRIBUTE] = [2, 4];
const HALF_RANGE = 128;
/** Older operator sets cannot add bytes. */
const BYTE_ADD_VERSION = 14;

/** Where an operator takes a quantized weight, by index of input. */
type Slot = { weight: number; zero: number; scale?: number };

/** The operators that multiply unsigned by signed bytes, and `DequantizeLinear`, which the runtime fuses into them. */
const SLOTS = new Map<string, Slot[]>([
  ['MatMulInteger', [{ weight: 1, zero: 3 }]],
  ['MatMulIntegerToFloat', [{ weight: 1, scale: 3, zero: 5 }]],
  ['DynamicQuantizeMatMul', [{ weight: 1, scale: 2, zero: 3 }]],
  ['QLinearMatMul', [{ weight: 3, scale: 4, zero: 5 }]],
  ['QLinearConv', [{ weight: 3, scale: 4, zero: 5 }]],
  ['QGemm', [{ weight: 3, scale: 4, zero: 5 }]],
  ['QAttention', [{ weight: 1, scale: 4, zero: 7 }]],
  ['DynamicQuantizeLSTM', [1, 2].map((weight) => ({ weight, scale: 6 + 2 * weight, zero: 7 + 2 * weight }))],
  ['DequantizeLinear', [{ weight: 0, scale: 1, zero: 2 }]],
]);

/** Operators whose output has the type of their first input. */
const MOVERS = new Set(['Identity', 'Transpose', 'Reshape', 'Squeeze', 'Unsqueeze', 'Slice', 'Split', 'Concat']);

/**
 * Adds 128 to each signed weight and to its zero point, which changes no product and selects the unsigned kernels.
 * The runtime folds the added nodes when it loads the graph. Says whether there were any such weights.
 *
 * The runtime's own `session.x64quantprecision` does the same, but misses weights inside `If` and newer operator sets,
 * and fails on a weight that two nodes share.
 */
export function makeWeightsUnsigned(model: OnnxModel): boolean {
  const version = model.operatorSets.find(({ domain }) => domain === '' || domain === 'ai.onnx')?.version ?? 0;
  const graphs = graphsOf(model.graph);
  let changed = false;
  const visit = (graph: OnnxGraph, outer: ReadonlySet<string>) => {
    const signed = new Set([...outer, ...graph.initializers.filter(isSigned).map(({ name }) => name)]);
    const writer = new Writer(`unsigned.${graphs.indexOf(graph)}`, version >= BYTE_ADD_VERSION ? UINT8 : INT32);
    for (const node of graph.nodes) {
      if (givesSigned(node, signed)) for (const output of node.outputs) signed.add(output);
      for (const attribute of node.attributes) if (attribute.graph) visit(attribute.graph, signed);
      for (const slot of SLOTS.get(node.operator) ?? []) {
        if (!signed.has(node.inputs[slot.weight] ?? '') && !signed.has(node.inputs[slot.zero] ?? '')) continue;
        writer.shiftInputs(node, slot);
        changed = true;
      }
      writer.nodes.push(node);
    }
    graph.nodes = writer.nodes;
  };
  if (model.graph) visit(model.graph, new Set());
  return changed;
}

function isSigned(tensor: OnnxTensor | null | undefined): boolean {
  return tensor?.type === INT8;
}

function givesSigned({ operator, inputs, attributes }: OnnxNode, signed: ReadonlySet<string>): boolean {
  if (operator === 'Constant') return attributes.some(({ tensor }) => isSigned(tensor));
  if (operator === 'QuantizeLinear' && inputs[2]) return signed.has(inputs[2]);
  if (MOVERS.has(operator)) return signed.has(inputs[0] ?? '');
  const type = operator === 'Cast' ? 'to' : 'output_dtype';
  return attributes.some(({ name, integer }) => name === type && Number(integer) === INT8);
}

/** Collects one graph's nodes, with the new ones among them. */
class Writer {
  readonly nodes: OnnxNode[] = [];
  readonly #prefix: string;
  readonly #sumType: number;
  readonly #shifted = new Map<string, string>();

  constructor(prefix: string, sumType: number) {
    this.#prefix = prefix;
    this.#sumType = sumType;
  }

  shiftInputs({ inputs }: OnnxNode, { weight, scale, zero }: Slot): void {
    while (inputs.length <= zero) inputs.push('');
    inputs[weight] = this.#shift(inputs[weight] ?? '');
    inputs[zero] = inputs[zero] ? this.#shift(inputs[zero]) : this.#zeroLike(scale && inputs[scale]);
  }

  #shift(value: string): string {
    const known = this.#shifted.get(value);
    if (known) return known;
    const sum = this.#add('Add', [this.#cast(value, this.#sumType), this.#cast(this.#half(), this.#sumType)]);
    const shifted = this.#sumType === UINT8 ? sum : this.#cast(sum, UINT8);
    this.#shifted.set(value, shifted);
    return shifted;
  }

  /** A zero point that was left out is 0, in the shape of the scale. */
  #zeroLike(scale: string | 0 | undefined): string {
    return scale ? this.#add('Expand', [this.#half(), this.#add('Shape', [scale])]) : this.#half();
  }

  #half(): string {
    const tensor = { name: '', type: UINT8, dimensions: [], data: Uint8Array.of(HALF_RANGE) };
    return this.#add('Constant', [], [{ name: 'value', type: TENSOR_ATTRIBUTE, tensor }]);
  }

  #cast(value: string, type: number): string {
    return this.#add('Cast', [value], [{ name: 'to', type: INTEGER_ATTRIBUTE, integer: type }]);
  }

  #add(operator: string, inputs: string[], attributes: OnnxNode['attributes'] = []): string {
    const output = `${this.#prefix}.${this.nodes.length}`;
    this.nodes.push({ operator, inputs, outputs: [output], attributes });
    return output;
  }
}
