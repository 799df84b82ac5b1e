import { createContext, Script } from 'node:vm';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import draft04 from 'ajv-draft-04';
import formats from 'ajv-formats';
import { LRUCache } from 'lru-cache';
import type { SchemaObject } from '../contracts/messages.ts';
import { messageOf, TenonError } from '../errors.ts';
import { jsonTypesNamed } from './outline.ts';
import { compilePattern } from './patterns.ts';
import { subschemasOf } from './references.ts';

const MAX_SCHEMA_CHARACTERS = 1_000_000;
const MAX_SUBSCHEMAS = 10_000;
const MAX_FAULTS_SHOWN = 5;
/** Patterns run in linear time. This ends what cannot: look-arounds, back-references and explosive `anyOf`s. */
const BACKSTOP_MS = 1000;

/** The fault of a value that was neither found valid nor invalid in that time. */
export const TOO_COSTLY = 'they are too costly to check against the schema';

/** Says what is wrong with a value, or nothing if it is valid. */
export type Validator = (value: unknown) => string | undefined;

const DRAFTS = [
  { pattern: /2020-12/, Class: Ajv2020 },
  { pattern: /draft-0[67]/, Class: Ajv },
  { pattern: /draft-0[34]/, Class: draft04.default },
  { pattern: /2019-09/, Class: Ajv2019 },
];

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  ownProperties: true,
  inlineRefs: false,
  multipleOfPrecision: 9,
  meta: false,
  validateSchema: false,
  logger: false,
  code: { optimize: false, regExp: Object.assign(compilePattern, { code: 'compilePattern' }) },
};

/** Compiles JSON Schemas with ajv, and keeps the most recent, those that failed included. */
export class Validators {
  readonly #compiled = new LRUCache<string, Validator | TenonError>({
    maxSize: 8_000_000,
    sizeCalculation: (_, key) => key.length + 1000,
  });
  readonly #sandbox = createContext();
  readonly #call = new Script('work()');

  /** Throws `invalid_grammar` or `limit_exceeded` for a schema that cannot be used. */
  for(schema: SchemaObject): Validator {
    const text = JSON.stringify(schema);
    if (text.length > MAX_SCHEMA_CHARACTERS) {
      throw new TenonError('limit_exceeded', `The schema exceeds the limit of ${MAX_SCHEMA_CHARACTERS} characters.`);
    }
    const validator = this.#compiled.get(text) ?? this.#create(text);
    this.#compiled.set(text, validator);
    if (validator instanceof TenonError) throw validator;
    return validator;
  }

  #create(text: string): Validator | TenonError {
    const validate = compile(JSON.parse(text));
    if (validate instanceof TenonError) return validate;
    return (value) => {
      this.#sandbox.work = () => validate(value);
      try {
        if (this.#call.runInContext(this.#sandbox, { timeout: BACKSTOP_MS }) === true) return undefined;
      } catch {
        return TOO_COSTLY;
      }
      return [...new Set(validate.errors?.slice(0, MAX_FAULTS_SHOWN).map(describe))].join('; ');
    };
  }
}

/** Validates as the gate does: by the schema's own draft, fetching nothing, and safe from hostile patterns. */
export function createValidator(schema: SchemaObject): Validator {
  return new Validators().for(schema);
}

/** A schema that names no draft is 2020-12, or else the newest draft in which it makes sense. */
function compile({ $schema, $async: _, ...schema }: Record<string, unknown>): ValidateFunction | TenonError {
  const subschemas = subschemasOf(schema);
  if (subschemas.length > MAX_SUBSCHEMAS) {
    return new TenonError('limit_exceeded', `The schema exceeds the limit of ${MAX_SUBSCHEMAS} subschemas.`);
  }
  tidy(subschemas);
  const options = { ...OPTIONS, ignoreKeywordsWithRef: /draft-0[3-7]/.test(String($schema)) };
  const declared = DRAFTS.filter(({ pattern }) => pattern.test(String($schema)));
  let cause: unknown;
  for (const { Class } of declared.length > 0 ? declared : DRAFTS) {
    try {
      // Each schema has its own instance, so that `$id`s from different servers cannot clash.
      const ajv = formats.default(new Class(options)).removeKeyword('id');
      // Ajv's record of evaluated keys throws on some schemas, so it is kept only where a keyword reads it.
      ajv.opts.unevaluated = subschemas.some((part) => 'unevaluatedProperties' in part || 'unevaluatedItems' in part);
      return ajv.compile(schema);
    } catch (error) {
      cause ??= error;
    }
  }
  return new TenonError('invalid_grammar', `The schema is not valid: ${messageOf(cause)}.`, { cause });
}

/** Mends what real schemas hold, JSON Schema does not know, and would make ajv refuse the whole. */
function tidy(subschemas: readonly Record<string, unknown>[]): void {
  const ids = new Set<string>();
  for (const schema of subschemas) {
    if (typeof schema.type === 'string' || Array.isArray(schema.type)) {
      schema.type = [schema.type].flat().map((name) => jsonTypesNamed(name)?.[0] ?? name);
    }
    if (typeof schema.nullable === 'boolean' && schema.type === undefined) delete schema.nullable;
    if (typeof schema.required === 'boolean') delete schema.required;
    for (const keyword of ['$id', 'id']) {
      const id = schema[keyword];
      if (typeof id !== 'string') continue;
      if (ids.has(id)) delete schema[keyword];
      ids.add(id);
    }
  }
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  const parts = [
    instancePath.slice(1).replaceAll('/', '.'),
    message,
    detail !== undefined && `(${JSON.stringify(detail)})`,
  ];
  return parts.filter(Boolean).join(' ').slice(0, 500);
}
