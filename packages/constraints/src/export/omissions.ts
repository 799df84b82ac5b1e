import type { SchemaObject } from '@tenon/core';
import { scaled } from '../schema/decimals.ts';
import { type ReadOptions, SchemaReader } from '../schema/reader.ts';
import type { Workspace } from '../workspace.ts';
import { isSmall } from './term-writer.ts';

/** The most states in the automaton of one string or number. */
const MAX_STATES = 2500;
/** Where these keywords are too much together, the later ones are left out. */
const STRING_KEYWORDS = ['pattern', 'format', 'minLength', 'maxLength'];
const NUMBER_KEYWORDS = ['type', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

/** Says which keywords GBNF cannot express. It has no memory, and no intersection or complement. */
export function omissionsOfGbnf(workspace: Workspace): NonNullable<ReadOptions['omit']> {
  const { terms, scalars } = workspace;
  const fits = (schema: SchemaObject, keywords: readonly string[], kind: 'strings' | 'numbers') => {
    const part = Object.fromEntries(keywords.map((keyword) => [keyword, schema[keyword]]));
    return isSmall(terms, scalars[kind](new SchemaReader(workspace, part, { refuse() {} }).readDocument()), MAX_STATES);
  };

  return (keyword, schema) => {
    if (keyword === 'uniqueItems') return 'GBNF cannot compare items';
    if (keyword === 'minProperties' && Number(schema.minProperties) > 1 && schema.additionalProperties !== false) {
      return 'GBNF cannot keep a key from being repeated';
    }
    const tooLarge = 'it would take too many GBNF rules';
    if (keyword === 'multipleOf') {
      const hopeless = typeof schema.multipleOf === 'number' && scaled(schema.multipleOf).modulus > MAX_STATES / 10;
      return hopeless || !fits(schema, NUMBER_KEYWORDS, 'numbers') ? tooLarge : undefined;
    }
    if (!STRING_KEYWORDS.includes(keyword)) return undefined;
    const kept: string[] = [];
    for (const each of STRING_KEYWORDS.slice(0, STRING_KEYWORDS.indexOf(keyword) + 1)) {
      if (schema[each] !== undefined && fits(schema, [...kept, each], 'strings')) kept.push(each);
    }
    return kept.includes(keyword) ? undefined : tooLarge;
  };
}
