import { Fault } from '../fault.ts';
import { type Builtin, type Call, table } from '../python/call.ts';
import { equals, keyOf, paySearch } from '../python/compare.ts';
import { formatBraces, pad } from '../python/format.ts';
import { capitalize, reverse, split, splitLines, strip } from '../python/text.ts';
import { charactersOf, type Dict, entriesOf, isTrue, itemsOf, Tuple, typeName, type Value } from '../python/values.ts';

/** The methods of a string. Whoever calls one pays for a pass over the string. */
export const STRING_METHODS = table<string>({
  strip: stripping('both'),
  lstrip: stripping('start'),
  rstrip: stripping('end'),
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  capitalize,
  title: (text, call) => slowly(text, call).replace(/\p{Cased}+/gu, capitalize),
  startswith: (text, call) => affixesOf(call).some((prefix) => rangeOf(text, call).startsWith(prefix)),
  endswith: (text, call) => affixesOf(call).some((suffix) => rangeOf(text, call).endsWith(suffix)),
  removeprefix: (text, call) =>
    text.startsWith(call.text(0, 'prefix')) ? text.slice(call.text(0, 'prefix').length) : text,
  removesuffix: (text, call) =>
    text.endsWith(call.text(0, 'suffix')) ? text.slice(0, text.length - call.text(0, 'suffix').length) : text,
  split: (text, call) => cut(text, call.optionalText(0, 'sep'), call.integer(1, 'maxsplit', -1), call),
  rsplit(text, call) {
    const separator = call.optionalText(0, 'sep');
    const backwards = reverse(slowly(text, call));
    return cut(backwards, separator && reverse(separator), call.integer(1, 'maxsplit', -1), call)
      .map(reverse)
      .reverse();
  },
  splitlines: (text, call) => splitLines(slowly(text, call), isTrue(call.value(0, 'keepends'))),
  partition: (text, call) => partition(text, call, 'indexOf') ?? Tuple.of(text, '', ''),
  rpartition: (text, call) => partition(text, call, 'lastIndexOf') ?? Tuple.of('', '', text),
  replace,
  count: (text, call) => BigInt(cut(rangeOf(text, call), call.text(0, 'sub'), -1, call).length - 1),
  find: (text, call) => find(text, call, 'indexOf'),
  rfind: (text, call) => find(text, call, 'lastIndexOf'),
  index: (text, call) => found(find(text, call, 'indexOf')),
  rindex: (text, call) => found(find(text, call, 'lastIndexOf')),
  join: (text, call) => call.budget.join(textsOf(itemsOf(call.value(0, 'iterable'), call.budget), call), text),
  format: formatBraces,
  zfill: (text, call) => pad(text, { fill: '0', align: '=', width: call.integer(0, 'width') }, call.budget),
  ljust: justifying('<'),
  rjust: justifying('>'),
  isdigit: (text) => /^\p{Nd}+$/u.test(text),
  isnumeric: (text) => /^\p{N}+$/u.test(text),
  isalpha: (text) => /^\p{L}+$/u.test(text),
  isalnum: (text) => /^[\p{L}\p{N}]+$/u.test(text),
  isspace: (text, call) => text !== '' && strip(slowly(text, call)) === '',
  islower: (text) => text === text.toLowerCase() && text !== text.toUpperCase(),
  isupper: (text) => text === text.toUpperCase() && text !== text.toLowerCase(),
});

/** The methods of a dict that leave it as it is. */
export const DICT_METHODS = table<Dict>({
  get(dict, call) {
    const key = keyOf(call.value(0, 'key'), call.budget);
    if (dict.has(key)) return dict.get(key);
    return call.has(1, 'default') ? call.value(1, 'default') : null;
  },
  items: (dict, { budget }) => entriesOf(dict, budget),
  keys: (dict, { budget }) => [...itemsOf(dict, budget)],
  values: (dict, { budget }) => itemsOf(dict, budget).map((key) => dict.get(key)),
  copy: (dict) => dict,
});

/** The methods of a list that leave it as it is. */
export const LIST_METHODS = table<Value[]>({
  index: (list, call) => found(BigInt(list.findIndex((item) => equals(item, call.value(0, 'value'), call.budget)))),
  count: (list, call) => BigInt(list.filter((item) => equals(item, call.value(0, 'value'), call.budget)).length),
  copy: (list) => list,
});

/** Python's `replace`. */
export function replace(text: string, call: Call): string {
  const [old, count] = [call.text(0, 'old'), call.integer(2, 'count', -1)];
  if (old) return call.budget.join(cut(text, old, count, call), call.text(1, 'new'));
  const gaps = ['', ...slowly(text, call), ''];
  return call.budget.join(
    count < 0 ? gaps : [...gaps.slice(0, count), gaps.slice(count).join('')],
    call.text(1, 'new'),
  );
}

/** Python's `strip`, for one side or both. */
export function stripping(side: Parameters<typeof strip>[1]): Builtin<string> {
  return (text, call) => {
    const characters = call.optionalText(0, 'chars');
    const stripped = strip(text, side, characters);
    call.budget.spend(text.length - stripped.length + (characters?.length ?? 0));
    return stripped;
  };
}

/** Pays for work that handles each character on its own. */
export function slowly(text: string, call: Call): string {
  call.budget.spend(text.length);
  return text;
}

function justifying(align: string): Builtin<string> {
  return (text, call) =>
    pad(text, { fill: call.text(1, 'fillchar', ' '), align, width: call.integer(0, 'width') }, call.budget);
}

function cut(text: string, separator: string | undefined, limit: number, call: Call): string[] {
  if (separator === '') throw new Fault('the separator is empty');
  paySearch(text, separator ?? '', call.budget);
  const parts = split(text, separator, -1);
  call.budget.spend(parts.length);
  return limit < 0 ? parts : split(text, separator, limit);
}

function partition(text: string, call: Call, search: 'indexOf' | 'lastIndexOf'): Value {
  const separator = call.text(0, 'sep');
  paySearch(text, separator, call.budget);
  const at = text[search](separator);
  return at < 0 ? undefined : Tuple.of(text.slice(0, at), separator, text.slice(at + separator.length));
}

function find(text: string, call: Call, search: 'indexOf' | 'lastIndexOf'): bigint {
  const [range, sub, start] = [rangeOf(text, call), call.text(0, 'sub'), call.integer(1, 'start', 0)];
  paySearch(range, sub, call.budget);
  const at = range[search](sub);
  const skipped = start < 0 ? Math.max(charactersOf(text, call.budget).length + start, 0) : start;
  return at < 0 ? -1n : BigInt(skipped + charactersOf(range.slice(0, at), call.budget).length);
}

function found(index: bigint): bigint {
  if (index < 0n) throw new Fault('index() did not find its argument');
  return index;
}

/** The part of the text between the `start` and `end` that follow a method's first argument. */
function rangeOf(text: string, call: Call): string {
  if (!call.has(1, 'start')) return text;
  const range = charactersOf(text, call.budget).slice(call.integer(1, 'start', 0), call.integer(2, 'end', Infinity));
  return typeof range === 'string' ? range : range.join('');
}

function affixesOf(call: Call): string[] {
  const affixes = call.value(0, 'prefix');
  return textsOf(Array.isArray(affixes) ? affixes : [affixes], call);
}

function textsOf(values: readonly Value[], call: Call): string[] {
  return Array.from(values, (value) => {
    if (typeof value !== 'string') throw new Fault(`expected a string, but found ${typeName(value)}`);
    call.budget.scan(value.length);
    return value;
  });
}
