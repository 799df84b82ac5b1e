import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import { formatPercent } from './format.ts';
import { numberOf, typeName, type Value } from './values.ts';

/** Arithmetic on integers up to this size costs little more than any other step. */
const MAX_BITS = 1024n;
const MAX_INTEGER = 2n ** MAX_BITS;

/** Python's `+`, `-`, `*`, `/`, `//`, `%` and `**`. */
export function calculate(operator: string, left: Value, right: Value, budget: Budget): Value {
  if (operator === '+' && typeof left === 'string' && typeof right === 'string') return budget.concat(left, right);
  if (operator === '%' && typeof left === 'string') return formatPercent(left, right, budget);
  if (operator === '+' && Array.isArray(left) && Array.isArray(right)) {
    budget.scan(4 * (left.length + right.length));
    return left.concat(right);
  }

  const [first, second] = [numberOf(left), numberOf(right)];
  if (first === undefined || second === undefined) {
    const [sequence, count] = first === undefined ? [left, second] : [right, first];
    if (operator === '*' && typeof count === 'bigint') {
      if (typeof sequence === 'string') return budget.repeat(sequence, Number(count));
      if (Array.isArray(sequence)) return repeatList(sequence, Number(count), budget);
    }
    throw new Fault(`"${operator}" does not apply to ${typeName(left)} and ${typeName(right)}`);
  }
  if (['/', '//', '%'].includes(operator) && Number(second) === 0) throw new Fault('division by zero');
  const exact = typeof first === 'bigint' && typeof second === 'bigint' && operator !== '/';
  if (!exact || (operator === '**' && second < 0n)) return onFloats(operator, Number(first), Number(second));
  return bounded(onIntegers(operator, bounded(first), bounded(second)));
}

function repeatList(list: Value[], count: number, budget: Budget): Value[] {
  const length = list.length * Math.max(count, 0);
  budget.spend(length);
  return Array.from({ length }, (_, index) => list[index % list.length]);
}

function onIntegers(operator: string, left: bigint, right: bigint): bigint {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  if (operator === '*') return left * right;
  if (operator === '**') return BigInt(left.toString(2).length) * right > 2n * MAX_BITS ? MAX_INTEGER : left ** right;
  const remainder = ((left % right) + right) % right;
  return operator === '%' ? remainder : (left - remainder) / right;
}

function onFloats(operator: string, left: number, right: number): number {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  if (operator === '*') return left * right;
  if (operator === '/') return left / right;
  if (operator === '**') return left ** right;
  const rest = left % right;
  const remainder = rest !== 0 && rest < 0 !== right < 0 ? rest + right : rest;
  return operator === '%' ? remainder : Math.round((left - remainder) / right);
}

function bounded(value: bigint): bigint {
  if (BigInt.asIntN(Number(MAX_BITS), value) === value) return value;
  throw new Fault(`it calculates with an integer of more than ${MAX_BITS} bits`);
}
