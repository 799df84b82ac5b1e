import type { GraphBuilder, Value } from '../graph/graph-builder.ts';
import type { BalanceRecipe, MatrixRecipe, Recipe, WeightFormat } from './recipe.ts';
import { ACTIVATION_RANGE, ACTIVATION_ZERO, blockSize, hadamard } from './rotated-int8.ts';

const FLOAT = Float32Array.BYTES_PER_ELEMENT;
/** The output product is made in slabs of so many tokens, so that no step of loading holds it all. */
const VOCABULARY_SLAB = 16_384;

/** What a graph is built on. */
export interface Weights {
  productsIn(graph: GraphBuilder): Products;
}

/** The prepared file that a graph refers to. */
export interface WeightSource {
  format: WeightFormat;
  /** The file's name in the folder that the session is given. */
  location: string;
  offsetOf(recipe: Recipe): number;
}

/** A linear layer of the checkpoint. */
export interface Linear {
  /** Its name, without `.weight`. */
  name: string;
  outputs: number;
  /** Only these outputs are computed. */
  part?: { first: number; count: number };
  /** Folded into the weights and the bias. */
  factor?: number;
  bias?: boolean;
}

/** Multiplies one input by any number of linear layers, which share the work of quantizing it. */
export type Multiply = (linear: Linear) => Value;

interface Quantized {
  bytes: Value;
  /** The largest magnitude in each row. */
  peak: Value;
  zero: Value;
}

/** Puts a checkpoint's weights into a graph. Activations are `[1, tokens, width]`. */
export class Products {
  readonly #graph: GraphBuilder;
  readonly #source: WeightSource;

  constructor(graph: GraphBuilder, source: WeightSource) {
    this.#graph = graph;
    this.#source = source;
  }

  vector(tensor: string, length: number, { shift = 0, factor = 1 } = {}): Value {
    const offset = this.#source.offsetOf({ kind: 'vector', tensor, shape: [length], shift, factor });
    return this.#floats([length], offset);
  }

  of(input: Value, width: number, { balanced = true } = {}): Multiply {
    const multiply = this.#source.format === 'int8' ? this.#int8(input, width, balanced) : this.#float32(input, width);
    return ({ name, outputs, part = { first: 0, count: outputs }, factor = 1, bias }) => {
      const product = multiply({ kind: 'matrix', tensor: `${name}.weight`, shape: [outputs, width], ...part, factor });
      return bias ? this.#graph.node('Add', [product, this.vector(`${name}.bias`, outputs, { factor })]) : product;
    };
  }

  /** The product that gives the logits. */
  head(input: Value, width: number, linear: Linear): Value {
    // Balancing, which helps every other product, makes this one less accurate.
    const multiply = this.of(input, width, { balanced: false });
    const slabs: Value[] = [];
    for (let first = 0; first < linear.outputs; first += VOCABULARY_SLAB) {
      slabs.push(multiply({ ...linear, part: { first, count: Math.min(VOCABULARY_SLAB, linear.outputs - first) } }));
    }
    return this.#graph.node('Concat', slabs, { axis: 2 });
  }

  #float32(input: Value, width: number): (recipe: MatrixRecipe) => Value {
    return (recipe) =>
      this.#graph.node('MatMul', [input, this.#floats([width, recipe.count], this.#source.offsetOf(recipe))]);
  }

  /** The input is quantized when its first reader comes, and each reader joins the balance that they all share. */
  #int8(input: Value, width: number, balanced: boolean): (recipe: MatrixRecipe) => Value {
    const graph = this.#graph;
    const readers: MatrixRecipe[] = [];
    let quantized: Quantized | undefined;

    return (recipe) => {
      const { tensor, shape, count } = recipe;
      readers.push(recipe);
      quantized ??= this.#quantize(
        balanced ? this.#balance(input, { kind: 'balance', tensor, shape, readers }) : input,
        width,
      );
      const { bytes, peak, zero } = quantized;
      const offset = this.#source.offsetOf(recipe);
      const stored = { location: this.#source.location, offset: offset + count * FLOAT, length: width * count };
      const inputs = [bytes, graph.external('int8', [width, count], stored), peak, this.#floats([count], offset), zero];
      return graph.node('com.microsoft.MatMulIntegerToFloat', inputs);
    };
  }

  #balance(input: Value, recipe: BalanceRecipe): Value {
    return this.#graph.node('Mul', [input, this.#floats([recipe.shape[1]], this.#source.offsetOf(recipe))]);
  }

  /** Each row has its own scale, so one sequence's result never depends on another's in the same pass. */
  #quantize(input: Value, width: number): Quantized {
    const graph = this.#graph;
    const block = blockSize(width);
    const mixer = graph.constant('float32', [block, block], hadamard(block));
    const rotated = graph.reshape(graph.node('MatMul', [graph.reshape(input, -1, block), mixer]), 1, -1, width);
    const peak = graph.node('ReduceMax', [graph.node('Abs', [rotated]), graph.integers(2)]);
    const zero = graph.constant('uint8', [], Uint8Array.of(ACTIVATION_ZERO));
    // A row of zeros becomes arbitrary bytes here, and zeros again when the product is scaled by its peak.
    const unit = graph.node('Div', [rotated, peak]);
    return { bytes: graph.node('QuantizeLinear', [unit, graph.scalar(1 / ACTIVATION_RANGE), zero]), peak, zero };
  }

  #floats(dimensions: number[], offset: number): Value {
    const length = dimensions.reduce((bytes, side) => bytes * side, FLOAT);
    return this.#graph.external('float32', dimensions, { location: this.#source.location, offset, length });
  }
}
