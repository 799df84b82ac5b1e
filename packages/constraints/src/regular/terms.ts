import type { Budget } from '../limits.ts';
import { ANY_CHAR, type CharSet, intersect, pointOf } from './char-set.ts';

type Kind = 'chars' | 'literal' | 'sequence' | 'or' | 'and' | 'not' | 'repeat' | 'custom';

/** A language that gives its own derivatives, for what the other kinds would spell out at too great a length. */
export interface CustomTerm {
  /** No word is shorter than this. */
  shortest?: number;
  cuts(): readonly number[];
  derive(point: number): Term;
}

const NONE: readonly never[] = [];

/** A regular language over code points. Terms are interned, so each is also a state of a lazily built automaton. */
export class Term {
  readonly id: number;
  readonly kind: Kind;
  readonly items: readonly Term[];
  readonly nullable: boolean;
  /** Bounds on the length of its words. They need not be tight. */
  readonly shortest: number;
  readonly longest: number;
  text = '';
  set: CharSet = NONE;
  min = 0;
  max = 0;
  custom: CustomTerm | undefined = undefined;
  /** Whether it has any word, once that is known. */
  inhabited: boolean | undefined;
  /** Where its derivative may change from one code point to the next, and the derivatives between those places. */
  cuts: readonly number[] | undefined = undefined;
  derivatives: (Term | undefined)[] | undefined = undefined;

  constructor(id: number, kind: Kind, items: readonly Term[], nullable: boolean, shortest: number, longest: number) {
    this.id = id;
    this.kind = kind;
    this.items = items;
    this.nullable = nullable;
    this.shortest = nullable ? 0 : Math.max(1, shortest);
    this.longest = longest;
    this.inhabited = nullable || kind === 'chars' || kind === 'literal' ? true : undefined;
  }

  get first(): Term {
    return this.items[0] ?? this;
  }

  get second(): Term {
    return this.items[1] ?? this;
  }

  /** Whether it is a number of characters from one set. */
  get isRun(): boolean {
    return this.kind === 'repeat' && this.first.kind === 'chars';
  }
}

/** Makes terms in a normal form, which keeps the derivatives of each finite in number. */
export class Terms {
  readonly budget: Budget;
  readonly nothing = new Term(-1, 'or', NONE, false, Infinity, 0);
  readonly empty: Term;
  readonly anyChar: Term;
  readonly anything: Term;
  readonly #interned = new Map<string, Term>();
  #count = 0;

  constructor(budget: Budget) {
    this.budget = budget;
    this.nothing.inhabited = false;
    this.empty = this.literal('');
    this.anyChar = this.chars(ANY_CHAR);
    this.anything = this.repeat(this.anyChar, 0);
  }

  literal(text: string): Term {
    const key = `"${text}`;
    const known = this.#interned.get(key);
    if (known) return known;
    if (!text.isWellFormed()) return this.nothing;
    const term = this.#add(key, 'literal', NONE, text === '', Math.ceil(text.length / 2), text.length);
    term.text = text;
    return term;
  }

  chars(wanted: CharSet): Term {
    const key = `[${wanted.join()}`;
    const known = this.#interned.get(key);
    if (known) return known;
    const set = intersect(wanted, ANY_CHAR);
    if (set.length === 0) return this.nothing;
    if (set.join() !== wanted.join()) return this.chars(set);
    const term = this.#add(key, 'chars', NONE, false, 1, 1);
    term.set = set;
    return term;
  }

  range(first: string, last: string): Term {
    return first > last ? this.nothing : this.chars([pointOf(first), pointOf(last) + 1]);
  }

  sequence(...items: Term[]): Term {
    return items.reduceRight((rest, item) => this.concat(item, rest), this.empty);
  }

  concat(head: Term, tail: Term): Term {
    if (head === this.nothing || tail === this.nothing) return this.nothing;
    if (head === this.empty) return tail;
    if (tail === this.empty) return head;
    if ((tail === this.anything && head.nullable) || (head === this.anything && tail.nullable)) return this.anything;
    const key = `.${head.id},${tail.id}`;
    const known = this.#interned.get(key);
    if (known) return known;
    const nullable = head.nullable && tail.nullable;
    const longest = head.longest + tail.longest;
    const term = this.#add(key, 'sequence', [head, tail], nullable, head.shortest + tail.shortest, longest);
    if (head.inhabited && tail.inhabited) term.inhabited = true;
    return term;
  }

  repeat(item: Term, atLeast: number, max = Infinity): Term {
    if (atLeast > max) return this.nothing;
    const min = item.nullable ? 0 : atLeast;
    if (max === 0 || item === this.empty) return this.empty;
    if (item === this.nothing) return min === 0 ? this.empty : item;
    if (max === 1 && atLeast === 1) return item;
    if (item.kind === 'repeat' && item.min <= 1) return this.repeat(item.first, item.min * min, item.max * max);
    const key = `*${item.id},${min},${max}`;
    const known = this.#interned.get(key);
    if (known) return known;
    const term = this.#add(key, 'repeat', [item], min === 0, item.shortest * min, item.longest && item.longest * max);
    term.min = min;
    term.max = max;
    if (item.inhabited) term.inhabited = true;
    return term;
  }

  optional(item: Term): Term {
    return this.repeat(item, 0, 1);
  }

  containing(item: Term): Term {
    return this.sequence(this.anything, item, this.anything);
  }

  or(options: readonly Term[]): Term {
    const items = this.#flatten('or', options, this.nothing);
    if (items.length <= 1) return items[0] ?? this.nothing;
    if (items.includes(this.anything)) return this.anything;
    const key = `|${idsOf(items)}`;
    const known = this.#interned.get(key);
    if (known) return known;
    const nullable = items.some((item) => item.nullable);
    const shortest = items.reduce((bound, item) => Math.min(bound, item.shortest), Infinity);
    const longest = items.reduce((bound, item) => Math.max(bound, item.longest), 0);
    const term = this.#add(key, 'or', items, nullable, shortest, longest);
    if (items.some((item) => item.inhabited)) term.inhabited = true;
    return term;
  }

  and(parts: readonly Term[]): Term {
    const items = this.#flatten('and', parts, this.anything);
    if (items.length <= 1) return items[0] ?? this.anything;
    if (items.includes(this.nothing)) return this.nothing;
    const key = `&${idsOf(items)}`;
    const known = this.#interned.get(key);
    if (known) return known;
    const nullable = items.every((item) => item.nullable);
    if (items.includes(this.empty)) return nullable ? this.empty : this.nothing;
    const [a, b] = items.filter((item) => item.isRun);
    if (a && b) {
      const shared = this.chars(intersect(a.first.set, b.first.set));
      const run = this.repeat(shared, Math.max(a.min, b.min), Math.min(a.max, b.max));
      return this.and([run, ...items.filter((item) => item !== a && item !== b)]);
    }
    const shortest = items.reduce((bound, item) => Math.max(bound, item.shortest), 0);
    const longest = items.reduce((bound, item) => Math.min(bound, item.longest), Infinity);
    if (shortest > longest || items.some((item) => item.kind === 'not' && items.includes(item.first))) {
      return this.nothing;
    }
    return this.#add(key, 'and', items, nullable, shortest, longest);
  }

  not(item: Term): Term {
    if (item.kind === 'not') return item.first;
    if (item === this.nothing) return this.anything;
    if (item === this.anything) return this.nothing;
    const key = `!${item.id}`;
    const term = this.#interned.get(key) ?? this.#add(key, 'not', [item], !item.nullable, 0, Infinity);
    if (item.longest < Infinity) term.inhabited = true;
    return term;
  }

  without(item: Term, excluded: Term): Term {
    return this.and([item, this.not(excluded)]);
  }

  /** `name` must identify the language. Leave it out for one that nothing else can equal. */
  custom(nullable: boolean, custom: CustomTerm, name = `#${this.#count}`): Term {
    const term =
      this.#interned.get(`?${name}`) ?? this.#add(`?${name}`, 'custom', NONE, nullable, custom.shortest ?? 0, Infinity);
    term.custom ??= custom;
    return term;
  }

  #flatten(kind: Kind, terms: readonly Term[], neutral: Term): Term[] {
    const items: Term[] = [];
    for (const term of terms) {
      if (term === neutral) continue;
      if (term.kind === kind && term !== this.nothing) for (const item of term.items) items.push(item);
      else items.push(term);
    }
    this.budget.spend(terms.length + items.length);
    if (items.length <= 1) return items;
    return items.sort((a, b) => a.id - b.id).filter((item, index) => item !== items[index - 1]);
  }

  #add(key: string, kind: Kind, items: readonly Term[], nullable: boolean, shortest: number, longest: number): Term {
    this.budget.retain(400 + key.length + items.length * 8);
    const term = new Term(this.#count++, kind, items, nullable, shortest, longest);
    this.#interned.set(key, term);
    return term;
  }
}

const idsOf = (items: readonly Term[]) => items.map((item) => item.id).join();
