import type { Budget } from './budget.ts';
import { Fault } from './fault.ts';
import { itemsOf, Namespace, type Value } from './python/values.ts';
import type { Target } from './syntax/tree.ts';

/** The variables of a template, a macro or one turn of a loop. An assignment never reaches an outer scope. */
export class Scope {
  readonly budget: Budget;
  readonly #outer: Scope | undefined;
  readonly #variables = new Map<string, Value>();

  constructor(budget: Budget, outer?: Scope) {
    this.budget = budget;
    this.#outer = outer;
  }

  inner(): Scope {
    this.budget.spend(2);
    return new Scope(this.budget, this);
  }

  get(name: string): Value {
    const value = this.#variables.get(name);
    return value !== undefined || this.#variables.has(name) ? value : this.#outer?.get(name);
  }

  set(name: string, value: Value): void {
    this.budget.spend(1);
    this.#variables.set(name, value);
  }

  assign(target: Target, value: Value): void {
    if (Array.isArray(target)) {
      const items = itemsOf(value, this.budget);
      if (items.length !== target.length)
        throw new Fault(`${items.length} values cannot be unpacked into ${target.length}`);
      for (const [index, part] of target.entries()) this.assign(part, items[index]);
    } else if (target.attribute === undefined) {
      this.set(target.name, value);
    } else {
      const namespace = this.get(target.name);
      if (!(namespace instanceof Namespace)) throw new Fault(`"${target.name}" is no namespace, and cannot be changed`);
      namespace.attributes.set(target.attribute, value);
    }
  }
}
