import type { Warning } from '../errors.ts';
import type { Vocabulary } from './checkpoint.ts';
import type { Grammar } from './grammar.ts';

/** Follows one reply through a grammar. Stop tokens are the engine's business: it asks `mayStop` and never passes one. */
export interface Matcher {
  /** Bit `id % 32` of word `id >> 5` is set for each allowed token. Read-only, and valid until the next call. */
  mask(): Uint32Array;
  /** Whether the mask has this token, at a small part of the mask's cost. */
  allows(id: number): boolean;
  /** Moves past a token. Returns false, and stays put, if it is not allowed. */
  accept(id: number): boolean;
  /** Takes back the last `count` accepted tokens. */
  rollback(count: number): void;
  /** The whole characters that every continuation starts with, markers spelled out. */
  forcedText(): string;
  /** Whether the reply may end here. */
  mayStop(): boolean;
  /** Whether the reply is complete and nothing can follow. */
  mustStop(): boolean;
}

/** A grammar made ready for one vocabulary. */
export interface CompiledGrammar {
  /** Keywords of lenient schemas that are not enforced. */
  readonly warnings: readonly Warning[];
  createMatcher(): Matcher;
}

/** How a grammar is written out for a remote engine. */
export interface GbnfOptions {
  /** Spells a marker as a terminal of the dialect. Without it, or given `undefined`, a marker is a string literal. */
  marker?: ((text: string) => string | undefined) | undefined;
}

/** Enforces grammars. Every method may throw `invalid_grammar`, `unenforceable` or `limit_exceeded`. */
export interface ConstraintCompiler {
  compile(grammar: Grammar, vocabulary: Vocabulary): CompiledGrammar;
  /** Checks that a grammar can be enforced, with no vocabulary. */
  check(grammar: Grammar): readonly Warning[];
  /** Whether a whole text, with markers spelled out, fits the grammar. */
  matches(grammar: Grammar, text: string): boolean;
  /** GBNF with a rule `root` and keys in schema order. What GBNF cannot express counts as a keyword not enforced. */
  toGbnf(grammar: Grammar, options?: GbnfOptions): { source: string; warnings: readonly Warning[] };
}
