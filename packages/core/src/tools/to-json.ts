import { inspect, types } from 'node:util';
import type { Json } from '../contracts/messages.ts';
import { messageOf } from '../errors.ts';

/** Objects that refer to each other can be walked in exponentially many ways, and an iterator may never end. */
const MAX_REVISITS = 100_000;
const MAX_ITERATED = 100_000;

/**
 * A value as JSON. It is what `JSON.stringify` gives, except where that would throw or lose content: a bigint is a
 * number or its digits, a `Map` an object or its pairs, any other collection a list, and a cycle `"[Circular]"`.
 * It never throws.
 */
export function toJson(root: unknown): Json | undefined {
  const open = new Set<object>();
  const seen = new Set<object>();
  let revisits = 0;

  function convert(read: () => unknown): Json | undefined {
    try {
      const value = read();
      if (typeof value !== 'object' || value === null) return primitive(value);
      if (open.has(value)) return '[Circular]';
      if (seen.has(value) && ++revisits > MAX_REVISITS) return '[Repeated]';
      seen.add(value);
      open.add(value);
      try {
        return convertObject(value);
      } finally {
        open.delete(value);
      }
    } catch (error) {
      return `[Unreadable: ${messageOf(error)}]`;
    }
  }

  function convertObject(value: object): Json | undefined {
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const own: unknown = value.toJSON();
      if (own !== value) return convert(() => own);
    }
    if (types.isBoxedPrimitive(value)) return primitive(value.valueOf());
    if (types.isMap(value) && [...value.keys()].every((key) => typeof key === 'string')) {
      return members([...value.keys()] as string[], (key) => value.get(key));
    }
    if (Symbol.iterator in value) return itemsOf(value as Iterable<unknown>).map((item) => convert(() => item) ?? null);
    const keys = [...(types.isNativeError(value) ? ['name', 'message'] : []), ...Object.keys(value)];
    if (keys.length === 0 && !isPlain(value)) return inspect(value, { breakLength: Number.POSITIVE_INFINITY });
    return members(keys, (key) => Reflect.get(value, key));
  }

  function members(keys: string[], read: (key: string) => unknown): Json {
    const entries = keys.map((key) => [key, convert(() => read(key))] as const);
    return Object.fromEntries(entries.filter(([, member]) => member !== undefined)) as Json;
  }

  return convert(() => root);
}

/** Whether a value is an object of no class. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function primitive(value: unknown): Json | undefined {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  return typeof value === 'function' || typeof value === 'symbol' ? undefined : (value as Json | undefined);
}

function itemsOf(collection: Iterable<unknown>): unknown[] {
  if ('length' in collection || 'size' in collection) return [...collection];
  const items: unknown[] = [];
  for (const item of collection) {
    if (items.length === MAX_ITERATED) return [...items, '[More]'];
    items.push(item);
  }
  return items;
}
