import type { JsonSchema, SchemaObject } from '../contracts/messages.ts';
import { isObject } from '../json.ts';
import { type References, referencesOf } from './references.ts';

/** The types of JSON Schema. */
export type JsonType = 'null' | 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object';

/** What a schema says of the types at one place in a value, seen through `$ref`, `allOf`, `anyOf` and `oneOf`. */
export interface SchemaOutline {
  /** The types named here by `type`, `enum` or `const`, or `undefined` if any is allowed. `number` brings `integer`. */
  readonly types: ReadonlySet<JsonType> | undefined;
  /** The names in `properties`. */
  readonly keys: readonly string[];
  property(key: string): SchemaOutline;
  item(index: number): SchemaOutline;
}

type Types = ReadonlySet<JsonType> | undefined;

const TYPE_NAMES = new Map<string, JsonType[]>(
  Object.entries<JsonType[]>({
    'null none': ['null'],
    'boolean bool': ['boolean'],
    'integer int': ['integer'],
    'number float double': ['number', 'integer'],
    'string str': ['string'],
    'array list tuple': ['array'],
    'object dict': ['object'],
  }).flatMap(([names, types]) => names.split(' ').map((name) => [name, types] as const)),
);
const MAX_DEPTH = 256;

/** Outlines a schema. It never throws, and reads Python's type names, such as `int` and `dict`, as JSON's. */
export function outlineOf(schema: JsonSchema | undefined): SchemaOutline {
  return new Outline(referencesOf(schema ?? true), isObject(schema) ? [schema] : []);
}

/** The union of the schemas that can apply at one place. */
class Outline implements SchemaOutline {
  readonly types: Types;
  readonly #references: References;
  /** Every schema reached from here without stepping into the value, with its types. */
  readonly #reached = new Map<SchemaObject, Types>();
  readonly #children = new Map<string | number, Outline>();
  #longestTuple: number | undefined;

  constructor(references: References, schemas: readonly SchemaObject[]) {
    this.#references = references;
    // The schemas come from branches and from `allOf` parts alike, so one that names no type adds nothing.
    const named = schemas.map((schema) => this.#typesOf(schema, 0)).filter((types) => types !== undefined);
    this.types = named.length > 0 ? union(named) : undefined;
  }

  get keys(): string[] {
    return [...new Set(this.#collect((schema) => (isObject(schema.properties) ? Object.keys(schema.properties) : [])))];
  }

  property(key: string): Outline {
    return this.#child(key, () => {
      const listed = this.#collect(({ properties }) =>
        isObject(properties) && Object.hasOwn(properties, key) ? [properties[key]] : [],
      );
      // Patterns are not run here, so a key that one might match has no known type.
      return listed.length > 0 ? listed : this.#collect((s) => (s.patternProperties ? [] : [s.additionalProperties]));
    });
  }

  item(index: number): Outline {
    this.#longestTuple ??= this.#collect((schema) => [tupleOf(schema).length]).reduce((a, b) => Math.max(a, b), 0);
    const position = Math.min(index, this.#longestTuple);
    return this.#child(position, () =>
      this.#collect((s) => [tupleOf(s)[position] ?? (Array.isArray(s.items) ? s.additionalItems : s.items)]),
    );
  }

  #collect<T>(pick: (schema: SchemaObject) => T[]): T[] {
    return [...this.#reached.keys()].flatMap(pick);
  }

  #child(step: string | number, find: () => unknown[]): Outline {
    // Below a place with no schema there is none either, and hostile keys or nesting should cost no memory there.
    if (this.#reached.size === 0) return this;
    const child = this.#children.get(step) ?? new Outline(this.#references, [...new Set(find().filter(isObject))]);
    this.#children.set(step, child);
    return child;
  }

  #typesOf(schema: unknown, depth: number): Types {
    if (schema === false) return new Set();
    if (!isObject(schema) || depth > MAX_DEPTH) return undefined;
    if (this.#reached.has(schema)) return this.#reached.get(schema);
    this.#reached.set(schema, new Set());
    const inner = (part: unknown) => this.#typesOf(part, depth + 1);
    const limits = [declaredTypes(schema), ...listOf(schema.allOf).map(inner)];
    if (typeof schema.$ref === 'string') limits.push(inner(this.#references.resolve(schema.$ref, schema)));
    if ('const' in schema) limits.push(new Set(typesOfValue(schema.const)));
    if (Array.isArray(schema.enum)) limits.push(new Set(schema.enum.flatMap(typesOfValue)));
    for (const branches of [schema.anyOf, schema.oneOf]) {
      if (Array.isArray(branches)) limits.push(union(branches.map(inner)));
    }
    const types = limits.reduce(intersect);
    this.#reached.set(schema, types);
    return types;
  }
}

/** The types that a name in `type` allows, JSON Schema's own name for it first. */
export function jsonTypesNamed(name: unknown): JsonType[] | undefined {
  return TYPE_NAMES.get(String(name).toLowerCase());
}

function declaredTypes(schema: SchemaObject): Types {
  const types = [schema.type].flat().flatMap((name) => jsonTypesNamed(name) ?? []);
  if (types.length === 0) return undefined;
  return new Set(schema.nullable === true ? [...types, 'null'] : types);
}

function typesOfValue(value: unknown): JsonType[] {
  if (value === null) return ['null'];
  if (Number.isInteger(value)) return ['integer'];
  return TYPE_NAMES.get(Array.isArray(value) ? 'array' : typeof value) ?? [];
}

function intersect(a: Types, b: Types): Types {
  return a && b ? new Set([...a].filter((type) => b.has(type))) : (a ?? b);
}

function union(sets: readonly Types[]): Types {
  return sets.includes(undefined) ? undefined : new Set(sets.flatMap((types) => [...(types ?? [])]));
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const tupleOf = (schema: SchemaObject) => listOf(schema.prefixItems ?? schema.items);
