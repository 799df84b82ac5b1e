import { type Fence, fenceAfter, startOfText } from '../automata/free-text.ts';
import { ANY_CHAR, isCharacter, mergeCuts, setOf } from '../regular/char-set.ts';
import { cutsOf, derive, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';

const FENCE_CUTS = setOf('\n`');

/**
 * Free text in which no trigger fires, as a regular language. `beforeTrigger` keeps those texts after which the next
 * match is sure to be the first: they end outside a fence, and not part way through a trigger.
 */
export function proseOf(terms: Terms, trigger: Term, fences: boolean, beforeTrigger: boolean): Term {
  const state = (fence: Fence, begun: Term): Term => {
    const watched = fence.inside ? terms.nothing : terms.or([begun, trigger]);
    const next = (point: number) => {
      const rest = derive(terms, watched, point);
      if (rest.nullable || !isCharacter(point)) return terms.nothing;
      const after = fences ? fenceAfter(fence, point) : fence;
      return state(after, after.inside || !isInhabited(terms, rest) ? terms.nothing : rest);
    };
    return terms.custom(
      !beforeTrigger || (!fence.inside && begun === terms.nothing),
      { cuts: () => mergeCuts([ANY_CHAR, FENCE_CUTS, cutsOf(watched)]), derive: next },
      `prose ${trigger.id} ${fences} ${beforeTrigger} ${fence.inside} ${fence.ticks} ${begun.id}`,
    );
  };
  return state(startOfText(fences), terms.nothing);
}
