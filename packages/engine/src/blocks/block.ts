import type { Architecture } from '../architectures/architecture.ts';
import type { Device } from '../devices/device.ts';
import type { GraphBuilder, Value } from '../graph/graph-builder.ts';
import type { Ports, Rows } from '../graph/ports.ts';
import type { StateSpec, StateType } from '../state/state.ts';
import type { Products } from '../weights/products.ts';

/** What every block's description starts with. */
export interface Described<Kind extends string> {
  kind: Kind;
  /** The RMS norms around the block, by their names in a layer. The layer applies them. */
  norms: { before?: string; after?: string };
}

/** What all nodes of one graph are written with. */
export interface Scope {
  graph: GraphBuilder;
  ports: Ports;
  products: Products;
  device: Device;
  model: Architecture;
}

/** Where a block stands. */
export interface LayerScope extends Scope {
  index: number;
  /** What the names of the layer's tensors start with. */
  name: string;
  /** The indexes of the states that the block asked for. */
  states: number[];
  /**
   * The rows that the block is given, and those that it returns. They differ for the last mixer that has state: it must
   * see every token, but from there on only the wanted rows matter.
   */
  rows: { input: Rows; output: Rows };
  /** Takes the rows of the output from a value that has those of the input. */
  narrow(value: Value): Value;
}

/** One kind of mixer or feed-forward block. */
export interface Block<Description> {
  /** Throws for a description that cannot be built. */
  check?(description: Description): void;
  /** What a sequence keeps for this block from run to run. */
  states?(description: Description, type: StateType): StateSpec[];
  /** Writes the nodes from `[1, rows, hidden size]` to what is added to the hidden state. */
  build(description: Description, input: Value, scope: LayerScope): Value;
}
