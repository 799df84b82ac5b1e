import { memo } from '../memo.ts';
import { accepts, countWords, isInhabited } from '../regular/derivatives.ts';
import type { Term } from '../regular/terms.ts';
import type { Atom, Formula, ObjectAtom } from '../schema/formulas.ts';
import type { Case, Solver } from './solver.ts';
import { hasWay } from './ways.ts';

/** A key that the schema names, or a class of other keys that the schema treats alike. */
export interface Slot {
  key: string | undefined;
  /** The keys of a class, those that the schema names among them. */
  keys: Term;
  /** Whether its keys are in a pattern of the schema. */
  isIn(pattern: Term): boolean;
}

/** How far an object has been written. */
export interface Progress {
  count: number;
  /** Whether a key has been written, or can no longer be. */
  has(key: string): boolean;
}

/** What a syntax cannot spell in an object. */
export interface Restrictions {
  keys: Term;
  /** The keys whose values are restricted in a way of their own. */
  named: readonly string[];
  value(key: string | undefined): Formula;
}

export const START: Progress = { count: 0, has: () => false };

const objectsIn = (leaves: readonly Formula[]) => leaves.flatMap(({ atom }) => (atom?.kind === 'object' ? [atom] : []));
const isObjectAtom = (atom: Atom) => atom.kind === 'object';

/** The keys that an object may have under some facts, and under whatever is left of those facts as it is written. */
export class Shape {
  /** The keys that the schema names, in its order. */
  readonly names: ReadonlySet<string>;
  /** Counts of members beyond this are all alike. */
  readonly countCap: number;
  readonly #solver: Solver;
  readonly #atoms: readonly ObjectAtom[];
  readonly #restrictions: Restrictions | undefined;
  readonly #spellable: Term;
  /** If the object is closed, the facts that list what it may have. */
  readonly #listing: readonly ObjectAtom[] | undefined;
  readonly #slots = new Map<string, Slot | null>();
  readonly #cases = new Map<Formula, Map<Slot, Case[]>>();
  #classes: Slot[] | undefined;

  constructor(solver: Solver, facts: Formula, restrictions?: Restrictions) {
    const { terms, scalars, formulas, budget } = solver.workspace;
    const asserted = objectsIn(facts.leaves.filter(({ negated }) => !negated));
    const denied = objectsIn(facts.leaves.filter(({ negated }) => negated));
    this.#solver = solver;
    this.#atoms = [...new Set([...asserted, ...denied])];
    this.#restrictions = restrictions;
    const names = new Set<string>();
    for (const { properties } of this.#atoms) for (const key of properties.keys()) names.add(key);
    for (const { required } of this.#atoms) for (const key of required) names.add(key);
    for (const key of restrictions?.named ?? []) names.add(key);
    this.names = names;
    budget.retain(600 + 50 * names.size);
    budget.spend(names.size);
    this.countCap = this.#atoms.reduce((cap, { min, max }) => Math.max(cap, min, max < Infinity ? max : 0), 1);
    const closed = solver.closed && asserted.some(({ lists }) => lists) && asserted.every(({ others }) => !others);
    this.#listing = closed ? asserted : undefined;
    // A format is known only within bounds, and a key between them could be counted neither in nor out.
    const decided = denied.flatMap(({ names }) =>
      names ? [terms.or([scalars.strings(names), scalars.strings(formulas.not(names))])] : [],
    );
    this.#spellable = terms.and([solver.spellable, restrictions?.keys ?? terms.anything, ...decided]);
  }

  /** The slot of a key that the schema names, or null if it cannot be written. */
  slotOf(key: string): Slot | null {
    return memo(this.#slots, key, () => {
      const { terms } = this.#solver.workspace;
      const slot = { key, keys: terms.nothing, isIn: (pattern: Term) => accepts(terms, pattern, key) };
      return key.isWellFormed() && slot.isIn(this.#spellable) && this.#isListed(slot) ? slot : null;
    });
  }

  /** The classes of all other keys. */
  get classes(): readonly Slot[] {
    if (this.#classes) return this.#classes;
    const { terms, scalars } = this.#solver.workspace;
    const tests = this.#atoms.flatMap(({ patterns, names }) => [
      ...patterns.map(([keys]) => keys),
      ...(names ? [scalars.strings(names)] : []),
    ]);
    let classes = [{ keys: this.#spellable, inside: [] as Term[] }];
    for (const test of new Set(tests)) {
      classes = classes
        .flatMap(({ keys, inside }) => [
          { keys: terms.and([keys, test]), inside: [...inside, test] },
          { keys: terms.without(keys, test), inside },
        ])
        .filter(({ keys }) => isInhabited(terms, keys));
    }
    this.#classes = classes
      .map(({ keys, inside }): Slot => ({ key: undefined, keys, isIn: (pattern) => inside.includes(pattern) }))
      .filter((slot) => this.#isListed(slot));
    return this.#classes;
  }

  /** The values that a member may have, with what each leaves of the facts. */
  cases(facts: Formula, slot: Slot): readonly Case[] {
    const solver = this.#solver;
    const { never } = solver.workspace.formulas;
    return memo(
      memo(this.#cases, facts, () => new Map()),
      slot,
      () => {
        solver.workspace.budget.retain(200);
        if (!facts.isPlain) {
          return solver.cases(facts, this.#valueOf([], slot), (atom) => ({
            test: isObjectAtom(atom) ? this.#memberOf(atom, slot) : never,
            otherwise: never,
          }));
        }
        const value = this.#valueOf(objectsIn(facts.conjuncts), slot);
        return solver.isSatisfiable(value) ? [{ value, rest: facts }] : [];
      },
    );
  }

  canClose(facts: Formula, { count, has }: Progress): boolean {
    return this.#solver.holds(facts, (atom) => {
      if (!isObjectAtom(atom) || count < atom.min) return false;
      for (const key of atom.required) if (!has(key)) return false;
      return true;
    });
  }

  /** Whether more members can make the facts true. */
  canFinish(facts: Formula, progress: Progress): boolean {
    if (this.canClose(facts, progress)) return true;
    return hasWay(this.#solver.workspace.budget, facts, (holding, failing) =>
      this.#isConsistent(holding.filter(isObjectAtom), failing.filter(isObjectAtom), progress),
    );
  }

  #isConsistent(holding: readonly ObjectAtom[], failing: readonly ObjectAtom[], { count, has }: Progress): boolean {
    const solver = this.#solver;
    const { formulas, terms, budget } = solver.workspace;
    const needed = new Set<string>();
    for (const { required } of holding) for (const key of required) if (!has(key)) needed.add(key);
    budget.spend(holding.length * (1 + needed.size));
    const least = holding.reduce((bound, { min }) => Math.max(bound, min), count + needed.size);
    const most = holding.reduce((bound, { max }) => Math.min(bound, max), Infinity);
    const canHave = (slot: Slot | null, also = formulas.always) =>
      slot !== null && solver.isSatisfiable(formulas.and([this.#valueOf(holding, slot), also]));
    if (least > most || ![...needed].every((key) => canHave(this.slotOf(key)))) return false;

    const unwritten = () => [...this.names].filter((key) => !has(key));
    const hasRoomFor = (total: number) => {
      let room = count + unwritten().filter((key) => canHave(this.slotOf(key))).length;
      for (const slot of this.classes) if (room < total && canHave(slot)) room += countWords(terms, slot.keys, total);
      return room >= total;
    };
    if (least > count + needed.size && !hasRoomFor(least)) return false;

    const mayAdd = count + needed.size < most;
    return failing.every((atom) => {
      for (const key of atom.required) if (!has(key) && !needed.has(key)) return true;
      if (least < atom.min || (atom.max < most && hasRoomFor(atom.max + 1))) return true;
      const breaks = (slot: Slot | null) => slot !== null && canHave(slot, formulas.not(this.#memberOf(atom, slot)));
      const keys = atom.others || atom.names || atom.patterns.length > 0 ? this.names : atom.properties.keys();
      for (const key of keys) if (!has(key) && (mayAdd || needed.has(key)) && breaks(this.slotOf(key))) return true;
      return mayAdd && this.classes.some(breaks);
    });
  }

  #valueOf(atoms: readonly ObjectAtom[], slot: Slot): Formula {
    const parts = atoms.map((atom) => this.#memberOf(atom, slot));
    if (this.#restrictions) parts.push(this.#restrictions.value(slot.key));
    return this.#solver.workspace.formulas.and(parts);
  }

  /** What an atom asks of the value of a member. */
  #memberOf({ properties, patterns, others, names }: ObjectAtom, slot: Slot): Formula {
    const { formulas, scalars, budget } = this.#solver.workspace;
    budget.spend(1 + patterns.length);
    if (names && !slot.isIn(scalars.strings(names))) return formulas.never;
    const own = slot.key === undefined ? undefined : properties.get(slot.key);
    const parts = own ? [own] : [];
    for (const [keys, value] of patterns) if (slot.isIn(keys)) parts.push(value);
    return parts.length > 0 ? formulas.and(parts) : (others ?? formulas.always);
  }

  #isListed({ key, isIn }: Slot): boolean {
    const lists = ({ properties, required, patterns }: ObjectAtom) =>
      (key !== undefined && (properties.has(key) || required.has(key))) || patterns.some(([keys]) => isIn(keys));
    return this.#listing?.some(lists) ?? true;
  }
}
