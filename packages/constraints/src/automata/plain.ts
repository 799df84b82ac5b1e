import { ANY_CHAR, holds, setOf, subtract, unite } from '../regular/char-set.ts';
import { cutsOf, derive, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';

/** The characters that need no escape in a string and that `.` matches. Most tokens hold no others. */
export const PLAIN = subtract(ANY_CHAR, unite([[0, 0x20], setOf('"\\\u2028\u2029')]));
const MAX_SEARCHED = 48;

/** If the plain texts that can start a word are just those up to some length, that length. */
export function plainLengthOf(terms: Terms, term: Term): number | undefined {
  if (term.isRun) return subtract(PLAIN, term.first.set).length === 0 ? term.max : undefined;
  const reached = new Set([term]);
  for (const current of reached) {
    if (current.kind === 'not' && current.first.longest < Infinity) continue;
    if (reached.size > MAX_SEARCHED) return undefined;
    for (const cut of [...PLAIN, ...cutsOf(current)]) {
      if (!holds(PLAIN, cut)) continue;
      const next = derive(terms, current, cut);
      if (!isInhabited(terms, next)) return undefined;
      reached.add(next);
    }
  }
  return Infinity;
}

/** The term without a bound on its length that no token can reach, so that the states of a long count share a mask. */
export function unbounded(terms: Terms, term: Term, longestToken: number): Term {
  if (!term.isRun) return term;
  return terms.repeat(term.first, Math.min(term.min, longestToken + 1), term.max > longestToken ? Infinity : term.max);
}
