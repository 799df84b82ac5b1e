import { memo } from '../memo.ts';
import {
  ARRAY,
  FALSE,
  type Formula,
  type Formulas,
  NULL,
  NUMBER,
  OBJECT,
  type ObjectAtom,
  STRING,
  TRUE,
} from '../schema/formulas.ts';

/**
 * Drops the negations that an object's other facts already make true. Most `oneOf`s tell their options apart by a
 * constant or by which keys they allow, and then cost no more than an `anyOf`.
 */
export class Exclusions {
  readonly #formulas: Formulas;
  readonly #constants = new Map<Formula, ReadonlySet<unknown> | null>();

  constructor(formulas: Formulas) {
    this.#formulas = formulas;
  }

  simplify(facts: Formula): Formula {
    if (facts.isPlain) return facts;
    const asserted = facts.conjuncts.flatMap(({ atom, negated }) =>
      atom?.kind === 'object' && !negated ? [atom] : [],
    );
    const isSettled = ({ atom, negated }: Formula) =>
      negated &&
      atom?.kind === 'object' &&
      asserted.some((own) => this.#excludes(own, atom) || this.#excludes(atom, own));
    return this.#formulas.and(facts.conjuncts.filter((part) => !part.disjuncts.some(isSettled)));
  }

  /** Whether a key that `first` requires keeps any object from fitting both. */
  #excludes(first: ObjectAtom, second: ObjectAtom): boolean {
    for (const key of first.required) {
      const [ours, theirs] = [first.properties.get(key), second.properties.get(key)];
      if (!theirs && second.others === this.#formulas.never && second.patterns.length === 0) return true;
      const [some, others] = [ours && this.#constantsOf(ours), theirs && this.#constantsOf(theirs)];
      if (some && others && ![...some].some((value) => others.has(value))) return true;
    }
    return false;
  }

  /** A set that holds all the values of a formula, if they are a few listed scalars. */
  #constantsOf(formula: Formula): ReadonlySet<unknown> | null {
    const formulas = this.#formulas;
    const has = (type: number) => formulas.project(formula, type) !== formulas.never;
    return memo(this.#constants, formula, () => {
      if (has(ARRAY) || has(OBJECT)) return null;
      const [strings, numbers] = [STRING, NUMBER].map((type) => listed(formulas.project(formula, type)));
      // The type's bit stands for the literal, as a bigint so that no number equals it.
      const literals = [NULL, TRUE, FALSE].filter(has).map(BigInt);
      return strings && numbers ? new Set([...strings, ...numbers, ...literals]) : null;
    });
  }
}

/** The strings or numbers that facts of that one type allow at most, if the facts list them. */
function listed({ kind, items, atom, negated }: Formula): unknown[] | undefined {
  if (kind === 'and') return items.map(listed).find(Boolean);
  if (kind === 'or') {
    const lists = items.map(listed);
    return lists.includes(undefined) ? undefined : lists.flat();
  }
  if (negated) return undefined;
  if (atom?.kind === 'equals') return [atom.value];
  const words = atom?.kind !== 'string' ? undefined : atom.maybe.kind === 'or' ? atom.maybe.items : [atom.maybe];
  return words?.every((word) => word.kind === 'literal') ? words.map(({ text }) => text) : undefined;
}
