import { Fault } from '../fault.ts';
import { calculate } from '../python/arithmetic.ts';
import { type Builtin, Call, table } from '../python/call.ts';
import { compare, equals } from '../python/compare.ts';
import { toText } from '../python/print.ts';
import { Generated, isTrue, numberOf, type Value } from '../python/values.ts';
import { getAttribute } from './access.ts';

const COMPARISONS = {
  ...{ eq: '==', equalto: '==', ne: '!=', lt: '<', lessthan: '<', le: '<=', gt: '>', greaterthan: '>', ge: '>=' },
  ...Object.fromEntries(['==', '!=', '<', '<=', '>', '>=', 'in'].map((operator) => [operator, operator])),
};

const TESTS = table({
  defined: (value) => value !== undefined,
  undefined: (value) => value === undefined,
  none: (value) => value === null,
  true: (value) => value === true,
  false: (value) => value === false,
  boolean: (value) => typeof value === 'boolean',
  integer: (value) => typeof value === 'bigint',
  float: (value) => typeof value === 'number',
  number: (value) => numberOf(value) !== undefined,
  string: (value) => typeof value === 'string',
  mapping: (value) => value instanceof Map,
  iterable: isIterable,
  sequence: (value) => isIterable(value) && !(value instanceof Generated),
  callable: (value) => typeof value === 'function' || value === undefined,
  lower: byMethod('islower'),
  upper: byMethod('isupper'),
  odd: (value, { budget }) => equals(calculate('%', value, 2n, budget), 1n, budget),
  even: (value, { budget }) => equals(calculate('%', value, 2n, budget), 0n, budget),
  divisibleby: (value, call) => equals(calculate('%', value, call.value(0, 'num'), call.budget), 0n, call.budget),
  sameas: (value, call) =>
    typeof value === typeof call.value(0, 'other') && equals(value, call.value(0, 'other'), call.budget),
  ...Object.fromEntries(Object.entries(COMPARISONS).map(([name, operator]) => [name, comparing(operator)])),
});

/** `value is name(...)`. */
export function runTest(name: string, value: Value, call: Call): boolean {
  const test = TESTS.get(name);
  if (!test) throw new Fault(`there is no test named "${name}"`);
  return isTrue(test(value, call));
}

/** Jinja's `Undefined` iterates as nothing, and so passes. */
function isIterable(value: Value): boolean {
  return value === undefined || typeof value === 'string' || Array.isArray(value) || value instanceof Map;
}

function comparing(operator: string): Builtin {
  return (value, call) => compare(operator, value, call.value(0, 'other'), call.budget);
}

function byMethod(name: string): Builtin {
  return (value, { budget }) => {
    const method = getAttribute(toText(value, budget), name);
    return typeof method === 'function' && method(new Call(budget, []));
  };
}
