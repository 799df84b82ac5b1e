import type { Json, JsonObject, SchemaObject } from '../contracts/messages.ts';
import { isObject } from '../json.ts';
import { outlineOf, type SchemaOutline } from './outline.ts';

/**
 * Arguments without the listed properties that are `null` where the schema allows no `null`. Models write that for
 * "not given". In a list or a map it might mean something else, and stays.
 */
export function dropNulls(args: JsonObject, schema: SchemaObject): JsonObject {
  const listedKeys = new Map<SchemaOutline, Set<string>>();
  function drop(value: Json, outline: SchemaOutline): Json {
    if (Array.isArray(value)) return value.map((item, index) => drop(item, outline.item(index)));
    if (!isObject(value)) return value;
    const listed = listedKeys.get(outline) ?? new Set(outline.keys);
    listedKeys.set(outline, listed);
    const isUnset = (key: string) => listed.has(key) && outline.property(key).types?.has('null') === false;
    const kept = Object.entries(value).filter(([key, member]) => member !== null || !isUnset(key));
    return Object.fromEntries(kept.map(([key, member]) => [key, drop(member, outline.property(key))]));
  }
  return drop(args, outlineOf(schema)) as JsonObject;
}
