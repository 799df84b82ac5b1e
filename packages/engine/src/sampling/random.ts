/** Uniform numbers in [0, 1): the same series for the same seed, and `Math.random` for none. */
export function createRandom(seed: number | undefined): () => number {
  if (seed === undefined) return Math.random;
  // SplitMix64, whose series for neighbouring seeds are unrelated from the first number on.
  let state = BigInt(Math.trunc(seed));
  return () => {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    let bits = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
  };
}
