import { isObject } from '@tenon/core/internal';
import type { Terms } from '../regular/terms.ts';
import { ARRAY, FALSE, type Formula, type Formulas, NULL, NUMBER, OBJECT, STRING, TRUE } from './formulas.ts';

/** The formula that holds for the given JSON values and no others. */
export function constantsOf(formulas: Formulas, terms: Terms, values: readonly unknown[], depth = 0): Formula {
  terms.budget.check('depth', depth, 'A constant');
  const typed = (type: number, facts: Formula) => formulas.and([formulas.type(type), facts]);
  const only = (value: unknown) => constantsOf(formulas, terms, [value], depth + 1);
  const options = values.map((value) => {
    if (value === null) return formulas.type(NULL);
    if (typeof value === 'boolean') return formulas.type(value ? TRUE : FALSE);
    if (typeof value === 'number') return typed(NUMBER, formulas.atom({ kind: 'equals', value }, `equals ${value}`));
    if (Array.isArray(value)) {
      const [prefix, { length }] = [value.map(only), value];
      return typed(ARRAY, formulas.atom({ kind: 'array', prefix, rest: formulas.never, min: length, max: length }));
    }
    if (!isObject(value)) return formulas.never;
    const properties = new Map(Object.entries(value).map(([key, member]) => [key, only(member)]));
    return typed(OBJECT, formulas.object({ properties, required: new Set(properties.keys()), others: formulas.never }));
  });
  const strings = values.filter((value) => typeof value === 'string').map((text) => terms.literal(text));
  if (strings.length > 0) options.push(typed(STRING, formulas.strings(terms.or(strings))));
  return formulas.or(options);
}
