import type { Budget } from '../limits.ts';
import { memo } from '../memo.ts';
import type { Term } from '../regular/terms.ts';

/** The kinds of value, as bits. */
export const NULL = 1;
export const TRUE = 2;
export const FALSE = 4;
export const NUMBER = 8;
export const STRING = 16;
export const ARRAY = 32;
export const OBJECT = 64;
export const EVERY_TYPE = 127;

/** What one schema says of an object's members. */
export interface ObjectAtom {
  kind: 'object';
  properties: ReadonlyMap<string, Formula>;
  patterns: readonly (readonly [keys: Term, value: Formula])[];
  /** For members that neither `properties` nor `patterns` covers. Undefined if the schema does not say. */
  others: Formula | undefined;
  names: Formula | undefined;
  required: ReadonlySet<string>;
  min: number;
  max: number;
  /** Whether the schema has the keyword `properties`. */
  lists: boolean;
}

/** What one schema says of an array's items. */
export interface ArrayAtom {
  kind: 'array';
  prefix: readonly Formula[];
  rest: Formula;
  min: number;
  max: number;
}

/** Strings. Where the language is not known exactly, it lies between `surely` and `maybe`. */
export interface StringAtom {
  kind: 'string';
  surely: Term;
  maybe: Term;
}

export type NumberAtom = { kind: 'minimum' | 'maximum' | 'equals' | 'multiple'; value: number } | { kind: 'integer' };

/** One fact about a value. Like a keyword, one about a single type holds for values of every other type. */
export type Atom =
  | { kind: 'type'; types: number }
  | { kind: 'reference'; target: Formula }
  /** Stands for a keyword that is not enforced: both it and its negation are taken to hold. */
  | { kind: 'unknown' }
  | StringAtom
  | NumberAtom
  | ArrayAtom
  | { kind: 'contains'; item: Formula; count: number }
  | { kind: 'unique' }
  | ObjectAtom;

const TYPE_OF_ATOM = {
  string: STRING,
  minimum: NUMBER,
  maximum: NUMBER,
  equals: NUMBER,
  multiple: NUMBER,
  integer: NUMBER,
  array: ARRAY,
  contains: ARRAY,
  unique: ARRAY,
  object: OBJECT,
};

/** A schema as a Boolean formula over atoms, with negation only at the atoms. */
export class Formula {
  readonly id: number;
  readonly kind: 'and' | 'or' | 'atom';
  readonly items: readonly Formula[];
  readonly atom: Atom | undefined;
  readonly negated: boolean;
  opposite: Formula | undefined = undefined;
  projections: Map<number, Formula> | undefined = undefined;
  #leaves: readonly Formula[] | undefined;

  constructor(id: number, kind: Formula['kind'], items: readonly Formula[], atom?: Atom, negated = false) {
    this.id = id;
    this.kind = kind;
    this.items = items;
    this.atom = atom;
    this.negated = negated;
  }

  /** Its atoms and negated atoms, each once. */
  get leaves(): readonly Formula[] {
    this.#leaves ??= this.atom ? [this] : [...new Set(this.items.flatMap((item) => item.leaves))];
    return this.#leaves;
  }

  /** The formulas that must all hold. */
  get conjuncts(): readonly Formula[] {
    return this.kind === 'and' ? this.items : [this];
  }

  /** The formulas of which one must hold. */
  get disjuncts(): readonly Formula[] {
    return this.kind === 'or' ? this.items : [this];
  }

  /** Whether it only asserts atoms, with no choice and no negation. */
  get isPlain(): boolean {
    return this.conjuncts.every((item) => item.atom && !item.negated);
  }
}

/** Makes formulas, and interns them so that equal combinations of recursive schemas are recognised. */
export class Formulas {
  readonly always = new Formula(0, 'and', []);
  readonly never = new Formula(1, 'or', []);
  readonly #budget: Budget;
  readonly #interned = new Map<string, Formula>();
  #count = 2;

  constructor(budget: Budget) {
    this.#budget = budget;
    this.always.opposite = this.never;
    this.never.opposite = this.always;
  }

  /** Atoms with the same `name` are the same formula. */
  atom(atom: Atom, name?: string): Formula {
    const make = () => this.#add('atom', [], atom);
    return name === undefined ? make() : memo(this.#interned, name, make);
  }

  type(types: number): Formula {
    return this.atom({ kind: 'type', types }, `type ${types}`);
  }

  strings(term: Term): Formula {
    return this.atom({ kind: 'string', surely: term, maybe: term }, `string ${term.id}`);
  }

  object(parts: Partial<ObjectAtom>): Formula {
    const { properties = new Map(), patterns = [], others, names, required = new Set<string>() } = parts;
    const { min = 0, max = Infinity, lists = false } = parts;
    return this.atom({ kind: 'object', properties, patterns, others, names, required, min, max, lists });
  }

  contains(item: Formula, count: number): Formula {
    return count <= 0 ? this.always : this.atom({ kind: 'contains', item, count }, `contains ${item.id} ${count}`);
  }

  and(parts: readonly Formula[]): Formula {
    return this.#join('and', parts, this.always, this.never);
  }

  or(parts: readonly Formula[]): Formula {
    return this.#join('or', parts, this.never, this.always);
  }

  not(formula: Formula): Formula {
    if (formula.opposite) return formula.opposite;
    const items = formula.items.map((item) => this.not(item));
    if (formula.atom) formula.opposite = this.#add('atom', [], formula.atom, true);
    else formula.opposite = formula.kind === 'and' ? this.or(items) : this.and(items);
    formula.opposite.opposite ??= formula;
    return formula.opposite;
  }

  /** Replaces each atom for which `replace` returns a formula. */
  substitute(
    formula: Formula,
    replace: (atom: Atom) => Formula | undefined,
    done = new Map<Formula, Formula>(),
  ): Formula {
    this.#budget.spend(1);
    if (formula.atom) {
      const replacement = replace(formula.atom);
      return replacement ? this.#signed(replacement, formula) : formula;
    }
    return memo(done, formula, () => this.#rebuild(formula, (item) => this.substitute(item, replace, done)));
  }

  /** What a formula says of values of one type, with references followed. */
  project(formula: Formula, type: number): Formula {
    const { atom } = formula;
    if (atom?.kind === 'unknown') return this.always;
    if (atom?.kind === 'type') return this.#signed(atom.types & type ? this.always : this.never, formula);
    if (atom?.kind === 'reference') return this.project(this.#signed(atom.target, formula), type);
    if (atom) return TYPE_OF_ATOM[atom.kind] === type ? formula : this.#signed(this.always, formula);
    formula.projections ??= new Map();
    return memo(formula.projections, type, () => this.#rebuild(formula, (item) => this.project(item, type)));
  }

  #signed(formula: Formula, like: Formula): Formula {
    return like.negated ? this.not(formula) : formula;
  }

  #rebuild(formula: Formula, change: (item: Formula) => Formula): Formula {
    const decisive = formula.kind === 'and' ? this.never : this.always;
    const items: Formula[] = [];
    for (const item of formula.items) {
      const changed = change(item);
      if (changed === decisive) return decisive;
      items.push(changed);
    }
    if (items.every((item, index) => item === formula.items[index])) return formula;
    return formula.kind === 'and' ? this.and(items) : this.or(items);
  }

  #join(kind: 'and' | 'or', parts: readonly Formula[], neutral: Formula, decisive: Formula): Formula {
    if (parts.length <= 1) return parts[0] ?? neutral;
    const unique = new Set<Formula>();
    for (const part of parts) {
      if (part === decisive) return decisive;
      if (part.kind === kind) for (const item of part.items) unique.add(item);
      else unique.add(part);
    }
    this.#budget.spend(unique.size);
    const items = [...unique];
    if (items.length <= 1) return items[0] ?? neutral;
    const isOpposed = ({ opposite }: Formula) => opposite !== undefined && unique.has(opposite);
    if (items.some((item) => isOpposed(item) || (!item.atom && item.items.every(isOpposed)))) return decisive;
    items.sort((a, b) => a.id - b.id);
    return memo(this.#interned, `${kind}${items.map((item) => item.id).join()}`, () => this.#add(kind, items));
  }

  #add(kind: Formula['kind'], items: readonly Formula[], atom?: Atom, negated = false): Formula {
    this.#budget.retain(400 + items.length * 16);
    return new Formula(this.#count++, kind, items, atom, negated);
  }
}
