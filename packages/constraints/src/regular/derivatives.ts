import { memo } from '../memo.ts';
import { ANY_CHAR, type CharSet, holds, isCharacter, mergeCuts, pointOf, rank, unite } from './char-set.ts';
import type { Term, Terms } from './terms.ts';

/** The code points at which a term's derivative may change. No word starts below the first, or from the last on. */
export function cutsOf(term: Term): readonly number[] {
  term.cuts ??= findCuts(term);
  return term.cuts;
}

function findCuts(term: Term): readonly number[] {
  switch (term.kind) {
    case 'chars':
      return term.set;
    case 'literal':
      return term.nullable ? [] : [pointOf(term.text), pointOf(term.text) + 1];
    case 'sequence':
      return term.first.nullable ? mergeCuts(term.items.map(cutsOf)) : cutsOf(term.first);
    case 'not':
      return mergeCuts([ANY_CHAR, cutsOf(term.first)]);
    case 'custom':
      return term.custom?.cuts() ?? [];
    default:
      return mergeCuts(term.items.map(cutsOf));
  }
}

/** What may follow once a word of `term` has begun with the character `point`. */
export function derive(terms: Terms, term: Term, point: number): Term {
  const cuts = cutsOf(term);
  const index = rank(cuts, point);
  if (index === 0 || index === cuts.length) return terms.nothing;
  term.derivatives ??= new Array(cuts.length);
  term.derivatives[index] ??= findDerivative(terms, term, point);
  return term.derivatives[index];
}

function findDerivative(terms: Terms, term: Term, point: number): Term {
  const inner = (item: Term) => derive(terms, item, point);
  switch (term.kind) {
    case 'chars':
      return holds(term.set, point) ? terms.empty : terms.nothing;
    case 'literal':
      return terms.literal(term.text.slice(point > 0xffff ? 2 : 1));
    case 'sequence': {
      const begun = prepend(terms, inner(term.first), term.second);
      return term.first.nullable ? terms.or([begun, inner(term.second)]) : begun;
    }
    case 'repeat':
      return prepend(terms, inner(term.first), terms.repeat(term.first, Math.max(0, term.min - 1), term.max - 1));
    case 'or':
      return terms.or(term.items.map(inner));
    case 'and':
      return terms.and(term.items.map(inner));
    case 'not':
      return terms.not(inner(term.first));
    case 'custom':
      return term.custom?.derive(point) ?? terms.nothing;
  }
}

/** Concatenates with choices kept outermost, so that equal readings of an ambiguous pattern meet and merge. */
function prepend(terms: Terms, head: Term, tail: Term): Term {
  if (head.kind === 'or' && head.longest === Infinity) {
    return terms.or(head.items.map((item) => prepend(terms, item, tail)));
  }
  if (head.kind === 'sequence') return terms.concat(head.first, terms.concat(head.second, tail));
  return terms.concat(head, tail);
}

export function accepts(terms: Terms, term: Term, text: string): boolean {
  let rest = term;
  for (const character of text) {
    if (rest === terms.anything || rest === terms.nothing) break;
    rest = derive(terms, rest, pointOf(character));
  }
  return rest.nullable;
}

/** Whether a term has any word. Intersections and complements take a search, whose findings are kept. */
export function isInhabited(terms: Terms, term: Term): boolean {
  if (term.inhabited !== undefined) return term.inhabited;
  const inner = (item: Term) => isInhabited(terms, item);
  if (term.kind === 'or') term.inhabited = term.items.some(inner);
  else if (term.kind === 'sequence' || term.kind === 'repeat') term.inhabited = term.items.every(inner);
  else term.inhabited = searchForWord(terms, term);
  return term.inhabited;
}

function searchForWord(terms: Terms, start: Term): boolean {
  const reachedFrom = new Map<Term, Term | undefined>([[start, undefined]]);
  const pending = [start];
  for (let term = pending.pop(); term; term = pending.pop()) {
    const found: Term[] = [];
    for (const cut of cutsOf(term)) {
      terms.budget.spend(1);
      const next = isCharacter(cut) ? derive(terms, term, cut) : terms.nothing;
      if (next.inhabited) {
        for (let step: Term | undefined = term; step; step = reachedFrom.get(step)) step.inhabited = true;
        return true;
      }
      if (next.inhabited === false || reachedFrom.has(next)) continue;
      reachedFrom.set(next, term);
      found.push(next);
    }
    pending.push(...found.sort((a, b) => remoteness(b) - remoteness(a)));
  }
  for (const term of reachedFrom.keys()) term.inhabited = false;
  return false;
}

/** A guess at how far a term is from its end. Summing lets progress in any part of an intersection count. */
const remoteness = (term: Term): number =>
  term.kind === 'and' ? term.items.reduce((sum, item) => sum + item.shortest, 0) : term.shortest;

/** The inhabited derivatives of a term, each with the characters that lead to it. */
export function branchesOf(terms: Terms, term: Term): [Term, CharSet][] {
  const cuts = cutsOf(term);
  const ranges = new Map<Term, CharSet[]>();
  cuts.forEach((cut, index) => {
    const next = isCharacter(cut) ? derive(terms, term, cut) : terms.nothing;
    if (isInhabited(terms, next)) memo(ranges, next, () => []).push([cut, cuts[index + 1] ?? cut]);
  });
  terms.budget.spend(cuts.length);
  return [...ranges].map(([next, sets]) => [next, unite(sets)]);
}

/** How many words a term has, counted no further than `cap`. */
export function countWords(terms: Terms, term: Term, cap: number, counts = new Map<Term, number>()): number {
  const known = counts.get(term);
  if (known !== undefined) return known;
  // Meeting the term again on the way down means a cycle, and so no end of words.
  counts.set(term, cap);
  let count = term.nullable ? 1 : 0;
  for (const [next, set] of branchesOf(terms, term)) {
    const width = set.reduce((sum, cut, index) => sum + (index % 2 ? cut : -cut), 0);
    count +=
      width >= cap ? cap : width * countWords(terms, next, Math.ceil(cap / width), width > 1 ? new Map() : counts);
    if (count >= cap) break;
  }
  counts.set(term, Math.min(count, cap));
  return Math.min(count, cap);
}
