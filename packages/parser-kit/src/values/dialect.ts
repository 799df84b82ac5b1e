import type { ValueSyntax } from '@tenon/core';
import { type Stops, stopsAt } from '../reading/scanner.ts';
import { type Quote, quotesOf } from './strings.ts';

/** A value syntax made ready for reading, with what a reader tolerates beyond it. */
export interface Dialect {
  readonly quotes: readonly Quote[];
  /** Plain JSON is never repaired and keeps its layout. Other syntaxes may have a trailing comma. */
  readonly isJson: boolean;
  /** Python's tuples are read as arrays, and its other spellings of numbers as JSON's. */
  readonly isPython: boolean;
  /** JSON's spelling of each word that is a literal. */
  readonly literals: ReadonlyMap<string, string>;
  /** Where keys and values without quotes end, if the syntax has them. */
  readonly bare: { key: Stops; value: Stops; closingQuote: string | undefined; scraps: readonly string[] } | undefined;
}

/** Prepares a syntax for reading. With none, it is JSON. */
export function dialectOf(syntax: ValueSyntax = {}): Dialect {
  const { stringDelimiter, markers = [], literals, bareKeys, escapes } = syntax;
  return {
    quotes: quotesOf(syntax),
    isJson: !stringDelimiter && !bareKeys && escapes !== 'python',
    isPython: escapes === 'python',
    literals: new Map(
      (['true', 'false', 'null'] as const).flatMap((json) =>
        [json, ...(literals?.[json] ?? [])].map((word) => [word, json] as const),
      ),
    ),
    bare: bareKeys
      ? {
          key: stopsAt(...':,{}', stringDelimiter, ...markers),
          value: stopsAt(',', '}', ']', stringDelimiter, ...markers),
          closingQuote: stringDelimiter,
          scraps: stringDelimiter ? scrapsOf(stringDelimiter) : [],
        }
      : undefined,
  };
}

/** The two halves of a delimiter, of which one survives a slip in its spelling. */
function scrapsOf(delimiter: string): string[] {
  const half = Math.floor(delimiter.length / 2);
  return half < 2 ? [] : [delimiter.slice(0, half), delimiter.slice(-half)];
}

/** Plain JSON. */
export const JSON_DIALECT: Dialect = dialectOf();
