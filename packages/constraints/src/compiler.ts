import {
  type ConstraintCompiler,
  checkOptions,
  type Grammar,
  type KnownOptions,
  TenonError,
  type ValueGrammar,
  type Vocabulary,
} from '@tenon/core';
import { exportGbnf } from './export/export-gbnf.ts';
import { GrammarBuilder } from './grammar/build.ts';
import { type ConstraintLimits, limitsOf } from './limits.ts';
import { Scans } from './masks/scans.ts';
import { TokenIndex } from './masks/token-index.ts';
import { Cursor } from './matching/cursor.ts';
import { TokenMatcher } from './matching/matcher.ts';
import type { Position } from './matching/position.ts';
import { memo } from './memo.ts';
import { type Compiled, ValueCompiler } from './values/compile-value.ts';
import { Workspace } from './workspace.ts';

/** How grammars are enforced. */
export interface ConstraintsOptions {
  /** Limits to change. The others keep their defaults. */
  limits?: Partial<ConstraintLimits> | undefined;
}

export const CONSTRAINTS_OPTIONS: KnownOptions<ConstraintsOptions> = { limits: 'object' };

const ANY_OBJECT = { type: 'object' };

/** Compiled grammars, and the automata and masks that they share. */
class Cache {
  readonly workspace: Workspace;
  readonly values: ValueCompiler;
  readonly #grammars = new Map<string, Compiled>();
  readonly #scans = new WeakMap<Vocabulary, Scans>();

  constructor(limits: ConstraintLimits) {
    this.workspace = new Workspace(limits);
    this.values = new ValueCompiler(this.workspace);
  }

  compile(grammar: Grammar): Compiled {
    const { budget } = this.workspace;
    if (grammar.type === 'value') return budget.run(() => this.values.compile(grammar));
    const key = budget.run(() => JSON.stringify(grammar));
    return memo(this.#grammars, key, () => {
      budget.retain(key.length);
      try {
        return this.#build(grammar, (value) => value);
      } catch (error) {
        // Lenient schemas are a help and no promise, so one that is too large, or that nothing fits, stops no request.
        if (!TenonError.isInstance(error) || !key.includes('"lenient":true')) throw error;
        const { root } = this.#build(grammar, (value) => (value.lenient ? { ...value, schema: ANY_OBJECT } : value));
        const message = `Only the schemas of strict tools are enforced. ${error.message}`;
        return { root, warnings: [{ code: 'unenforced_keyword', message }] };
      }
    });
  }

  #build(grammar: Grammar, adapt: (value: ValueGrammar) => ValueGrammar): Compiled {
    const builder = new GrammarBuilder(this.workspace, (value) => this.values.compile(adapt(value)));
    return this.workspace.budget.run(() => builder.build(grammar));
  }

  scansOf(vocabulary: Vocabulary): Scans {
    const scans = this.#scans.get(vocabulary) ?? new Scans(TokenIndex.of(vocabulary), this.workspace.transitions);
    this.#scans.set(vocabulary, scans);
    return scans;
  }
}

/** A constraint compiler for use outside a runtime. Keep one for many grammars: they share its cache. */
export function createConstraintCompiler(options: ConstraintsOptions = {}): ConstraintCompiler {
  checkOptions('createConstraintCompiler()', options, CONSTRAINTS_OPTIONS);
  const limits = limitsOf(options.limits);
  let cache = new Cache(limits);

  /** A full cache is replaced whole. Replies under way keep the old one until they end. */
  function current(): Cache {
    if (cache.workspace.budget.retainedBytes > limits.cache * 1024) cache = new Cache(limits);
    return cache;
  }

  return {
    compile(grammar, vocabulary) {
      let owner = current();
      let compiled = owner.compile(grammar);
      owner.scansOf(vocabulary);
      return {
        warnings: compiled.warnings,
        createMatcher() {
          if (owner !== current()) [owner, compiled] = [cache, cache.compile(grammar)];
          return new TokenMatcher(owner.workspace.budget, owner.scansOf(vocabulary), compiled.root);
        },
      };
    },

    check: (grammar) => current().compile(grammar).warnings,

    matches(grammar, text) {
      const { root } = current().compile(grammar);
      const { budget } = cache.workspace;
      const cursor = new Cursor(budget);
      return budget.run(() => {
        let position: Position | undefined = text.isWellFormed() ? cursor.start(root) : undefined;
        for (const byte of Buffer.from(text)) {
          if (!position) break;
          budget.renew();
          position = cursor.step(position, byte);
        }
        return position?.accepts ?? false;
      });
    },

    toGbnf(grammar, gbnfOptions = {}) {
      const { workspace, values } = current();
      return workspace.budget.run(() => exportGbnf(workspace, values, grammar, gbnfOptions));
    },
  };
}
