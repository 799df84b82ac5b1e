import { memo } from '../memo.ts';
import { isInhabited } from '../regular/derivatives.ts';
import type { Term } from '../regular/terms.ts';
import { ARRAY, type Atom, FALSE, type Formula, NULL, NUMBER, OBJECT, STRING, TRUE } from '../schema/formulas.ts';
import type { Workspace } from '../workspace.ts';
import { canFinishArray } from './array-logic.ts';
import { Exclusions } from './exclusive.ts';
import { Shape, START } from './shape.ts';

/** The types in the order of the cost of deciding them. */
export const TYPES = [NULL, TRUE, FALSE, STRING, NUMBER, ARRAY, OBJECT];
/** The most alternatives over which the rest of a schema is distributed. */
const MAX_DISTRIBUTED = 500;

/** What a member or an item does to an atom, by whether it fits `test`. Undefined leaves the atom as it is. */
export interface Effect {
  test: Formula;
  ifFits?: Formula | undefined;
  otherwise?: Formula | undefined;
}

/** Some of the values of a member or an item, and what the object or array must still satisfy after any of them. */
export interface Case {
  value: Formula;
  rest: Formula;
}

/**
 * Decides which formulas have a value. Where conditions interlock it may wrongly say yes, which can lead a reply into a
 * dead end but never lets a wrong value through: the end of each object and array is checked exactly.
 */
export class Solver {
  readonly workspace: Workspace;
  readonly closed: boolean;
  /** The strings that the syntax can spell. */
  readonly spellable: Term;
  readonly #known = new Map<Formula, boolean>();
  readonly #exclusions: Exclusions;
  readonly #alternatives = new Map<Formula, Formula[]>();
  readonly #shapes = new Map<Formula, Shape>();
  /** The formulas being decided, by depth, and the shallowest of them that the current answer has relied on. */
  readonly #open = new Map<Formula, number>();
  #reliedOn = Infinity;

  constructor(workspace: Workspace, closed: boolean, spellable: Term) {
    this.workspace = workspace;
    this.#exclusions = new Exclusions(workspace.formulas);
    this.closed = closed;
    this.spellable = spellable;
  }

  /** Values are finite, so a formula that is met again while it is being decided has no value that way. */
  isSatisfiable(formula: Formula): boolean {
    const known = this.#known.get(formula);
    if (known !== undefined) return known;
    const depth = this.#open.get(formula);
    if (depth !== undefined) {
      this.#reliedOn = Math.min(this.#reliedOn, depth);
      return false;
    }
    const outer = this.#reliedOn;
    this.workspace.budget.spend(TYPES.length);
    this.#open.set(formula, this.#open.size);
    this.#reliedOn = Infinity;
    try {
      const found = TYPES.some((type) => this.allows(formula, type));
      if (found || this.#reliedOn >= this.#open.size - 1) this.#known.set(formula, found);
      if (found) this.#reliedOn = Infinity;
      return found;
    } finally {
      this.#open.delete(formula);
      this.#reliedOn = Math.min(outer, this.#reliedOn);
    }
  }

  /** Whether a formula has a value of one type. */
  allows(formula: Formula, type: number): boolean {
    const { formulas, terms, scalars } = this.workspace;
    const facts = formulas.project(formula, type);
    if (facts === formulas.never || facts === formulas.always) return facts === formulas.always;
    if (type === STRING) return isInhabited(terms, this.strings(facts));
    if (type === NUMBER) return isInhabited(terms, scalars.numbers(facts));
    if (type === ARRAY) return canFinishArray(this, facts, 0);
    return this.alternatives(facts).some((option) => this.shapeOf(option).canFinish(option, START));
  }

  strings(formula: Formula): Term {
    const { terms, scalars } = this.workspace;
    return terms.and([scalars.strings(formula), this.spellable]);
  }

  shapeOf(facts: Formula): Shape {
    return memo(this.#shapes, facts, () => new Shape(this, facts));
  }

  /** Splits what is known of an object or array at its outermost choice. Each part is then followed by a reading of its own. */
  alternatives(facts: Formula): readonly Formula[] {
    const { formulas } = this.workspace;
    const distribute = (option: Formula) => {
      const [only, another] = option.conjuncts.filter(({ kind }) => kind === 'or');
      if (!only || another || only.items.length > MAX_DISTRIBUTED) return [option];
      const shared = option.conjuncts.filter((part) => part !== only);
      return only.items.map((item) => formulas.and([...shared, item])).filter((part) => part !== formulas.never);
    };
    return memo(this.#alternatives, facts, () =>
      facts.disjuncts.flatMap(distribute).map((option) => this.#exclusions.simplify(option)),
    );
  }

  /** Sorts the values within `limit` of the next member or item by what each leaves of `facts`. */
  cases(facts: Formula, limit: Formula, effectOn: (atom: Atom) => Effect): Case[] {
    const { formulas, budget } = this.workspace;
    const effects = new Map<Atom, Effect>();
    for (const { atom } of facts.leaves) if (atom) effects.set(atom, effectOn(atom));
    const after = (rest: Formula, test: Formula, fits: boolean) =>
      formulas.substitute(rest, (atom) => {
        const effect = effects.get(atom);
        return effect?.test !== test ? undefined : fits ? effect.ifFits : effect.otherwise;
      });

    const found = new Map<Formula, Formula[]>();
    const sort = (value: Formula, rest: Formula, done: ReadonlySet<Formula>): void => {
      budget.spend(rest.leaves.length);
      const undecided = ({ atom }: Formula) => atom && effects.has(atom) && !done.has(effects.get(atom)?.test ?? rest);
      // Tests that must pass come first, since they rule out most of the others.
      const leaf = rest.conjuncts.find((part) => !part.negated && undecided(part)) ?? rest.leaves.find(undecided);
      const test = leaf?.atom && effects.get(leaf.atom)?.test;
      if (!test) return void memo(found, rest, () => []).push(value);
      for (const fits of [true, false]) {
        if (test === (fits ? formulas.never : formulas.always)) continue;
        const left = after(rest, test, fits);
        if (left === formulas.never) continue;
        const narrowed = formulas.and([value, fits ? test : formulas.not(test)]);
        if (this.isSatisfiable(narrowed)) sort(narrowed, left, new Set(done).add(test));
      }
    };
    if (this.isSatisfiable(limit)) sort(limit, facts, new Set());
    return Array.from(found, ([rest, values]) => ({ value: formulas.or(values), rest }));
  }

  /** Whether `facts` hold, given which of its atoms do. */
  holds(facts: Formula, isTrue: (atom: Atom) => boolean): boolean {
    this.workspace.budget.spend(1);
    if (facts.atom) return isTrue(facts.atom) !== facts.negated;
    const inner = (item: Formula) => this.holds(item, isTrue);
    return facts.kind === 'and' ? facts.items.every(inner) : facts.items.some(inner);
  }
}
