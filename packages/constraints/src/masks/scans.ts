import type { State } from '../automata/state.ts';
import type { Budget } from '../limits.ts';
import { memo } from '../memo.ts';
import { setBit, type TokenIndex } from './token-index.ts';

/** Longer lists of tokens are kept as masks. */
const MAX_LISTED = 512;
const NONE: readonly number[] = [];

/** What one terminal makes of the tokens whose first bytes a series of other terminals has read. */
export class Scan {
  /** The tokens that end within the terminal, as a mask, a list, or both. */
  mask: Uint32Array | undefined = undefined;
  tokens = NONE;
  /** The trie's nodes at which the terminal may end, and below which it has refused a token. */
  exits = NONE;
  /** The trie's nodes at which a trigger fires. */
  triggers = NONE;
  /** The scans of the terminals that have followed, and those that differ from this one by some barred exits. */
  derived: Map<State | string, Scan> | undefined = undefined;
}

/** Walks automata over the vocabulary. What it finds holds in every grammar, and is kept. */
export class Scans {
  readonly tokens: TokenIndex;
  readonly budget: Budget;
  /** The scans from which the ordinary tokens start, and the special ones. */
  readonly ordinary = new Scan();
  readonly special = new Scan();
  readonly #found: Int32Array;
  #count = 0;
  /** By depth on the path being walked: the state, and the node if it is an exit not yet listed. */
  readonly #states: (State | undefined)[];
  readonly #open: Int32Array;

  constructor(tokens: TokenIndex, budget: Budget) {
    this.tokens = tokens;
    this.budget = budget;
    this.ordinary.exits = [tokens.roots.ordinary];
    this.special.exits = [tokens.roots.special];
    this.#found = new Int32Array(tokens.vocabulary.size * 2);
    this.#states = new Array(tokens.longest + 1).fill(undefined);
    this.#open = new Int32Array(tokens.longest + 1);
  }

  /** The scan of a terminal that is in `state` at the exits of `before`. */
  follow(before: Scan, state: State): Scan {
    if (state.base) return this.#without(before, this.follow(before, state.base), state.barred ?? []);
    before.derived ??= new Map();
    let scan = before.derived.get(state);
    if (!scan) {
      scan = this.#scan(before, state);
      before.derived.set(state, scan);
    }
    return scan;
  }

  #scan(before: Scan, state: State): Scan {
    const { roots, counterparts, longest } = this.tokens;
    const shortcut = before === this.ordinary ? state.shortcut?.(longest) : undefined;
    if (shortcut && 'twin' in shortcut) return this.follow(before, shortcut.twin);
    const scan = new Scan();
    const [exits, triggers]: [number[], number[]] = [[], []];
    this.#count = 0;
    for (const node of shortcut ? [roots.unusual] : before.exits) {
      if (state.only >= 0) this.#walkPath(state, node, exits, triggers);
      else this.#walk(state, node, exits, triggers);
      if (this.#count > this.tokens.vocabulary.size) this.#fillMask(scan);
    }
    if (shortcut) scan.mask = this.tokens.plainMask(shortcut.plainLength).slice();
    if (scan.mask || this.#count > MAX_LISTED) this.#fillMask(scan);
    else if (this.#count > 0) scan.tokens = this.#listed();
    if (shortcut) scan.exits = exits.map((node) => counterparts[node - roots.unusual] ?? 0);
    else if (exits.length > 0) scan.exits = before.exits.length > 1 ? [...new Set(exits)] : exits;
    if (triggers.length > 0) scan.triggers = triggers;
    this.budget.retain(250 + (scan.mask?.byteLength ?? 0) + 8 * (scan.tokens.length + exits.length));
    return scan;
  }

  #listed(): number[] {
    const tokens: number[] = [];
    for (let index = 0; index < this.#count; index++) tokens.push(this.#found[index] ?? 0);
    return tokens;
  }

  #fillMask(scan: Scan): void {
    scan.mask ??= new Uint32Array(this.tokens.words);
    const [mask, found, count] = [scan.mask, this.#found, this.#count];
    for (let index = 0; index < count; index++) setBit(mask, found[index] ?? 0);
    this.#count = 0;
  }

  /** Fixed text has one path through the trie, so the other children need not be tried. */
  #walkPath(start: State, from: number, exits: number[], triggers: number[]): void {
    const { trie } = this.tokens;
    let [state, node]: [State | null, number] = [start, from];
    this.budget.spend(1);
    while (state && state.only >= 0) {
      node = trie.child(node, state.only);
      if (node === 0) return;
      state = state.step(state.only);
      const last = trie.first[node + 1] ?? 0;
      for (let at = trie.first[node] ?? 0; at < last; at++) this.#found[this.#count++] = trie.tokens[at] ?? 0;
    }
    if (state?.accepts && (trie.end[node] ?? 0) > node + 1) exits.push(node);
    if (state && !state.final) this.#walk(state, node, exits, triggers);
  }

  #walk(start: State, from: number, exits: number[], triggers: number[]): void {
    const { byte, depth, end, first, tokens } = this.tokens.trie;
    const [states, open, found] = [this.#states, this.#open, this.#found];
    const top = depth[from] ?? 0;
    let count = this.#count;
    let steps = 0;
    states[top] = start;
    for (let node = from + 1, last = end[from] ?? 0; node < last; steps++) {
      const level = depth[node] ?? 0;
      const state = states[level - 1]?.step(byte[node] ?? 0);
      if (state && state.fired === undefined) {
        for (let at = first[node] ?? 0, next = first[node + 1] ?? 0; at < next; at++) found[count++] = tokens[at] ?? 0;
        states[level] = state;
        open[level] = state.accepts ? node : 0;
        node++;
        continue;
      }
      if (state) triggers.push(node);
      for (let above = level - 1; above > top; above--) {
        if (open[above] !== 0) exits.push(open[above] ?? 0);
        open[above] = 0;
      }
      node = end[node] ?? last;
    }
    this.#count = count;
    this.budget.spend(1 + (steps >> 4));
  }

  /** A scan, less the tokens that spell a barred way to the terminal's end. */
  #without(before: Scan, scan: Scan, barred: readonly string[]): Scan {
    const { trie } = this.tokens;
    const nodes: number[] = [];
    this.budget.spend(before.exits.length * barred.length);
    for (const exit of before.exits) {
      for (const word of barred) {
        const node = trie.find(exit, word);
        if (node !== 0) nodes.push(node);
      }
    }
    if (nodes.length === 0) return scan;
    scan.derived ??= new Map();
    return memo(scan.derived, nodes.join(), () => {
      const lost = nodes.flatMap((node) => [...trie.tokensAt(node)]);
      const narrowed = new Scan();
      const mask = scan.mask?.slice();
      if (mask) for (const id of lost) mask[id >> 5] = (mask[id >> 5] ?? 0) & ~(1 << id);
      narrowed.mask = mask;
      narrowed.tokens = scan.tokens.filter((id) => !lost.includes(id));
      narrowed.exits = scan.exits.filter((node) => !nodes.includes(node));
      this.budget.retain(250 + (mask?.byteLength ?? 0) + 8 * (scan.tokens.length + scan.exits.length));
      return narrowed;
    });
  }
}
