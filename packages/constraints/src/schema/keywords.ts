import { outlineOf, type SchemaObject } from '@tenon/core';
import { constantsOf } from './constants.ts';
import { readArray, readDependencies, readObject } from './container-keywords.ts';
import { scaled } from './decimals.ts';
import { formatOf } from './formats.ts';
import { ARRAY, FALSE, type Formula, NULL, NUMBER, OBJECT, STRING, TRUE } from './formulas.ts';
import type { SchemaReader } from './reader.ts';
import { Site } from './site.ts';
import { readUnevaluatedItems, readUnevaluatedProperties } from './unevaluated.ts';

const TYPES = new Map<unknown, number>([
  ['null', NULL],
  ['boolean', TRUE | FALSE],
  ['number', NUMBER],
  ['integer', NUMBER],
  ['string', STRING],
  ['array', ARRAY],
  ['object', OBJECT],
]);
/** The automaton for `multipleOf` has a state for each remainder. */
const MAX_MODULUS = 100_000;

const READERS = new Map(
  Object.entries<(site: Site) => void>({
    type: readType,
    'enum const': readConstants,
    '$ref $dynamicRef $recursiveRef': readReferences,
    'allOf anyOf oneOf not if': readLogic,
    'minLength maxLength pattern': readString,
    format: readFormat,
    'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf': readNumber,
    'items prefixItems minItems maxItems uniqueItems contains': readArray,
    'properties patternProperties additionalProperties propertyNames required minProperties maxProperties': readObject,
    'dependencies dependentRequired dependentSchemas': readDependencies,
    unevaluatedProperties: readUnevaluatedProperties,
    unevaluatedItems: readUnevaluatedItems,
    'formatMinimum formatMaximum formatExclusiveMinimum formatExclusiveMaximum': refuseFormatBounds,
  }).flatMap(([keywords, read]) => keywords.split(' ').map((keyword) => [keyword, read] as const)),
);

/** The formula of one schema object. A keyword that is not known here is an annotation. */
export function readKeywords(reader: SchemaReader, schema: SchemaObject, path: string): Formula {
  const site = new Site(reader, schema, path);
  for (const read of new Set(Object.keys(schema).map((keyword) => READERS.get(keyword)))) read?.(site);
  return reader.workspace.formulas.and(site.facts);
}

function readType(site: Site): void {
  const { formulas } = site.workspace;
  const type = site.value('type');
  if (type === undefined) return;
  // Core knows the Python names, such as `dict`, that tool definitions often use.
  const names = (Array.isArray(type) ? type : [type]).flatMap((name) =>
    TYPES.has(name) ? [name] : [...(outlineOf({ type: name }).types ?? [name])],
  );
  const unknown = names.findIndex((name) => !TYPES.has(name));
  if (unknown >= 0) {
    site.refuse('type', `${JSON.stringify(names[unknown])} is not a type`);
    return;
  }
  site.facts.push(formulas.type(names.reduce((types, name) => types | (TYPES.get(name) ?? 0), 0)));
  if (names.includes('integer') && !names.includes('number')) site.facts.push(integers(site));
}

const integers = (site: Site) => site.workspace.formulas.atom({ kind: 'integer' }, 'integer');

function readConstants(site: Site): void {
  const { formulas, terms } = site.workspace;
  const [options, only] = [site.list('enum'), site.value('const')];
  if (options) site.facts.push(constantsOf(formulas, terms, options));
  if (only !== undefined) site.facts.push(constantsOf(formulas, terms, [only]));
}

function readReferences(site: Site): void {
  const { reader } = site;
  for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
    const reference = site.value(keyword);
    if (reference === undefined) continue;
    const target = reader.resolve(reference, site.schema);
    const anchor = keyword.replace('Ref', 'Anchor');
    const anchored = keyword !== '$ref' && typeof target === 'object' ? target[anchor] : undefined;
    if (target === undefined) {
      site.refuse(keyword, `${JSON.stringify(reference)} is not in this document, and nothing is fetched`);
    } else if (reader.dependsOnDraft(String(reference), site.schema)) {
      site.refuse(
        keyword,
        'validators differ on whether the $id beside it changes its target, so move one into an allOf',
      );
    } else if (anchored && !reader.isOnlyAnchor(anchor, anchored)) {
      site.refuse(keyword, 'several schemas have its anchor');
    } else site.facts.push(reader.refer(target, String(reference)));
  }
}

function readLogic(site: Site): void {
  const { formulas } = site.workspace;
  const { facts } = site;
  facts.push(formulas.and(site.subschemas('allOf') ?? []));
  const anyOf = site.subschemas('anyOf');
  if (anyOf) facts.push(formulas.or(anyOf));
  const oneOf = site.subschemas('oneOf');
  if (oneOf) {
    const opposites = oneOf.map((option) => formulas.not(option));
    facts.push(formulas.or(oneOf.map((option, index) => formulas.and(opposites.with(index, option)))));
  }
  const not = site.subschema('not');
  if (not) facts.push(formulas.not(not));
  const condition = site.subschema('if');
  if (condition) {
    const [met, unmet] = [site.subschema('then') ?? formulas.always, site.subschema('else') ?? formulas.always];
    facts.push(formulas.or([formulas.not(condition), met]), formulas.or([condition, unmet]));
  }
}

function readString(site: Site): void {
  const { formulas, terms } = site.workspace;
  const [min = 0, max] = [site.count('minLength'), site.count('maxLength')];
  const pattern = site.value('pattern');
  const matching = pattern === undefined ? undefined : site.pattern('pattern', pattern);
  site.facts.push(formulas.strings(terms.and([terms.repeat(terms.anyChar, min, max), matching ?? terms.anything])));
}

function readFormat(site: Site): void {
  const { formulas, patterns } = site.workspace;
  const name = site.value('format');
  if (name === 'int32' || name === 'int64') site.facts.push(integers(site));
  if (name === 'int32') site.facts.push(bound(site, 'minimum', -(2 ** 31)), bound(site, 'maximum', 2 ** 31 - 1));
  const strings = typeof name === 'string' ? formatOf(patterns, name) : undefined;
  if (strings) site.facts.push(formulas.atom(strings, `format ${name}`));
}

function refuseFormatBounds(site: Site): void {
  for (const keyword of Object.keys(site.schema)) {
    if (READERS.get(keyword) === refuseFormatBounds) site.refuse(keyword, 'bounds on a format are not supported');
  }
}

const bound = (site: Site, kind: 'minimum' | 'maximum', value: number) =>
  site.workspace.formulas.atom({ kind, value }, `${kind} ${value}`);

function readNumber(site: Site): void {
  const { formulas } = site.workspace;
  const sides = [
    ['minimum', 'exclusiveMinimum', 'maximum'],
    ['maximum', 'exclusiveMaximum', 'minimum'],
  ] as const;
  for (const [inclusive, exclusive, opposite] of sides) {
    // Numbers only: a negated atom on its own would also rule out every other type.
    const strictly = (value: number) =>
      formulas.or([formulas.not(formulas.type(NUMBER)), formulas.not(bound(site, opposite, value))]);
    const flag = site.schema[exclusive];
    const [limit, strictLimit] = [
      site.number(inclusive),
      typeof flag === 'boolean' ? undefined : site.number(exclusive),
    ];
    if (limit !== undefined) site.facts.push(flag === true ? strictly(limit) : bound(site, inclusive, limit));
    if (strictLimit !== undefined) site.facts.push(strictly(strictLimit));
  }
  const value = site.number('multipleOf');
  if (value === undefined) return;
  if (value <= 0 || value === Infinity) site.refuse('multipleOf', 'it must be above zero');
  else if (scaled(value).modulus > MAX_MODULUS) site.refuse('multipleOf', `its digits exceed ${MAX_MODULUS}`);
  else site.facts.push(formulas.atom({ kind: 'multiple', value }, `multiple ${value}`));
}
