import type { SchemaObject } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { memo } from '../memo.ts';
import type { Term } from '../regular/terms.ts';
import { type Formula, OBJECT } from './formulas.ts';
import { Site } from './site.ts';

/** A schema that applies to the same value, and the condition under which what it evaluates counts. */
interface Applied {
  site: Site;
  when: Formula;
}

const DEPENDS_ON_BRANCH = 'what is evaluated depends on a branch in a way that is not supported';

function appliedSchemas(site: Site, when: Formula, trail: readonly SchemaObject[] = []): Applied[] {
  const { reader, schema, path } = site;
  const { formulas, budget } = site.workspace;
  budget.spend(10 + trail.length);
  const found = [{ site, when }];
  const enter = (inner: unknown, at: string, condition?: Formula) => {
    if (!isObject(inner) || trail.includes(inner)) return;
    const both = condition ? formulas.and([when, condition]) : when;
    for (const applied of appliedSchemas(new Site(reader, inner, at), both, [...trail, schema])) found.push(applied);
  };
  for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
    enter(reader.resolve(schema[keyword], schema), String(schema[keyword]));
  }
  for (const keyword of ['allOf', 'anyOf', 'oneOf']) {
    site.list(keyword)?.forEach((inner, index) => {
      const at = `${path}/${keyword}/${index}`;
      enter(inner, at, keyword !== 'allOf' && isObject(inner) ? reader.refer(inner, at) : undefined);
    });
  }
  if (isObject(schema.if) || typeof schema.if === 'boolean') {
    const condition = reader.refer(schema.if, `${path}/if`);
    enter(schema.if, `${path}/if`, condition);
    enter(schema.then, `${path}/then`, condition);
    enter(schema.else, `${path}/else`, formulas.not(condition));
  }
  for (const keyword of ['dependencies', 'dependentSchemas']) {
    for (const [key, inner] of site.entries(keyword)) {
      enter(inner, `${path}/${keyword}/${key}`, formulas.object({ required: new Set([key]) }));
    }
  }
  return found;
}

export function readUnevaluatedProperties(site: Site): void {
  const { formulas, terms } = site.workspace;
  const others = site.subschema('unevaluatedProperties');
  if (!others) return;
  const conditionsOfKey = new Map<string, Formula[]>();
  const conditionsOfPattern = new Map<Term, Formula[]>();
  const allEvaluated: Formula[] = [];
  for (const { site: inner, when } of appliedSchemas(site, formulas.always)) {
    const { additionalProperties, unevaluatedProperties } = inner.schema;
    if (additionalProperties !== undefined || (inner !== site && unevaluatedProperties !== undefined)) {
      allEvaluated.push(when);
    }
    for (const [key] of inner.entries('properties')) memo(conditionsOfKey, key, () => []).push(when);
    for (const [pattern] of inner.entries('patternProperties')) {
      memo(conditionsOfPattern, inner.pattern('patternProperties', pattern) ?? terms.anything, () => []).push(when);
    }
  }
  if ([...conditionsOfPattern.values()].some((conditions) => formulas.or(conditions) !== formulas.always)) {
    site.refuse('unevaluatedProperties', DEPENDS_ON_BRANCH);
    return;
  }
  const matched = terms.or([...conditionsOfPattern.keys()]);
  const properties = new Map([...conditionsOfKey.keys()].map((key) => [key, formulas.always]));
  const facts = [formulas.object({ properties, patterns: [[matched, formulas.always]], others })];
  for (const [key, conditions] of conditionsOfKey) {
    const unevaluated = formulas.object({ patterns: [[terms.without(terms.literal(key), matched), others]] });
    facts.push(formulas.or([...conditions, unevaluated]));
  }
  site.facts.push(formulas.or([formulas.not(formulas.type(OBJECT)), ...allEvaluated, formulas.and(facts)]));
}

export function readUnevaluatedItems(site: Site): void {
  const { formulas } = site.workspace;
  const rest = site.subschema('unevaluatedItems');
  if (!rest) return;
  const options: Formula[] = [];
  for (const { site: inner, when } of appliedSchemas(site, formulas.always)) {
    const { items, prefixItems, additionalItems, unevaluatedItems, contains } = inner.schema;
    if (contains !== undefined) {
      site.refuse('unevaluatedItems', 'it cannot be combined with contains');
      return;
    }
    const [tuple, tail] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
    const prefix = Array.isArray(tuple) ? tuple.map(() => formulas.always) : [];
    const allEvaluated = tail !== undefined || (inner !== site && unevaluatedItems !== undefined);
    const fits = allEvaluated ? formulas.always : formulas.atom({ kind: 'array', prefix, rest, min: 0, max: Infinity });
    options.push(formulas.and([when, fits]));
  }
  site.facts.push(formulas.or(options));
}
