import type { Term } from '../regular/terms.ts';
import { ARRAY, type Formula } from './formulas.ts';
import type { Site } from './site.ts';

export function readArray(site: Site): void {
  const { formulas } = site.workspace;
  const oldTuple = Array.isArray(site.schema.items);
  const prefix = site.subschemas(oldTuple ? 'items' : 'prefixItems') ?? [];
  const rest = site.subschema(oldTuple ? 'additionalItems' : 'items') ?? formulas.always;
  const [min, max] = [site.count('minItems') ?? 0, site.count('maxItems') ?? Infinity];
  site.facts.push(formulas.atom({ kind: 'array', prefix, rest, min, max }));

  const unique = site.schema.uniqueItems === false ? undefined : site.value('uniqueItems');
  if (unique === true) site.facts.push(formulas.atom({ kind: 'unique' }, 'unique'));
  else if (unique !== undefined) site.refuse('uniqueItems', 'it must be a boolean');

  const item = site.subschema('contains');
  if (!item) return;
  site.facts.push(formulas.contains(item, site.count('minContains') ?? 1));
  const most = site.count('maxContains');
  if (most === undefined) return;
  site.facts.push(formulas.or([formulas.not(formulas.type(ARRAY)), formulas.not(formulas.contains(item, most + 1))]));
}

export function readObject(site: Site): void {
  const properties = new Map<string, Formula>();
  for (const [key, schema] of site.entries('properties')) properties.set(key, site.member('properties', key, schema));

  const patterns: [Term, Formula][] = [];
  const written = site.entries('patternProperties');
  for (const [pattern, schema] of written) {
    const keys = site.pattern('patternProperties', pattern);
    if (keys) patterns.push([keys, site.member('patternProperties', pattern, schema)]);
  }

  // Draft 3 marks a property with `required: true`, which means nothing in later drafts.
  const required = typeof site.schema.required === 'boolean' ? undefined : site.value('required');
  site.facts.push(
    site.workspace.formulas.object({
      properties,
      patterns,
      // With a pattern left out, nobody can tell which members are additional.
      others:
        patterns.length === written.length ? site.subschema('additionalProperties') : site.workspace.formulas.always,
      names: site.subschema('propertyNames'),
      required: site.names('required', required ?? []),
      min: site.count('minProperties') ?? 0,
      max: site.count('maxProperties') ?? Infinity,
      lists: site.schema.properties !== undefined,
    }),
  );
}

export function readDependencies(site: Site): void {
  const { formulas } = site.workspace;
  for (const keyword of ['dependencies', 'dependentRequired', 'dependentSchemas']) {
    for (const [key, need] of site.entries(keyword)) {
      const consequence = Array.isArray(need)
        ? formulas.object({ required: site.names(keyword, need) })
        : site.member(keyword, key, need);
      site.facts.push(formulas.or([formulas.object({ properties: new Map([[key, formulas.never]]) }), consequence]));
    }
  }
}
