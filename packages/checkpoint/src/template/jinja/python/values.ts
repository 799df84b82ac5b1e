import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import type { Call } from './call.ts';

/**
 * A Python value. An `int` is a bigint, a `float` a number, `None` is null, and Jinja's `Undefined` is undefined.
 * Nothing is ever looked up as a JavaScript property, so a template can reach nothing but these.
 */
export type Value = undefined | null | boolean | bigint | number | string | Value[] | Dict | Callable | Instance;

/** Keeps keys in the order of insertion, even those that look like numbers. */
export type Dict = Map<Value, Value>;

/** A macro, a method or a global function. */
export type Callable = (call: Call) => Value;

/** An object with attributes. */
export abstract class Instance {
  abstract get(name: string): Value;
}

/** The one value that a template can change. */
export class Namespace extends Instance {
  readonly attributes: Dict;

  constructor(attributes: Dict) {
    super();
    this.attributes = attributes;
  }

  get(name: string): Value {
    return this.attributes.get(name);
  }
}

/** Prints in round brackets, and equals no list. */
export class Tuple extends Array<Value> {}

/** What `select`, `map` and their like return. In Python it is a generator, which is true even when empty. */
export class Generated extends Array<Value> {}

/** Python's `bool()`. */
export function isTrue(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value) || Number.isNaN(value);
  if (Array.isArray(value)) return value.length > 0 || value instanceof Generated;
  return !(value instanceof Map) || value.size > 0;
}

/** The name of a value's type, for errors. */
export function typeName(value: Value): string {
  if (value === undefined) return 'an undefined value';
  if (value === null) return 'none';
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Map) return 'a dict';
  const names: Record<string, string> = { bigint: 'an integer', number: 'a float', object: 'an object' };
  return names[typeof value] ?? `a ${typeof value}`;
}

/** The value as a number, if it is one. Python counts booleans as integers. */
export function numberOf(value: Value): bigint | number | undefined {
  if (typeof value === 'boolean') return BigInt(value);
  return typeof value === 'bigint' || typeof value === 'number' ? value : undefined;
}

/** What a `for` would visit. A list is returned as it is, so a caller that walks it pays for the walk. */
export function itemsOf(value: Value, budget: Budget): readonly Value[] {
  if (Array.isArray(value)) return value;
  if (value === undefined) return [];
  if (typeof value !== 'string' && !(value instanceof Map)) throw new Fault(`${typeName(value)} is not iterable`);
  budget.spend(typeof value === 'string' ? value.length : value.size);
  return typeof value === 'string' ? [...value] : [...value.keys()];
}

/** A dict's entries, as pairs. */
export function entriesOf(dict: Dict, budget: Budget): Value[] {
  budget.spend(4 * dict.size);
  return Array.from(dict, (entry) => Tuple.from(entry));
}

/** A string as Python indexes it, by code point. */
export function charactersOf(text: string, budget: Budget): string | readonly string[] {
  budget.scan(text.length);
  if (!/[\uD800-\uDBFF]/.test(text)) return text;
  budget.scan(2 * text.length);
  return [...text];
}
