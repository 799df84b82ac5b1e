/**
 * How many tokens of a guess to put in the next pass. `chances` has, for each token, the chance that the guess is
 * right up to and including it, and `waste` is the cost of a wrong token as a share of the cost of a pass.
 *
 * A pass yields one token beyond its draft, so stopping short of a doubtful token costs nothing but the pass that
 * drafts the rest. Going on risks the whole rest. This weighs the two by planning all later passes, from the last back.
 */
export function draftLength(chances: readonly number[], waste: number): number {
  const plans: { cost: number; length: number }[] = [];
  for (let start = chances.length; start >= 0; start--) {
    const reached = chances[start - 1] ?? 1;
    let best = { cost: Infinity, length: 0 };
    for (let end = start, wrong = 0; end <= chances.length; end++) {
      const onCourse = reached > 0 ? (chances[end] ?? 0) / reached : 0;
      const cost = 1 + wrong * waste + onCourse * (plans[end + 1]?.cost ?? 0);
      if (cost < best.cost) best = { cost, length: end - start };
      wrong += 1 - onCourse;
    }
    plans[start] = best;
  }
  return plans[0]?.length ?? 0;
}
