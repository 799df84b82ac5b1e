import { ANY_CHAR, holds, setOf, subtract, unite } from '../regular/char-set.ts';
import { cutsOf, derive, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';

/** The characters that need no escape in a string and that `.` matches. Most tokens hold no others. */
export const PLAIN = subtract(ANY_CHAR, unite([[0, 0x20], setOf('"\\\u2028\u2029')]));
const MAX_SEARCHED = 48;
/** Terms are rewritten and measured no deeper than this. */
const MAX_DEPTH = 12;

const excludesFew = (term: Term) => term.kind === 'not' && term.first.longest < Infinity;

/** If the plain texts that can start a word are just those up to some length, that length. */
export function plainLengthOf(terms: Terms, term: Term): number | undefined {
  if (term.isRun) return subtract(PLAIN, term.first.set).length === 0 ? term.max : undefined;
  const reached = new Set([term]);
  for (const current of reached) {
    if (reached.size > MAX_SEARCHED || current.longest < Infinity) return undefined;
    for (const cut of [...PLAIN, ...cutsOf(current)]) {
      if (!holds(PLAIN, cut)) continue;
      const next = derive(terms, current, cut);
      if (!isInhabited(terms, next)) return undefined;
      reached.add(next);
    }
  }
  return Infinity;
}

/** The term with the few words put back that it excludes one by one. */
export function widened(terms: Terms, term: Term): Term {
  if (term.kind === 'and') return terms.and(term.items.filter((item) => !excludesFew(item)));
  return excludesFew(term) ? terms.anything : term;
}

/** A term that treats texts of up to `reach` characters as this one does, without the counts that they cannot use up. */
export function uncounted(terms: Terms, term: Term, reach: number, depth = 0): Term {
  const inner = (item: Term) => uncounted(terms, item, reach, depth + 1);
  if (depth > MAX_DEPTH || term.longest < reach) return term;
  terms.budget.spend(1);
  if (term.kind === 'sequence') return terms.concat(inner(term.first), inner(term.second));
  if (term.kind === 'or') return terms.or(term.items.map(inner));
  if (term.kind === 'repeat') {
    const item = inner(term.first);
    const rounds = Math.ceil(reach / item.shortest);
    return terms.repeat(item, Math.min(term.min, rounds + 1), term.max >= rounds ? Infinity : term.max);
  }
  // A bound on length can go if there is room to finish the pattern after any such text.
  const lengths = term.kind === 'and' && term.items.length === 2 && term.items.find((item) => item.isRun);
  const pattern = term.items.find((item) => item !== lengths);
  if (!lengths || !pattern || lengths.first !== terms.anyChar || lengths.min > 1) return term;
  if (lengths.max < reach + wayOut(terms, pattern, 0)) return term;
  return terms.and([terms.repeat(terms.anyChar, lengths.min), inner(pattern)]);
}

/** A number of characters within which every start of a word can be finished. */
function wayOut(terms: Terms, term: Term, depth: number): number {
  const inner = (item: Term) => wayOut(terms, item, depth + 1);
  if (depth > MAX_DEPTH || term.longest < 8) return term.longest;
  terms.budget.spend(1);
  if (term.kind === 'sequence') return inner(term.first) + inner(term.second);
  if (term.kind === 'or') return term.items.reduce((most, item) => Math.max(most, inner(item)), 0);
  return term.kind === 'repeat' ? Math.max(1, term.min) * inner(term.first) : term.longest;
}
