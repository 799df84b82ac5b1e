import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { SchemaObject } from '../contracts/messages.ts';
import { messageOf, TenonError } from '../errors.ts';

/** A JSON Schema, or a Standard Schema such as zod's or valibot's. */
export type Schema = StandardSchemaV1 | SchemaObject;

/** The type of the values that a schema yields. For JSON Schema it follows `type`, `enum`, `items` and `properties`. */
export type Infer<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : FromJsonSchema<S>;

/** The type that a literal JSON Schema describes, or `unknown`. */
export type FromJsonSchema<S> = S extends { enum: readonly (infer Value)[] }
  ? Value
  : S extends { type: 'array'; items: infer Item }
    ? FromJsonSchema<Item>[]
    : S extends { type: 'object'; properties: infer P }
      ? { -readonly [K in keyof P & RequiredKeys<S>]: FromJsonSchema<P[K]> } & {
          -readonly [K in Exclude<keyof P, RequiredKeys<S>>]?: FromJsonSchema<P[K]>;
        }
      : S extends { type: infer Name extends keyof PlainTypes }
        ? PlainTypes[Name]
        : unknown;

type RequiredKeys<S> = S extends { required: readonly (infer Key)[] } ? Key : never;

interface PlainTypes {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
  array: unknown[];
  object: Record<string, unknown>;
}

/** Whether a schema has checks, defaults and transforms of its own. */
export const isStandard = (schema: Schema): schema is StandardSchemaV1 => '~standard' in schema;

/** The JSON Schema that the model is shown and held to. `owner` names the schema in errors. */
export function jsonSchemaOf(schema: Schema, owner: string): SchemaObject {
  if (!isStandard(schema)) return schema;
  const remedy = 'Wrap it (for valibot, in `toStandardJsonSchema`) or, for a tool, give its `jsonSchema` too.';
  const { vendor, jsonSchema }: Partial<StandardJSONSchemaV1.Props> = schema['~standard'];
  if (!jsonSchema) {
    throw new TenonError('invalid_config', `The ${vendor} schema of ${owner} cannot describe itself as JSON Schema.`, {
      remedy,
    });
  }
  try {
    // 2020-12 is the default, so naming it would only cost tokens.
    const { $schema: _, ...converted } = jsonSchema.input({ target: 'draft-2020-12' });
    return converted;
  } catch (cause) {
    const message = `The ${vendor} schema of ${owner} has no JSON Schema: ${messageOf(cause)}.`;
    throw new TenonError('invalid_config', message, { remedy, cause });
  }
}

/** Applies a Standard Schema's own checks, defaults and transforms. A JSON Schema has none. */
export async function applySchema(schema: Schema, value: unknown): Promise<{ value: unknown } | { fault: string }> {
  if (!isStandard(schema)) return { value };
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { value: result.value };
  const faults = result.issues.map(({ path = [], message }) => {
    const place = path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
    return place ? `${place}: ${message}` : message;
  });
  return { fault: faults.join('; ') };
}
