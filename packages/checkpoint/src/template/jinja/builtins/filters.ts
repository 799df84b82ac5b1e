import { Fault } from '../fault.ts';
import { calculate } from '../python/arithmetic.ts';
import { type Builtin, Call, table } from '../python/call.ts';
import { compare } from '../python/compare.ts';
import { fixed, formatPercent } from '../python/format.ts';
import { dumps, loads } from '../python/json.ts';
import { toText } from '../python/print.ts';
import { capitalize, escapeHtml, splitLines, strip } from '../python/text.ts';
import { Generated, isTrue, itemsOf, numberOf, Tuple, typeName, type Value } from '../python/values.ts';
import { apply } from './access.ts';
import { replace, slowly, stripping } from './methods.ts';
import { pick, SEQUENCE_FILTERS, walk } from './sequence-filters.ts';

const escapeFilter = onText((text, call) => escapeHtml(slowly(text, call)));

const FILTERS = table({
  ...SEQUENCE_FILTERS,
  default: orDefault,
  d: orDefault,
  string: onText((text) => text),
  safe: onText((text) => text),
  escape: escapeFilter,
  e: escapeFilter,
  upper: onText((text) => text.toUpperCase()),
  lower: onText((text) => text.toLowerCase()),
  capitalize: onText(capitalize),
  title: onText((text, call) => slowly(text, call).replace(/[^-\s({[<]+/g, capitalize)),
  trim: onText(stripping('both')),
  wordcount: onText((text, call) => BigInt(slowly(text, call).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0)),
  indent: onText(indent),
  truncate: onText(truncate),
  replace: onText((text, call) => {
    const positional = call.positional.map((value, position) => (position < 2 ? toText(value, call.budget) : value));
    return replace(text, new Call(call.budget, positional, call.named));
  }),
  format: onText((text, { named, positional, budget }) =>
    formatPercent(text, named.size > 0 ? new Map(named) : Tuple.from(positional), budget),
  ),
  tojson,
  // Templates adapted for llama.cpp use it; transformers has no such filter.
  from_json: onText((text, { budget }) => loads(text, (token) => budget.spend(token.length))),
  abs: (value, { budget }) => (compare('<', value, 0n, budget) ? calculate('-', 0n, value, budget) : value),
  int: toInteger,
  float: (value, call) => parseNumber(value) ?? call.value(0, 'default') ?? 0,
  round,
  map(value, call) {
    const items = isTrue(value) ? walk(value, call) : [];
    if (call.positional.length > 0)
      return Generated.from(items, (item) => runFilter(call.text(0, 'filter'), item, call.after(1)));
    const picked = items.map((item) => pick(item, call.named.get('attribute'), call));
    return Generated.from(picked, (item) => (item === undefined ? call.named.get('default') : item));
  },
});

/** `value | name(...)`. */
export function runFilter(name: string, value: Value, call: Call): Value {
  const filter = FILTERS.get(name);
  if (!filter) throw new Fault(`there is no filter named "${name}"`);
  return apply(filter, value, call);
}

function onText(filter: Builtin<string>): Builtin {
  return (value, call) => filter(toText(value, call.budget), call);
}

function orDefault(value: Value, call: Call): Value {
  const missing = value === undefined || (isTrue(call.value(1, 'boolean')) && !isTrue(value));
  if (!missing) return value;
  return call.has(0, 'default_value') ? call.value(0, 'default_value') : '';
}

/** transformers' own filter, which unlike Jinja's escapes no HTML and sorts no keys. */
function tojson(value: Value, call: Call): string {
  const indented = (call.value(1, 'indent') ?? null) !== null;
  const separators = new Call(call.budget, itemsOf(call.value(2, 'separators') ?? [], call.budget));
  const style = {
    ensureAscii: isTrue(call.value(0, 'ensure_ascii')),
    indent: indented ? marginOf(call, 1, 'indent') : undefined,
    comma: separators.text(0, 'separators', indented ? ',' : ', '),
    colon: separators.text(1, 'separators', ': '),
    sortKeys: isTrue(call.value(3, 'sort_keys')),
  };
  return dumps(value, style, call.budget);
}

function indent(text: string, call: Call): string {
  const margin = marginOf(call, 0, 'width');
  const [first, blank] = [isTrue(call.value(1, 'first')), isTrue(call.value(2, 'blank'))];
  const lines = splitLines(`${slowly(text, call)}\n`);
  return call.budget.join(
    lines.map((line, index) => ((index === 0 ? first : line || blank) ? margin + line : line)),
    '\n',
  );
}

/** An argument that is a number of spaces, or the text itself. */
function marginOf(call: Call, position: number, name: string): string {
  const width = call.value(position, name);
  return typeof width === 'string' ? width : call.budget.repeat(' ', call.integer(position, name, 4));
}

function truncate(text: string, call: Call): string {
  const [characters, length, end] = [
    [...slowly(text, call)],
    call.integer(0, 'length', 255),
    call.text(2, 'end', '...'),
  ];
  if (characters.length <= length + call.integer(3, 'leeway', 5)) return text;
  const kept = characters.slice(0, length - [...end].length).join('');
  const cutsWords = isTrue(call.value(1, 'killwords')) || !kept.includes(' ');
  return (cutsWords ? kept : kept.slice(0, kept.lastIndexOf(' '))) + end;
}

function toInteger(value: Value, call: Call): Value {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'string' && /^\s*[-+]?\d{1,300}\s*$/.test(value)) return BigInt(value);
  const number = parseNumber(value);
  return number !== undefined && Number.isFinite(number)
    ? BigInt(Math.trunc(number))
    : (call.value(0, 'default') ?? 0n);
}

function parseNumber(value: Value): number | undefined {
  if (typeof value !== 'string') return numberOf(value) === undefined ? undefined : Number(value);
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(strip(value)) ? Number(value) : undefined;
}

function round(value: Value, call: Call): Value {
  if (numberOf(value) === undefined) throw new Fault(`${typeName(value)} cannot be rounded`);
  const [digits, method] = [call.integer(0, 'precision', 0), call.text(1, 'method', 'common')];
  if (method === 'ceil' || method === 'floor') return Math[method](Number(value) * 10 ** digits) / 10 ** digits;
  return typeof value === 'number' ? Number(fixed(value, digits)) : value;
}
