import { RawJson } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { BREAK, ESCAPE } from '../../../tokenizer/shield.ts';
import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import { order } from './compare.ts';
import { floatText, integerText } from './print.ts';
import { type Dict, typeName, type Value } from './values.ts';

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;
const NOT_ASCII = new RegExp(`[^ -~${BREAK}${ESCAPE}]`, 'g');

/** The options of Python's `json.dumps`. */
export interface JsonStyle {
  ensureAscii: boolean;
  indent: string | undefined;
  comma: string;
  colon: string;
  sortKeys: boolean;
}

/** A template's input, as Python would read it had it been sent as JSON. */
export function fromJavaScript(value: unknown, budget: Budget): Value {
  if (RawJson.isInstance(value)) return loads(value.text, (token) => budget.admit(token.length));
  budget.admit(typeof value === 'string' ? value.length : 0);
  if (typeof value === 'string' || typeof value === 'boolean' || typeof value === 'bigint') return value;
  if (typeof value === 'number') return numberFrom(String(value));
  if (Array.isArray(value)) return value.map((item) => fromJavaScript(item, budget));
  if (!isObject(value)) return null;
  const dict: Dict = new Map();
  for (const [key, item] of Object.entries(value)) {
    budget.admit(key.length);
    if (item !== undefined) dict.set(key, fromJavaScript(item, budget));
  }
  return dict;
}

/** Python's `json.loads`, which keeps what `JSON.parse` loses: `1.0`, long integers and the order of keys. */
export function loads(text: string, onToken: (token: string) => void): Value {
  // Once the text is known to be valid, commas and colons say nothing new.
  JSON.parse(text);
  const tokens = text.matchAll(JSON_TOKEN);
  const next = () => tokens.next().value?.[0] ?? '';
  function read(token: string): Value {
    onToken(token);
    if (token === '[') {
      const list: Value[] = [];
      for (let item = next(); item !== ']'; item = next()) list.push(read(item));
      return list;
    }
    if (token !== '{') return /^[-\d]/.test(token) ? numberFrom(token) : JSON.parse(token);
    const dict: Dict = new Map();
    for (let key = next(); key !== '}'; key = next()) dict.set(read(key), read(next()));
    return dict;
  }
  return read(next());
}

/** Python's `json.dumps`, except that the placeholders of shielded text stay as they are. */
export function dumps(root: Value, style: JsonStyle, budget: Budget): string {
  function scalar(value: Value): string {
    if (typeof value === 'string') return quote(value);
    if (typeof value === 'bigint') return integerText(value, budget);
    if (typeof value === 'number') return Number.isFinite(value) ? floatText(value) : String(value);
    if (typeof value === 'boolean' || value === null) return String(value);
    throw new Fault(`${typeName(value)} cannot be written as JSON`);
  }

  function quote(text: string): string {
    budget.scan(text.length);
    const quoted = JSON.stringify(text);
    if (!style.ensureAscii) return quoted;
    return quoted.replace(NOT_ASCII, (unit) => {
      budget.spend(2);
      return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    });
  }

  /** `margin` is the line break and indentation before the value, or nothing if all stays on one line. */
  function write(value: Value, margin: string): string {
    budget.spend(2);
    if (!Array.isArray(value) && !(value instanceof Map)) return scalar(value);
    const inner = budget.concat(margin, style.indent ?? '');
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const parts = Array.isArray(value) ? Array.from(value, (item) => write(item, inner)) : members(value, inner);
    return parts.length === 0
      ? `${open}${close}`
      : open + inner + budget.join(parts, style.comma + inner) + margin + close;
  }

  function members(dict: Dict, margin: string): string[] {
    const entries = style.sortKeys ? [...dict].sort(([left], [right]) => order(left, right, budget)) : [...dict];
    return entries.map(
      ([key, item]) => quote(typeof key === 'string' ? key : scalar(key)) + style.colon + write(item, margin),
    );
  }

  return write(root, style.indent === undefined ? '' : '\n');
}

function numberFrom(literal: string): bigint | number {
  return /^-?\d+$/.test(literal) ? BigInt(literal) : Number(literal);
}
