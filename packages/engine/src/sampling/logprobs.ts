import type { TokenLogprob } from '@tenon/core';
import { indexOfGreatest } from './select.ts';

/** The log probability of one token, and those of the `alternatives` likeliest. */
export function logprobOf(logits: Float32Array, id: number, alternatives: number): TokenLogprob {
  const greatest = logits[indexOfGreatest(logits)] ?? 0;
  const top: { id: number; logit: number }[] = [];
  let floor = alternatives > 0 ? -Infinity : Infinity;
  let total = 0;
  for (let other = 0; other < logits.length; other++) {
    const logit = logits[other] ?? -Infinity;
    total += Math.exp(logit - greatest);
    if (logit <= floor) continue;
    top.splice(top.findLastIndex((entry) => entry.logit >= logit) + 1, 0, { id: other, logit });
    if (top.length > alternatives) top.pop();
    floor = top[alternatives - 1]?.logit ?? floor;
  }
  const offset = greatest + Math.log(total);
  return {
    id,
    logprob: (logits[id] ?? -Infinity) - offset,
    top: top.map((entry) => ({ id: entry.id, logprob: entry.logit - offset })),
  };
}
