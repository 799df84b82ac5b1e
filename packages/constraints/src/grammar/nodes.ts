import type { Spelling } from '../automata/speller.ts';
import type { State } from '../automata/state.ts';
import type { Term } from '../regular/terms.ts';

/** What a terminal's automaton was made from. */
export type Source =
  { kind: 'literal' | 'marker'; text: string } | { kind: 'regular'; term: Term; spelling: Spelling } | TextSource;

/** Free text. It cannot begin with a text of `barredStart`. */
export interface TextSource {
  kind: 'text';
  trigger: Term;
  barredStart: Term;
  fences: boolean;
  mustFire: boolean;
}

/** A rule is the only node that may refer to itself on the left, and readings that enter it together share it. */
export interface Rule {
  kind: 'rule';
  name: string;
  body: Node;
}

/** A node whose sequel depends on the text that it matched, as after a key that may not be repeated. */
export interface Capture {
  kind: 'capture';
  inner: Node;
  sequel(text: string): Node;
  /** As much of the sequel as is the same for every text, with {@link UNKNOWN} for the rest. Masks are made from it. */
  outline: Node;
}

/** A grammar made ready to match. Every node but {@link NOTHING} matches some text, so no reading is a dead end. */
export type Node =
  | { kind: 'terminal'; state: State; source: Source }
  | { kind: 'sequence'; head: Node; tail: Node }
  | { kind: 'choice'; options: readonly Node[] }
  | { kind: 'repeat'; item: Node; min: number; max: number; rest: Node | undefined }
  | { kind: 'lazy'; make: () => Node; made: Node | undefined }
  | { kind: 'empty' | 'unknown' }
  | Rule
  | Capture;

export const EMPTY: Node = { kind: 'empty' };
export const NOTHING: Node = { kind: 'choice', options: [] };
export const UNKNOWN: Node = { kind: 'unknown' };

export function sequence(...items: Node[]): Node {
  return items.includes(NOTHING) ? NOTHING : items.reduceRight(prepend, EMPTY);
}

export function prepend(tail: Node, head: Node): Node {
  if (head === NOTHING || tail === NOTHING) return NOTHING;
  if (head === EMPTY) return tail;
  return tail === EMPTY ? head : { kind: 'sequence', head, tail };
}

export function choice(all: readonly Node[]): Node {
  const options = all.filter((option) => option !== NOTHING);
  return options.length > 1 ? { kind: 'choice', options } : (options[0] ?? NOTHING);
}

export function repeat(item: Node, min: number, max: number): Node {
  if (min > max || (item === NOTHING && min > 0)) return NOTHING;
  if (max === 0 || item === NOTHING || item === EMPTY) return EMPTY;
  return min === 1 && max === 1 ? item : { kind: 'repeat', item, min, max, rest: undefined };
}

/** What is left of a repetition after one round. */
export function restOf(node: Extract<Node, { kind: 'repeat' }>): Node {
  node.rest ??=
    node.min === 0 && node.max === Infinity ? node : repeat(node.item, Math.max(0, node.min - 1), node.max - 1);
  return node.rest;
}

/** A node that is made when a reading first reaches it. The caller vouches that it matches some text. */
export const lazy = (make: () => Node): Node => ({ kind: 'lazy', make, made: undefined });

export function force(node: Extract<Node, { kind: 'lazy' }>): Node {
  node.made ??= node.make();
  return node.made;
}
