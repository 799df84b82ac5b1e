import type { State } from '../automata/state.ts';
import { type Capture, force, type Node, type Rule, restOf } from '../grammar/nodes.ts';
import type { Budget } from '../limits.ts';
import { fork, Stack } from './stack.ts';

/** One way to read the text so far: a place in a terminal, and what follows that. */
export interface Reading {
  readonly state: State;
  readonly stack: Stack;
}

/** Every way to read the text so far. */
export interface Position {
  readonly readings: readonly Reading[];
  /** Whether the reply may end here. */
  readonly accepts: boolean;
  /** Whether it was reached through the start or end of a capture, and so holds for one text only. */
  readonly captures: boolean;
  /** Whether it is an outline that lacks some readings. */
  readonly partial: boolean;
}

/** The bytes that have been read, for captures. */
export interface Input {
  readonly length: number;
  textFrom(start: number): string;
}

/** Joins readings that are in the same state, so that ambiguity does not multiply them. */
export function merge(budget: Budget, readings: Reading[]): Reading[] {
  if (readings.length < 2) return readings;
  budget.check('readings', readings.length, 'The ambiguity of the grammar');
  if (readings.length === 2 && readings[0]?.state !== readings[1]?.state) return readings;
  const stacks = new Map<State, Stack[]>();
  for (const { state, stack } of readings) {
    const others = stacks.get(state);
    if (others) others.push(stack);
    else stacks.set(state, [stack]);
  }
  if (stacks.size === readings.length) return readings;
  return Array.from(stacks, ([state, all]) => {
    const stack = all.length === 1 && all[0] ? all[0] : fork(all);
    budget.spend(stack.below.length);
    return { state, stack };
  });
}

/** Where reading is once a terminal above `stack` has ended, as far as that does not depend on the text. */
export function outlineAfter(budget: Budget, stack: Stack): Position {
  stack.outline ??= new Expansion(budget, undefined).run([stack]);
  return stack.outline;
}

/** Where reading is once the terminals above these stacks have ended. */
export function positionAfter(budget: Budget, stacks: readonly Stack[], input: Input): Position {
  const only = stacks.length === 1 ? stacks[0] : undefined;
  if (only?.outline && !only.outline.captures) return only.outline;
  const position = new Expansion(budget, input).run(stacks);
  if (only && !position.captures) only.outline = position;
  return position;
}

/** Follows stacks down to the terminals that can come next, entering each rule once, as a GLL parser does. */
class Expansion {
  readonly #budget: Budget;
  readonly #input: Input | undefined;
  readonly #readings: Reading[] = [];
  readonly #pending: Stack[] = [];
  #calls: Map<Rule, Stack> | undefined;
  /** Marks the stacks that this expansion has made or passed. */
  readonly #mark = {};
  #accepts = false;
  #captures = false;
  #partial = false;

  constructor(budget: Budget, input: Input | undefined) {
    this.#budget = budget;
    this.#input = input;
  }

  run(stacks: readonly Stack[]): Position {
    for (const stack of stacks) this.#pending.push(stack);
    for (let stack = this.#pending.pop(); stack; stack = this.#pending.pop()) {
      this.#budget.spend(1);
      if (stack.visit === this.#mark) continue;
      stack.visit = this.#mark;
      if (stack.below.length === 0) this.#accepts = true;
      for (const below of stack.below) {
        if (stack.capture) this.#enter(this.#sequelOf(stack.capture, stack.start), below);
        else if (stack.node) this.#enter(stack.node, below);
        else this.#pending.push(below);
      }
    }
    const readings = merge(this.#budget, this.#readings);
    return { readings, accepts: this.#accepts, captures: this.#captures, partial: this.#partial };
  }

  #sequelOf(capture: Capture, start: number): Node {
    this.#captures = true;
    return this.#input ? capture.sequel(this.#input.textFrom(start)) : capture.outline;
  }

  #enter(node: Node, stack: Stack): void {
    this.#budget.spend(1);
    switch (node.kind) {
      case 'terminal':
        this.#readings.push({ state: node.state, stack });
        if (node.state.accepts) this.#pending.push(stack);
        break;
      case 'sequence':
        this.#enter(node.head, stack.push(node.tail));
        break;
      case 'choice':
        for (const option of node.options) this.#enter(option, stack);
        break;
      case 'repeat':
        if (node.min === 0) this.#pending.push(stack);
        this.#enter(node.item, stack.push(restOf(node)));
        break;
      case 'lazy':
        this.#pending.push(stack.push(force(node)));
        break;
      case 'rule':
        this.#call(node, stack);
        break;
      case 'capture': {
        this.#captures = true;
        const end = new Stack(undefined, [stack]);
        end.capture = node;
        end.start = this.#input?.length ?? 0;
        this.#enter(node.inner, end);
        break;
      }
      case 'empty':
        this.#pending.push(stack);
        break;
      case 'unknown':
        this.#partial = true;
    }
  }

  #call(rule: Rule, stack: Stack): void {
    this.#calls ??= new Map();
    // A call from an earlier position gains no more callers. Skipping it keeps recursion on the right from piling up.
    const callers = stack.maker === this.#mark ? [stack] : stack.branches;
    let call = this.#calls.get(rule);
    if (!call) {
      call = new Stack();
      call.maker = this.#mark;
      this.#calls.set(rule, call);
      this.#pending.push(call.push(rule.body));
    }
    this.#budget.spend(callers.length + (call.below.length >> 4));
    for (const caller of callers) {
      if (call.below.includes(caller)) continue;
      call.below.push(caller);
      // The rule has already matched the empty text.
      if (call.visit) this.#pending.push(caller);
    }
  }
}
