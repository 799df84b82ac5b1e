import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import { itemsOf, numberOf, Tuple, typeName, type Value } from './values.ts';

/** Python's comparison operators, `in` and `not in` among them. */
export function compare(operator: string, left: Value, right: Value, budget: Budget): boolean {
  if (operator === '==' || operator === '!=') return equals(left, right, budget) === (operator === '==');
  if (operator === 'in' || operator === 'not in') return contains(right, left, budget) === (operator === 'in');
  const sign = order(left, right, budget);
  return sign === 0 ? operator.endsWith('=') : sign < 0 === operator.startsWith('<');
}

/** Python's `==`. */
export function equals(left: Value, right: Value, budget: Budget): boolean {
  if (typeof left === 'string') {
    budget.scan(typeof right === 'string' && right.length === left.length ? left.length : 0);
    return left === right;
  }
  budget.spend(1);
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    const alike = left instanceof Tuple === right instanceof Tuple && left.length === right.length;
    return alike && left.every((item, index) => equals(item, right[index], budget));
  }
  if (left instanceof Map && right instanceof Map) {
    if (left.size !== right.size) return false;
    for (const [key, item] of left) if (!right.has(key) || !equals(item, right.get(key), budget)) return false;
    return true;
  }
  const [first, second] = [numberOf(left), numberOf(right)];
  return first !== undefined && second !== undefined && first <= second && first >= second;
}

/** Negative if `left` sorts first, and 0 for a tie. */
export function order(left: Value, right: Value, budget: Budget): number {
  budget.spend(1);
  if (typeof left === 'string' && typeof right === 'string') {
    let index = 0;
    while (index < left.length && left[index] === right[index]) index++;
    budget.scan(left.length + right.length + 4 * index);
    return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    const index = left.findIndex((item, at) => at < right.length && !equals(item, right[at], budget));
    return index < 0 ? left.length - right.length : order(left[index], right[index], budget);
  }
  const [first, second] = [numberOf(left), numberOf(right)];
  if (first === undefined || second === undefined) {
    throw new Fault(`${typeName(left)} cannot be ordered against ${typeName(right)}`);
  }
  return Number(first > second) - Number(first < second);
}

function contains(container: Value, item: Value, budget: Budget): boolean {
  if (container instanceof Map) return container.has(keyOf(item, budget));
  if (typeof container !== 'string') return itemsOf(container, budget).some((other) => equals(item, other, budget));
  if (typeof item !== 'string') throw new Fault(`${typeName(item)} cannot be looked for in a string`);
  paySearch(container, item, budget);
  return container.includes(item);
}

/** A value about to be hashed, which reads a string whole. */
export function keyOf(value: Value, budget: Budget): Value {
  if (typeof value === 'string') budget.scan(value.length);
  return value;
}

/** Pays for looking for one text in another. A long pattern can make the search slower than one pass. */
export function paySearch(text: string, pattern: string, budget: Budget): void {
  budget.scan(text.length);
  budget.spend((Math.max(text.length - pattern.length, 0) * pattern.length) / 1024);
}
