import { FENCE_MARGIN, type Fence, fenceAfter, NO_FENCE } from '@tenon/core/internal';
import { keyOf } from '../automata/free-text.ts';
import type { TextSource } from '../grammar/nodes.ts';
import { ANY_CHAR, isCharacter, mergeCuts, setOf } from '../regular/char-set.ts';
import { cutsOf, derive, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';

const FENCE_CUTS = mergeCuts(['\n', '`', '~', FENCE_MARGIN].map(setOf));

/**
 * Free text in which no trigger fires, as a regular language. If one `mustFire` next, it keeps those texts after which
 * that match is sure to be the first: they end outside a fence, and not part way through a trigger.
 */
export function proseOf(terms: Terms, { trigger, barredStart, fences, mustFire }: TextSource): Term {
  const alive = (term: Term) => (isInhabited(terms, term) ? term : terms.nothing);
  const state = (fence: Fence, begun: Term, barred: Term): Term => {
    const watched = fence.opener ? terms.nothing : terms.or([begun, trigger]);
    const next = (point: number) => {
      const rest = derive(terms, watched, point);
      const stillBarred = derive(terms, barred, point);
      if (rest.nullable || stillBarred.nullable || !isCharacter(point)) return terms.nothing;
      const after = fences ? fenceAfter(fence, String.fromCodePoint(point)) : fence;
      return state(after, after.opener ? terms.nothing : alive(rest), alive(stillBarred));
    };
    return terms.custom(
      !mustFire || (!fence.opener && begun === terms.nothing),
      { cuts: () => mergeCuts([ANY_CHAR, FENCE_CUTS, cutsOf(watched), cutsOf(barred)]), derive: next },
      `prose ${trigger.id} ${fences} ${mustFire} ${keyOf(fence)} ${begun.id} ${barred.id}`,
    );
  };
  return state(NO_FENCE, terms.nothing, barredStart);
}
