import { choice, lazy, NOTHING, type Node, repeat, sequence, UNKNOWN } from '../grammar/nodes.ts';
import { memo } from '../memo.ts';
import { countWords } from '../regular/derivatives.ts';
import { constantsOf } from '../schema/constants.ts';
import { type ArrayAtom, type Formula, STRING } from '../schema/formulas.ts';
import { canCloseArray, canFinishArray, itemOf } from './array-logic.ts';
import { type Case, TYPES } from './solver.ts';
import type { Values } from './values.ts';

/** Steering clear of an object or array is costly, so a repeat of an older one than these is caught only at its end. */
const MAX_AVOIDED = 12;

/** The nodes of the arrays that satisfy some facts, after the opening bracket. */
export class ArrayNodes {
  readonly #values: Values;
  readonly #facts: Formula;
  /** Lengths beyond this are all alike. */
  readonly #lengthCap: number;
  readonly #states = new Map<string, Node>();

  constructor(values: Values, facts: Formula) {
    this.#values = values;
    this.#facts = facts;
    this.#lengthCap = arraysIn(facts).reduce(
      (cap, { prefix, min, max }) => Math.max(cap, prefix.length, min, max < Infinity ? max : 0),
      1,
    );
  }

  start(): Node {
    return this.#after(this.#facts, 0, []);
  }

  /** What may follow `length` items. `earlier` has those items for as long as their uniqueness matters. */
  #after(facts: Formula, length: number, earlier: readonly unknown[]): Node {
    const create = () => lazy(() => this.#options(facts, length, earlier));
    if (earlier.length > 0 && watchesRepeats(facts)) return create();
    return memo(this.#states, `${facts.id} ${Math.min(length, this.#lengthCap)}`, create);
  }

  #options(facts: Formula, length: number, earlier: readonly unknown[]): Node {
    const values = this.#values;
    const { first, separator, close } = values.notation.array;
    const { formulas, budget } = values.workspace;
    budget.retain(600 + 8 * earlier.length);
    const atoms = arraysIn(facts);
    if (
      length > 0 &&
      facts.isPlain &&
      atoms.length === facts.leaves.length &&
      atoms.every(({ prefix }) => prefix.length <= length)
    ) {
      const item = values.nodeOf(formulas.and(atoms.map(({ rest }) => rest)));
      const min = atoms.reduce((bound, atom) => Math.max(bound, atom.min - length), 0);
      const max = atoms.reduce((bound, atom) => Math.min(bound, atom.max - length), Infinity);
      return sequence(repeat(sequence(separator, item), min, max), close);
    }
    const items = this.#cases(facts, length, earlier).map(({ value, rest }): Node => {
      const inner = values.nodeOf(value);
      if (!watchesRepeats(rest)) return sequence(inner, this.#after(rest, length + 1, []));
      // One mask asks about the same item for each token that could end it.
      const sequels = new Map<string, Node>();
      const next = (item: unknown) =>
        mustBeUnique(rest) && earlier.some((other) => isSame(other, item))
          ? NOTHING
          : this.#after(rest, length + 1, [...earlier, item]);
      const sequel = (text: string) => memo(sequels, text, () => next(values.notation.read(text)));
      return { kind: 'capture', inner, sequel, outline: this.#outline(rest, length + 1) };
    });
    const end = canCloseArray(values.solver, facts, length) ? close : NOTHING;
    return choice([end, sequence(length === 0 ? first : separator, choice(items))]);
  }

  #cases(facts: Formula, length: number, earlier: readonly unknown[]): Case[] {
    const { solver, workspace } = this.#values;
    const { formulas, terms } = workspace;
    const { never, always } = formulas;
    const isContainer = (item: unknown) => typeof item === 'object' && item !== null;
    const avoided = mustBeUnique(facts)
      ? [...earlier.filter((item) => !isContainer(item)), ...earlier.filter(isContainer).slice(-MAX_AVOIDED)]
      : earlier;
    const cases = solver.cases(facts, always, (atom) => {
      if (atom.kind === 'array') return { test: itemOf(atom, length, never), otherwise: never };
      if (atom.kind === 'contains') return { test: atom.item, ifFits: formulas.contains(atom.item, atom.count - 1) };
      return { test: formulas.not(constantsOf(formulas, terms, avoided)), otherwise: never };
    });
    return cases.filter(({ rest }) => canFinishArray(solver, rest, length + 1));
  }

  /** Where items are strings that have not run out, only the inside of the next one depends on the last. */
  #outline(facts: Formula, length: number): Node {
    const { solver, notation, workspace } = this.#values;
    const { formulas, terms } = workspace;
    if (!facts.isPlain || facts.leaves.some(({ atom }) => atom?.kind === 'contains')) return UNKNOWN;
    const item = formulas.and(arraysIn(facts).map((atom) => itemOf(atom, length, formulas.never)));
    const [type, another] = TYPES.filter((each) => solver.allows(item, each));
    const plentiful =
      type === STRING && another === undefined && countWords(terms, solver.strings(item), length + 1) > length;
    if (type !== undefined && !plentiful) return UNKNOWN;
    const more = plentiful ? sequence(notation.array.separator, notation.quote, UNKNOWN) : NOTHING;
    return choice([canCloseArray(solver, facts, length) ? notation.array.close : NOTHING, more]);
  }
}

const arraysIn = (facts: Formula): ArrayAtom[] =>
  facts.leaves.flatMap(({ atom }) => (atom?.kind === 'array' ? [atom] : []));
const watchesRepeats = (facts: Formula) => facts.leaves.some(({ atom }) => atom?.kind === 'unique');
const mustBeUnique = (facts: Formula) =>
  facts.conjuncts.some(({ atom, negated }) => atom?.kind === 'unique' && !negated);

/** Equality as JSON Schema has it, by which 0 and -0 are the same. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const entries = Object.entries(a);
  if (Array.isArray(a) !== Array.isArray(b) || entries.length !== Object.keys(b).length) return false;
  return entries.every(([key, member]) => Object.hasOwn(b, key) && isSame(member, Reflect.get(b, key)));
}
