import type { Forward } from '../forward.ts';

/** What a draft costs on this machine. */
export interface PassCost {
  /** The time that one more token adds to a pass, as a share of the time for a pass of one token. */
  extraToken: number;
}

/** About what int8 weights give on a few cores. */
export const TYPICAL_COST: PassCost = { extraToken: 0.15 };

const PROBE_TOKENS = 9;
const PROBE_ROUNDS = 2;
/** A timing outside this range says more about what else the machine was doing. */
const PLAUSIBLE = { least: 0.04, most: 0.5 };

/**
 * Times a few passes, which also warms the worker up. It is done once and not as requests run, since drafts that
 * followed the clock would make equal requests take different passes, and so differ at near ties.
 */
export async function measurePassCost(forward: Forward): Promise<PassCost> {
  const count = Math.min(PROBE_TOKENS, forward.contextLength);
  const time = async (rows: number) => {
    const start = performance.now();
    await forward.pass([{ sequence: 0, position: 0, tokens: Array<number>(rows).fill(0), rows }]);
    return performance.now() - start;
  };
  let [one, many] = [Infinity, Infinity];
  for (let round = 0; round < PROBE_ROUNDS; round++) {
    many = Math.min(many, await time(count));
    one = Math.min(one, await time(1));
  }
  forward.release(0);
  const extraToken = (many / one - 1) / (count - 1) || TYPICAL_COST.extraToken;
  return { extraToken: Math.min(Math.max(extraToken, PLAUSIBLE.least), PLAUSIBLE.most) };
}
