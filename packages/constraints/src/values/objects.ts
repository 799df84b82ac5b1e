import { choice, lazy, NOTHING, type Node, prepend, sequence, UNKNOWN } from '../grammar/nodes.ts';
import { memo } from '../memo.ts';
import type { Term } from '../regular/terms.ts';
import type { Formula } from '../schema/formulas.ts';
import type { Brackets } from './notation.ts';
import type { Progress, Shape, Slot } from './shape.ts';
import type { Case } from './solver.ts';
import type { Values } from './values.ts';

/** How the members of an object are spelled. */
export interface Layout extends Omit<Brackets, 'open'> {
  /** What every key starts with. The keys below leave it out. */
  lead: Node;
  key(key: string): Node;
  keys(keys: Term, taken: readonly string[]): Node;
  readKey(text: string): string;
  /** All of a member that follows its key. */
  value(formula: Formula): Node;
}

/** A place between two members. */
interface Place {
  facts: Formula;
  count: number;
  /** In the schema's order, how many of its keys have been written or passed over. */
  passed: number;
  /** The other keys that have been written. */
  written: ReadonlySet<string>;
}

/** The nodes of the objects of one shape, after the opening brace. */
export class ObjectNodes {
  readonly #values: Values;
  readonly #shape: Shape;
  readonly #layout: Layout;
  readonly #names: readonly string[];
  readonly #keys = new Map<string, Node>();
  /** The nodes of places that hold no written keys, and so can be reached in several ways. */
  readonly #shared = new Map<string, Node>();
  #indexes: ReadonlyMap<string, number> | undefined;

  constructor(values: Values, shape: Shape, layout: Layout) {
    this.#values = values;
    this.#shape = shape;
    this.#layout = layout;
    this.#names = [...shape.names];
  }

  start(facts: Formula): Node {
    return this.#at({ facts, count: 0, passed: 0, written: new Set() });
  }

  #at(place: Place): Node {
    return this.#share('at', place, () => lazy(() => this.#options(place)));
  }

  #options(place: Place): Node {
    const { first, separator, lead, close } = this.#layout;
    const { formulas, budget } = this.#values.workspace;
    budget.retain(600 + 200 * this.#names.length + 40 * place.written.size);
    const facts = formulas.substitute(place.facts, (atom) =>
      atom.kind === 'object' && atom.max <= place.count ? formulas.never : undefined,
    );
    const open = { ...place, facts };
    const members = this.#values.keyOrder === 'any' ? this.#anyMember(open) : this.#nextMember(open);
    const end = this.#shape.canClose(place.facts, this.#progress(place)) ? close : NOTHING;
    return choice([end, sequence(place.count === 0 ? first : separator, lead, members)]);
  }

  #anyMember(place: Place): Node {
    const members = [this.#otherMember(place)];
    for (const key of this.#names) {
      if (place.written.has(key)) continue;
      const sequel = (facts: Formula) =>
        lazy(() =>
          this.#options({ facts, count: place.count + 1, passed: 0, written: new Set(place.written).add(key) }),
        );
      members.push(this.#namedMember(place, key, sequel));
    }
    return choice(members);
  }

  /** The next key of the schema, or whatever may come if that is passed over. */
  #nextMember(start: Place): Node {
    const { formulas } = this.#values.workspace;
    const places: Place[] = [];
    let place = start;
    let later = this.#shared.get(this.#nameOf('next', place));
    for (let key = this.#names[place.passed]; key !== undefined && !later; key = this.#names[place.passed]) {
      places.push(place);
      const facts = formulas.substitute(place.facts, (atom) =>
        atom.kind === 'object' && atom.required.has(key) ? formulas.never : undefined,
      );
      place = { ...place, facts, passed: place.passed + 1 };
      later = facts === formulas.never ? NOTHING : this.#shared.get(this.#nameOf('next', place));
    }
    return places.reduceRight((rest, here) => {
      const sequel = (facts: Formula) => this.#at({ ...here, facts, count: here.count + 1, passed: here.passed + 1 });
      const options = choice([this.#namedMember(here, this.#names[here.passed] ?? '', sequel), rest]);
      return this.#share('next', here, () => (options === NOTHING ? options : lazy(() => options)));
    }, later ?? this.#otherMember(place));
  }

  #namedMember(place: Place, key: string, sequel: (facts: Formula) => Node): Node {
    const slot = this.#shape.slotOf(key);
    const cases = slot ? this.#cases(place, slot) : [];
    if (cases.length === 0) return NOTHING;
    const values = lazy(() =>
      choice(cases.map(({ value, rest }) => sequence(this.#layout.value(value), sequel(rest)))),
    );
    return prepend(
      values,
      memo(this.#keys, key, () => this.#layout.key(key)),
    );
  }

  /** A member whose key the schema does not name. */
  #otherMember(place: Place): Node {
    const layout = this.#layout;
    const { terms } = this.#values.workspace;
    const members = this.#shape.classes.map((slot): Node => {
      const cases = this.#cases(place, slot);
      if (cases.length === 0) return NOTHING;
      const then = (next: (facts: Formula) => Node) =>
        choice(cases.map(({ value, rest }) => sequence(layout.value(value), next(rest))));
      const count = place.count + 1;
      if (this.#values.keyOrder === 'listed') {
        const keys = terms.without(slot.keys, terms.or(this.#names.map((key) => terms.literal(key))));
        return sequence(
          layout.keys(keys, []),
          then((facts) => this.#at({ ...place, facts, count })),
        );
      }
      const inner = layout.keys(slot.keys, [...this.#names, ...place.written]);
      if (inner === NOTHING) return NOTHING;
      const sequel = (text: string) =>
        then((facts) =>
          lazy(() =>
            this.#options({ ...place, facts, count, written: new Set(place.written).add(layout.readKey(text)) }),
          ),
        );
      return { kind: 'capture', inner, sequel, outline: lazy(() => then(() => UNKNOWN)) };
    });
    return choice(members);
  }

  /** The cases of a member after which the object can still be finished. */
  #cases(place: Place, slot: Slot): readonly Case[] {
    const cases = this.#shape.cases(place.facts, slot);
    const harmless = place.facts.isPlain && this.#shape.countCap === 1 && !hasMaximum(place.facts);
    if (harmless) return cases;
    const { has } = this.#progress(place);
    const progress = { count: place.count + 1, has: (key: string) => key === slot.key || has(key) };
    return cases.filter(({ rest }) => this.#shape.canFinish(rest, progress));
  }

  #progress({ count, passed, written }: Place): Progress {
    if (passed === 0) return { count, has: (key) => written.has(key) };
    this.#indexes ??= new Map(this.#names.map((key, index) => [key, index]));
    const indexes = this.#indexes;
    return { count, has: (key) => (indexes.get(key) ?? Infinity) < passed };
  }

  #nameOf(role: string, { facts, count, passed }: Place): string {
    return `${role} ${facts.id} ${Math.min(count, this.#shape.countCap)} ${passed}`;
  }

  #share(role: string, place: Place, make: () => Node): Node {
    return memo(this.#shared, this.#nameOf(role, place), make);
  }
}

const hasMaximum = (facts: Formula) => facts.leaves.some(({ atom }) => atom?.kind === 'object' && atom.max < Infinity);
