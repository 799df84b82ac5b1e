import type { GraphBuilder, Value } from '../graph/graph-builder.ts';
import type { Ports } from '../graph/ports.ts';
import { bytesOfPart, type Input, type Packing, type Part } from './formats/packing.ts';
import type { BalanceRecipe, MatrixRecipe, Recipe } from './recipe.ts';
import { rotate } from './rotation.ts';

/** The output product is made in slabs of so many tokens, so that no step of loading holds it all. */
const VOCABULARY_SLAB = 16_384;

/** What a graph is built on. */
export interface Weights {
  productsIn(graph: GraphBuilder, ports: Ports): Products;
}

/** The prepared file that a graph refers to. */
export interface WeightSource {
  /** The file's name in the folder that the session is given. */
  location: string;
  /** Says whether an input is balanced. It is asked once for each that a rotated packing reads. */
  balances(recipe: BalanceRecipe, input: Value): boolean;
  offsetOf(recipe: Recipe): number;
  packingOf(recipe: MatrixRecipe): Packing;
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

/** Puts a checkpoint's weights into a graph. Activations are `[1, tokens, width]`. */
export class Products {
  readonly #graph: GraphBuilder;
  readonly #source: WeightSource;

  constructor(graph: GraphBuilder, source: WeightSource) {
    this.#graph = graph;
    this.#source = source;
  }

  vector(tensor: string, length: number, { shift = 0, factor = 1 } = {}): Value {
    return this.#floats({ kind: 'vector', tensor, shape: [length], shift, factor }, length);
  }

  of(value: Value, width: number, { head = false } = {}): Multiply {
    const graph = this.#graph;
    const inputs = new Map<Packing, Input>();
    let balance: BalanceRecipe | undefined;
    let rotated: Value | undefined;

    return ({ name, outputs, part = { first: 0, count: outputs }, factor = 1, bias }) => {
      const recipe: MatrixRecipe = {
        kind: 'matrix',
        tensor: `${name}.weight`,
        shape: [outputs, width],
        ...part,
        factor,
      };
      balance ??= { kind: 'balance', tensor: recipe.tensor, shape: recipe.shape, readers: [], head };
      balance.readers.push(recipe);
      const packing = this.#source.packingOf(recipe);
      if (packing.rotated) rotated ??= rotate(graph, this.#balanced(value, balance), width);
      const input = inputs.get(packing) ?? sharedInput(graph, (packing.rotated && rotated) || value, width);
      inputs.set(packing, input);
      const product = packing.multiply(input, this.#stored(recipe, packing.parts(part.count, width)), part.count);
      return bias ? graph.node('Add', [product, this.vector(`${name}.bias`, outputs, { factor })]) : product;
    };
  }

  /** The product that gives the logits. */
  head(input: Value, width: number, linear: Linear): Value {
    const multiply = this.of(input, width, { head: true });
    const slabs: Value[] = [];
    for (let first = 0; first < linear.outputs; first += VOCABULARY_SLAB) {
      slabs.push(multiply({ ...linear, part: { first, count: Math.min(VOCABULARY_SLAB, linear.outputs - first) } }));
    }
    return this.#graph.node('Concat', slabs, { axis: 2 });
  }

  #balanced(input: Value, recipe: BalanceRecipe): Value {
    if (!this.#source.balances(recipe, input)) return input;
    return this.#graph.node('Mul', [input, this.#floats(recipe, recipe.shape[1])]);
  }

  #floats(recipe: Recipe, length: number): Value {
    return this.#stored(recipe, [{ type: 'float32', dimensions: [length] }])[0] as Value;
  }

  #stored(recipe: Recipe, parts: Part[]): Value[] {
    let end = this.#source.offsetOf(recipe);
    return parts.map((part) => {
      const data = { location: this.#source.location, offset: end, length: bytesOfPart(part) };
      end += data.length;
      return this.#graph.external(part.type, part.dimensions, data);
    });
  }
}

function sharedInput(graph: GraphBuilder, value: Value, width: number): Input {
  let shared: unknown;
  const once = <T>(write: () => T) => {
    shared ??= write();
    return shared as T;
  };
  return { graph, value, width, once };
}
