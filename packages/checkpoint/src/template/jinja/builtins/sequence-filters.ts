import { Fault } from '../fault.ts';
import { calculate } from '../python/arithmetic.ts';
import type { Builtin, Call } from '../python/call.ts';
import { keyOf, order } from '../python/compare.ts';
import { toText } from '../python/print.ts';
import { reverse } from '../python/text.ts';
import {
  charactersOf,
  type Dict,
  entriesOf,
  Generated,
  isTrue,
  itemsOf,
  typeName,
  type Value,
} from '../python/values.ts';
import { getItem } from './access.ts';
import { slowly } from './methods.ts';
import { runTest } from './tests.ts';

/** Jinja's filters for lists and dicts, but for `map`, which needs all the others. */
export const SEQUENCE_FILTERS: Record<string, Builtin> = {
  length,
  count: length,
  list: walk,
  first: (value, { budget }) => itemsOf(value, budget)[0],
  last: (value, { budget }) => itemsOf(value, budget).at(-1),
  reverse: (value, call) =>
    typeof value === 'string' ? reverse(slowly(value, call)) : Generated.from(walk(value, call).reverse()),
  items: (value, { budget }) => Generated.from(value === undefined ? [] : entriesOf(dictOf(value), budget)),
  join(value, call) {
    const texts = walk(value, call).map((item) => toText(pick(item, call.value(1, 'attribute'), call), call.budget));
    return call.budget.join(texts, toText(call.value(0, 'd'), call.budget));
  },
  select: selecting(true, false),
  reject: selecting(false, false),
  selectattr: selecting(true, true),
  rejectattr: selecting(false, true),
  sort: (value, call) => sorted(walk(value, call), sortKey(call, 1), call.value(0, 'reverse'), call),
  dictsort(value, call) {
    const key = sortKey(call, 0, call.value(1, 'by') === 'value' ? 1n : 0n);
    return sorted(entriesOf(dictOf(value), call.budget), key, call.value(2, 'reverse'), call);
  },
  min: (value, call) => sorted(walk(value, call), sortKey(call, 0), false, call)[0],
  max: (value, call) => sorted(walk(value, call), sortKey(call, 0), true, call)[0],
  unique(value, call) {
    const [key, seen] = [sortKey(call, 0), new Set<Value>()];
    return Generated.from(walk(value, call).filter((item) => seen.size < seen.add(key(item)).size));
  },
  sum: (value, call) =>
    walk(value, call).reduce(
      (total, item) => calculate('+', total, pick(item, call.value(0, 'attribute'), call), call.budget),
      call.value(1, 'start') ?? 0n,
    ),
  batch(value, call) {
    const [items, size] = [walk(value, call), Math.max(call.integer(0, 'linecount'), 1)];
    const fill = call.value(1, 'fill_with') ?? null;
    if (fill !== null) call.budget.spend(size);
    while (fill !== null && items.length % size > 0) items.push(fill);
    return Generated.from({ length: Math.ceil(items.length / size) }, (_, row) =>
      items.slice(row * size, (row + 1) * size),
    );
  },
};

/** A value's items in a new list, paid for. */
export function walk(value: Value, { budget }: Call): Value[] {
  const items = itemsOf(value, budget);
  budget.spend(items.length);
  return [...items];
}

/** What the `attribute` argument of a filter names, such as `function.name`. With none, the item itself. */
export function pick(item: Value, attribute: Value, { budget }: Call): Value {
  if (attribute === undefined || attribute === null) return item;
  if (typeof attribute !== 'string') return getItem(item, attribute, budget);
  budget.scan(4 * attribute.length);
  return attribute
    .split('.')
    .reduce<Value>((found, part) => getItem(found, /^\d{1,9}$/.test(part) ? BigInt(part) : part, budget), item);
}

function length(value: Value, { budget }: Call): bigint {
  if (value instanceof Map) return BigInt(value.size);
  return BigInt((typeof value === 'string' ? charactersOf(value, budget) : itemsOf(value, budget)).length);
}

function dictOf(value: Value): Dict {
  if (value instanceof Map) return value;
  throw new Fault(`expected a dict, but found ${typeName(value)}`);
}

function selecting(keep: boolean, byAttribute: boolean): Builtin {
  return (value, call) => {
    const test = call.after(Number(byAttribute));
    const [name, testCall] = [test.optionalText(0, 'test'), test.after(1)];
    const passes = (item: Value) => {
      const subject = byAttribute ? pick(item, call.value(0, 'attribute'), call) : item;
      return name === undefined ? isTrue(subject) : runTest(name, subject, testCall);
    };
    return Generated.from(isTrue(value) ? walk(value, call).filter((item) => passes(item) === keep) : []);
  };
}

/** Reads `case_sensitive` at this position, and `attribute` after it. Jinja ignores case unless told otherwise. */
function sortKey(
  call: Call,
  position: number,
  attribute = call.value(position + 1, 'attribute'),
): (item: Value) => Value {
  const caseSensitive = isTrue(call.value(position, 'case_sensitive'));
  return (item) => {
    const key = keyOf(pick(item, attribute, call), call.budget);
    return typeof key === 'string' && !caseSensitive ? key.toLowerCase() : key;
  };
}

function sorted(items: Value[], key: (item: Value) => Value, descending: Value, { budget }: Call): Value[] {
  const sign = isTrue(descending) ? -1 : 1;
  const keyed = items.map((item) => ({ item, key: key(item) }));
  return keyed.sort((left, right) => sign * order(left.key, right.key, budget)).map(({ item }) => item);
}
