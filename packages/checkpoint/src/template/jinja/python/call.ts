import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import { numberOf, typeName, type Value } from './values.ts';

const NONE_NAMED: ReadonlyMap<Value, Value> = new Map();

/** The arguments of one call. A parameter is asked for by its position and its name, since either may have been used. */
export class Call {
  readonly budget: Budget;
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<Value, Value>;

  constructor(budget: Budget, positional: readonly Value[], named: ReadonlyMap<Value, Value> = NONE_NAMED) {
    this.budget = budget;
    this.positional = positional;
    this.named = named;
  }

  has(position: number, name: string): boolean {
    return position < this.positional.length || this.named.has(name);
  }

  value(position: number, name: string): Value {
    return position < this.positional.length ? this.positional[position] : this.named.get(name);
  }

  /** With no fallback, the argument is required. */
  text(position: number, name: string, fallback?: string): string {
    const value = this.value(position, name) ?? fallback;
    if (typeof value !== 'string') throw new Fault(`"${name}" must be a string, and is ${typeName(value)}`);
    this.budget.scan(value.length);
    return value;
  }

  optionalText(position: number, name: string): string | undefined {
    return (this.value(position, name) ?? null) === null ? undefined : this.text(position, name);
  }

  /** With no fallback, the argument is required. */
  integer(position: number, name: string, fallback?: number): number {
    const value = this.value(position, name);
    if ((value ?? null) === null && fallback !== undefined) return fallback;
    if (typeof numberOf(value) !== 'bigint') throw new Fault(`"${name}" must be an integer, and is ${typeName(value)}`);
    return Number(value);
  }

  /** The same call without its first so many arguments. */
  after(count: number): Call {
    return new Call(this.budget, this.positional.slice(count), this.named);
  }
}

/** A filter, a test or a method. */
export type Builtin<Subject = Value> = (subject: Subject, call: Call) => Value;

/** A table that, unlike an object, inherits no keys. */
export function table<Subject = Value>(
  builtins: Record<string, Builtin<Subject>>,
): ReadonlyMap<string, Builtin<Subject>> {
  return new Map(Object.entries(builtins));
}
