const LEAST_STEP = 64;

/**
 * The room that a cache has at this length. Growing moves the whole cache, so steps widen with it, to a sixteenth at
 * most. It depends on the length alone, so that the same tokens give the same logits to the last bit.
 */
export function capacityFor(length: number): number {
  const step = Math.max(LEAST_STEP, 2 ** (27 - Math.clz32(length)));
  // Never none: the runtime leaves part of a product over no tokens unwritten.
  return Math.max(1, Math.ceil(length / step)) * step;
}
