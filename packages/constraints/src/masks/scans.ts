import type { State } from '../automata/state.ts';
import type { Transitions } from '../automata/transitions.ts';
import type { Budget } from '../limits.ts';
import { memo } from '../memo.ts';
import { clearBit, SHORT, setBit, type TokenIndex } from './token-index.ts';
import { Walker } from './walker.ts';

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
  readonly #walker: Walker;

  constructor(tokens: TokenIndex, transitions: Transitions) {
    this.tokens = tokens;
    this.budget = transitions.budget;
    this.ordinary.exits = [tokens.roots.ordinary];
    this.special.exits = [tokens.roots.special];
    this.#walker = new Walker(tokens, transitions);
  }

  /** The scan of a terminal that is in `state` at the exits of `before`. */
  follow(before: Scan, state: State): Scan {
    if (state.base) return this.#barring(before, this.follow(before, state.base), state.barred ?? []);
    before.derived ??= new Map();
    let scan = before.derived.get(state);
    if (!scan) {
      scan = (before === this.ordinary && this.#byShortcut(state)) || this.#walk(state, before.exits);
      before.derived.set(state, scan);
    }
    return scan;
  }

  #byShortcut(state: State): Scan | undefined {
    const { shortcuts } = state;
    if (!shortcuts) return undefined;
    const { ordinary, tokens } = this;
    const { roots, trie } = tokens;
    const wider = shortcuts.wider();
    if (wider)
      return this.#narrowed(this.follow(ordinary, wider), this.#walker.difference(state, wider, roots.ordinary));
    const same = shortcuts.twin(tokens.longest);
    if (same) return this.follow(ordinary, same);
    const plainLength = shortcuts.plainLength();
    if (plainLength !== undefined)
      return this.#walkPart(state, roots.unusual, tokens.plainMask(plainLength).slice(), []);

    const twin = shortcuts.twin(SHORT);
    const alike = twin && this.follow(ordinary, twin);
    const mask = alike?.mask?.slice();
    if (!alike || !mask) return undefined;
    for (const id of trie.tokensFrom(roots.long)) clearBit(mask, id);
    const exits = alike.exits.filter((node) => (trie.depth[node] ?? 0) <= SHORT);
    return this.#walkPart(state, roots.long, mask, exits);
  }

  /** Walks only the tokens below `root`. `mask` and `exits` are what is known of the others. */
  #walkPart(state: State, root: number, mask: Uint32Array, exits: readonly number[]): Scan {
    const scan = this.#walk(state, [root], mask);
    scan.exits = [...new Set([...exits, ...scan.exits.map((node) => this.tokens.counterparts[node] ?? 0)])];
    return scan;
  }

  #walk(state: State, nodes: readonly number[], mask?: Uint32Array): Scan {
    const walker = this.#walker;
    const scan = new Scan();
    scan.mask = mask;
    walker.reset();
    this.budget.spend(nodes.length);
    for (const node of nodes) {
      walker.walk(state, node);
      if (walker.count > this.tokens.vocabulary.size) this.#moveToMask(scan);
    }
    const { found, count, exits, triggers } = walker;
    if (scan.mask || count > MAX_LISTED) this.#moveToMask(scan);
    else if (count > 0) {
      const tokens: number[] = [];
      for (let index = 0; index < count; index++) tokens.push(found[index] ?? 0);
      scan.tokens = tokens;
    }
    if (exits.length > 0) scan.exits = nodes.length > 1 && exits.length > 1 ? [...new Set(exits)] : exits;
    if (triggers.length > 0) scan.triggers = triggers;
    return this.#kept(scan);
  }

  #moveToMask(scan: Scan): void {
    scan.mask ??= new Uint32Array(this.tokens.words);
    const { mask } = scan;
    const { found, count } = this.#walker;
    for (let index = 0; index < count; index++) setBit(mask, found[index] ?? 0);
    this.#walker.count = 0;
  }

  /** A scan, less the tokens that spell a barred way to the terminal's end. */
  #barring(before: Scan, scan: Scan, barred: readonly string[]): Scan {
    const nodes: number[] = [];
    this.budget.spend((before.exits.length * barred.length) >> 3);
    for (const exit of before.exits) {
      for (const word of barred) {
        const node = this.tokens.trie.find(exit, word);
        if (node !== 0) nodes.push(node);
      }
    }
    return this.#narrowed(scan, nodes);
  }

  /** A scan, less the tokens at and below some nodes. */
  #narrowed(scan: Scan, nodes: readonly number[]): Scan {
    if (nodes.length === 0) return scan;
    const { trie } = this.tokens;
    scan.derived ??= new Map();
    return memo(scan.derived, nodes.join(), () => {
      const mask = scan.mask?.slice() ?? new Uint32Array(this.tokens.words);
      for (const id of scan.tokens) setBit(mask, id);
      for (const node of nodes) for (const id of trie.tokensFrom(node)) clearBit(mask, id);
      const narrowed = new Scan();
      narrowed.mask = mask;
      narrowed.exits = scan.exits.filter((exit) => !nodes.some((node) => node <= exit && exit < (trie.end[node] ?? 0)));
      return this.#kept(narrowed);
    });
  }

  #kept(scan: Scan): Scan {
    this.budget.retain(200 + (scan.mask?.byteLength ?? 0) + 8 * (scan.tokens.length + scan.exits.length));
    return scan;
  }
}
