import type { State } from '../automata/state.ts';
import { ACCEPTS, DEAD_ENTRY, FIRED, ROW, type Transitions, UNKNOWN_ENTRY } from '../automata/transitions.ts';
import type { TokenIndex } from './token-index.ts';

/** Runs automata down the trie of tokens. What it finds piles up in its public fields until the caller takes it. */
export class Walker {
  /** The first `count` of `found` are the tokens that were read to their end. */
  readonly found: Int32Array;
  count = 0;
  /** The nodes at which the automaton accepts, and below which it refused a token. */
  exits: number[] = [];
  /** The nodes at which a trigger fired. */
  triggers: number[] = [];
  readonly #index: TokenIndex;
  readonly #transitions: Transitions;
  /** By depth on the path being walked: the entry of the state, and the node if it is an exit not yet listed. */
  readonly #entries: Int32Array;
  readonly #open: Int32Array;

  constructor(index: TokenIndex, transitions: Transitions) {
    this.#index = index;
    this.#transitions = transitions;
    this.found = new Int32Array(index.vocabulary.size * 2);
    this.#entries = new Int32Array(index.longest + 1);
    this.#open = new Int32Array(index.longest + 1);
  }

  reset(): void {
    this.count = 0;
    this.exits = [];
    this.triggers = [];
  }

  /** Reads the tokens below a node, from there on. */
  walk(start: State, from: number): void {
    const { trie } = this.#index;
    let state: State | null = start;
    let node = from;
    // Fixed text has one path through the trie, so the other children need not be tried.
    while (state && state.only >= 0) {
      node = trie.child(node, state.only);
      if (node === 0) return;
      state = state.step(state.only);
      const last = trie.first[node + 1] ?? 0;
      for (let at = trie.first[node] ?? 0; at < last; at++) this.found[this.count++] = trie.tokens[at] ?? 0;
    }
    if (node !== from && state?.accepts && (trie.end[node] ?? 0) > node + 1) this.exits.push(node);
    if (state && !state.final) this.#walkAll(state, node);
  }

  /** The topmost nodes below `from` that `wide` reads and `narrow` does not. It stops where the two have met. */
  difference(narrow: State, wide: State, from: number, lost: number[] = []): number[] {
    const { byte, end } = this.#index.trie;
    for (let node = from + 1, last = end[from] ?? 0; node < last; node = end[node] ?? last) {
      this.#transitions.budget.spend(1);
      const wider = wide.step(byte[node] ?? 0);
      const narrower = wider && narrow.step(byte[node] ?? 0);
      if (wider && !narrower) lost.push(node);
      else if (wider && narrower && wider !== narrower) this.difference(narrower, wider, node, lost);
    }
    return lost;
  }

  #walkAll(start: State, from: number): void {
    const { byte, depth, end, first, tokens } = this.#index.trie;
    const transitions = this.#transitions;
    const entries = this.#entries;
    const open = this.#open;
    const { found, exits } = this;
    const top = depth[from] ?? 0;
    entries[top] = transitions.entryOf(start);
    let { table } = transitions;
    let { count } = this;
    let steps = 0;
    for (let node = from + 1, last = end[from] ?? 0; node < last; steps++) {
      const level = depth[node] ?? 0;
      const before = entries[level - 1] ?? 0;
      let entry = table[(before & ROW) + (byte[node] ?? 0)] ?? UNKNOWN_ENTRY;
      if (entry === UNKNOWN_ENTRY) {
        entry = transitions.fill(before, byte[node] ?? 0);
        table = transitions.table;
      }
      if ((entry & (DEAD_ENTRY | FIRED)) === 0) {
        for (let at = first[node] ?? 0, next = first[node + 1] ?? 0; at < next; at++) found[count++] = tokens[at] ?? 0;
        entries[level] = entry;
        open[level] = entry & ACCEPTS ? node : 0;
        node++;
        continue;
      }
      if (entry & FIRED) this.triggers.push(node);
      for (let above = level - 1; above > top; above--) {
        if (open[above] !== 0) exits.push(open[above] ?? 0);
        open[above] = 0;
      }
      node = end[node] ?? last;
    }
    this.count = count;
    transitions.budget.spend(1 + (steps >> 4));
  }
}
