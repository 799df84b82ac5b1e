import type { Capture, Node } from '../grammar/nodes.ts';
import type { Position } from './position.ts';

/** What a reading must still match after its terminal. Stacks share their tails, and may fork into several. */
export class Stack {
  /** The node to match next. Without one, reading goes on with each of `below`; if there is none, the reply may end. */
  readonly node: Node | undefined;
  readonly below: Stack[];
  /** The capture that ends here, and the offset at which it began. */
  capture: Capture | undefined = undefined;
  start = 0;
  /** The expansion that made it by calling a rule, and the last one that passed through here. */
  maker: object | undefined = undefined;
  visit: object | undefined = undefined;
  /** Where reading is once the terminal above has ended, with the sequels of captures in outline. */
  outline: Position | undefined = undefined;
  #first: Stack | undefined = undefined;
  #pushed: Map<Node, Stack> | undefined = undefined;

  constructor(node?: Node, below: Stack[] = []) {
    this.node = node;
    this.below = below;
  }

  /** The same node gives the same stack, which is how loops and equal readings are noticed. */
  push(node: Node): Stack {
    this.#first ??= new Stack(node, [this]);
    if (this.#first.node === node) return this.#first;
    this.#pushed ??= new Map();
    let stack = this.#pushed.get(node);
    if (!stack) {
      stack = new Stack(node, [this]);
      this.#pushed.set(node, stack);
    }
    return stack;
  }

  /** The stacks that this one only forks into, or else itself. */
  get branches(): readonly Stack[] {
    return this.node || this.capture || this.below.length === 0 ? [this] : this.below;
  }
}

/** A stack that goes on as any of these does. */
export function fork(stacks: readonly Stack[]): Stack {
  const branches = [...new Set(stacks.flatMap((stack) => stack.branches))];
  return stacks.find((stack) => stack.branches.length === branches.length) ?? new Stack(undefined, branches);
}
