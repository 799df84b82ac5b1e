import { ATTRIBUTE_TYPES, ELEMENT_TYPES, type ElementType, EXTERNAL_LOCATION, encodeModel } from './onnx-schema.ts';

/** The name of a tensor in a graph. The empty name leaves an optional input out. */
export type Value = string;

/** A bare number is an integer. */
type Attribute = number | string | readonly number[] | { float: number } | { graph: object };

/** Where a tensor's bytes lie in a file beside the graph. */
export interface ExternalData {
  location: string;
  offset: number;
  length: number;
}

/** Writes an ONNX graph, a node at a time. An operator of another domain is named as `com.microsoft.QuickGelu`. */
export class GraphBuilder {
  #nodes: object[] = [];
  readonly #initializers: object[] = [];
  /** Those of the graph or the branch that is being written. */
  #ownInitializers = this.#initializers;
  readonly #inputs = new Map<Value, object>();
  readonly #outputs: object[] = [];
  readonly #constants = new Map<string, Value>();
  #names = 0;
  #depth = 0;
  readonly #lacks: readonly string[];

  constructor(lacks: readonly string[] = []) {
    this.#lacks = lacks;
  }

  /** Whether the device that the graph is for has an operator. */
  has(operator: string): boolean {
    return !this.#lacks.includes(operator);
  }

  /** Whether nodes are being written into a branch, from where no value can be an output. */
  get inBranch(): boolean {
    return this.#depth > 0;
  }

  /** Declares an input, unless it has been declared already. */
  input(name: string, type: ElementType): Value {
    this.#inputs.set(name, declare(name, type));
    return name;
  }

  output(name: string, value: Value): void {
    this.#nodes.push({ operator: 'Identity', inputs: [value], outputs: [name] });
    this.expose(name, 'float32');
  }

  /** Makes a node's result an output under the name that it has, which spares the copy that {@link output} makes. */
  expose(value: Value, type: ElementType): void {
    this.#outputs.push(declare(value, type));
  }

  /** Equal constants are stored once. */
  constant(type: ElementType, dimensions: readonly number[], values: ArrayBufferView): Value {
    const data = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
    const key = `${type} ${dimensions} ${data.toString('base64')}`;
    const name = this.#constants.get(key) ?? this.#initializer(this.#initializers, type, dimensions, { data });
    this.#constants.set(key, name);
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant('int64', [values.length], BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): Value {
    return this.constant('float32', [], Float32Array.of(value));
  }

  /**
   * The runtime packs no weights that lie two graphs out from their node, and keeps the file's pages mapped for any that
   * are not the outermost graph's. So weights are a branch's own only where they have to be.
   */
  external(type: ElementType, dimensions: readonly number[], data: ExternalData): Value {
    const external = Object.entries(data).map(([key, value]) => ({ key, value: String(value) }));
    const list = this.#depth > 1 ? this.#ownInitializers : this.#initializers;
    return this.#initializer(list, type, dimensions, { external, location: EXTERNAL_LOCATION });
  }

  /** Adds a node with one output. */
  node(operator: string, inputs: readonly Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.nodeWithOutputs(operator, inputs, 1, attributes)(0);
  }

  /** Adds a node, and returns a function that names its outputs by index. */
  nodeWithOutputs(
    operator: string,
    inputs: readonly Value[],
    count: number,
    attributes: Record<string, Attribute> = {},
  ): (index: number) => Value {
    const dot = operator.lastIndexOf('.');
    const name = this.#name(operator.slice(dot + 1));
    const output = (index: number) => `${name}.${index}`;
    this.#nodes.push({
      name,
      domain: operator.slice(0, Math.max(dot, 0)),
      operator: operator.slice(dot + 1),
      inputs,
      outputs: Array.from({ length: count }, (_, index) => output(index)),
      attributes: Object.entries(attributes).map(([key, value]) => ({ name: key, ...encodeAttribute(value) })),
    });
    return output;
  }

  reshape(value: Value, ...shape: number[]): Value {
    return this.node('Reshape', [value, this.integers(...shape)]);
  }

  cast(value: Value, type: ElementType): Value {
    return this.node('Cast', [value], { to: ELEMENT_TYPES[type] });
  }

  /** Only the nodes of the branch that is taken run. Each branch must end in a node of its own. */
  choose(condition: Value, whenTrue: () => Value, whenFalse: () => Value): Value {
    return this.chooseSeveral(
      condition,
      1,
      () => [whenTrue()],
      () => [whenFalse()],
    )(0);
  }

  /** The same for branches with `count` results, each from a node of the branch. */
  chooseSeveral(
    condition: Value,
    count: number,
    whenTrue: () => Value[],
    whenFalse: () => Value[],
  ): (index: number) => Value {
    const branches = { then_branch: this.#branch(whenTrue), else_branch: this.#branch(whenFalse) };
    return this.nodeWithOutputs('If', [condition], count, branches);
  }

  /** Cuts the last axis into parts of these sizes. */
  split(value: Value, ...sizes: number[]): (index: number) => Value {
    return this.nodeWithOutputs('Split', [value, this.integers(...sizes)], sizes.length, { axis: -1 });
  }

  encode(): Uint8Array {
    return encodeModel({
      name: 'decoder',
      nodes: this.#nodes,
      initializers: this.#initializers,
      inputs: [...this.#inputs.values()],
      outputs: this.#outputs,
    });
  }

  #branch(build: () => Value[]): Attribute {
    const outer = [this.#nodes, this.#ownInitializers] as const;
    [this.#nodes, this.#ownInitializers] = [[], []];
    this.#depth++;
    const outputs = build().map((value) => declare(value, 'float32'));
    const graph = { name: this.#name('branch'), nodes: this.#nodes, initializers: this.#ownInitializers, outputs };
    this.#depth--;
    [this.#nodes, this.#ownInitializers] = outer;
    return { graph };
  }

  #initializer(list: object[], type: ElementType, dimensions: readonly number[], content: object): Value {
    const name = this.#name('constant');
    list.push({ name, type: ELEMENT_TYPES[type], dimensions, ...content });
    return name;
  }

  #name(kind: string): string {
    return `${kind}_${this.#names++}`;
  }
}

function declare(name: string, type: ElementType): object {
  return { name, type: { tensor: { element: ELEMENT_TYPES[type] } } };
}

function encodeAttribute(value: Attribute): object {
  if (typeof value === 'number') return { type: ATTRIBUTE_TYPES.integer, integer: value };
  if (typeof value === 'string') return { type: ATTRIBUTE_TYPES.text, text: Buffer.from(value) };
  if ('float' in value) return { type: ATTRIBUTE_TYPES.float, ...value };
  if ('graph' in value) return { type: ATTRIBUTE_TYPES.graph, ...value };
  return { type: ATTRIBUTE_TYPES.integers, integers: value };
}
