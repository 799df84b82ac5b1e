import type { SchemaOutline } from '@tenon/core';

/** A value read from a body. A string is JSON text, which keeps every digit and the order of keys. */
export type Value = string | Value[] | Map<string, Value> | Unquoted;

/** A value written without quotes, whose type the tool's schema may overrule. */
export interface Unquoted {
  json: string;
  text: string;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g;
const PYTHON_LITERALS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }));

/** The items of a value that is an array. */
export function itemsOf(value: Value | undefined): Value[] | undefined {
  if (Array.isArray(value)) return value;
  return typeof value === 'string' && value.startsWith('[') ? partsOf(value) : undefined;
}

/** The members of a value that is an object. */
export function membersOf(value: Value | undefined): Map<string, Value> | undefined {
  if (value instanceof Map) return value;
  if (typeof value !== 'string' || !value.startsWith('{')) return undefined;
  const parts = partsOf(value);
  return new Map(parts.flatMap((key, index) => (index % 2 ? [] : [[JSON.parse(key), parts[index + 1] ?? 'null']])));
}

/** The text of a value that is a string. */
export function stringOf(value: Value | undefined): string | undefined {
  const json = value === undefined ? '' : toJson(value);
  return json.startsWith('"') ? JSON.parse(json) : undefined;
}

/** A value as JSON text. Text without quotes stays a string where the schema asks for one. */
export function toJson(value: Value, outline?: SchemaOutline): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return `[${value.map((item, index) => toJson(item, outline?.item(index))).join(', ')}]`;
  if (value instanceof Map) {
    const members = [...value].map(([key, item]) => `${JSON.stringify(key)}: ${toJson(item, outline?.property(key))}`);
    return `{${members.join(', ')}}`;
  }
  const { json, text } = value;
  const types = outline?.types;
  if (!types?.has('string')) return (types && PYTHON_LITERALS.get(text.trim())) ?? json;
  if (text.trim() === 'null' && types.has('null')) return 'null';
  return json.startsWith('"') ? json : JSON.stringify(text);
}

/** The items of an array, or the keys and values of an object in turn, from valid JSON text. */
function partsOf(json: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 1];
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (token === '{' || token === '[') depth++;
    else if (depth === 1 && !token.startsWith('"')) {
      parts.push(json.slice(start, index).trim());
      start = index + 1;
    }
    if (token === '}' || token === ']') depth--;
  }
  return parts.filter(Boolean);
}
