/** A place that a slot can go back to although it has gone on. */
export interface Snapshot {
  readonly id: number;
  readonly length: number;
  /** The slot's own at that time. */
  readonly earliest: number;
  readonly bytes: number;
}

/** One sequence in the worker. */
export interface Slot {
  readonly sequence: number;
  /** The worker holds the first `length` of these. */
  tokens: readonly number[];
  length: number;
  /** How many of the tokens were a prompt. The rest is a reply, which is of use only to a prompt that repeats it. */
  promptLength: number;
  /** The earliest position, other than 0, that it can go back to without a snapshot. */
  earliest: number;
  snapshots: Snapshot[];
  /** What it counts for in the budget, apart from its snapshots. */
  bytes: number;
}

/** How much of a slot can be used again, and the snapshot that this takes, if any. */
export interface Reach {
  length: number;
  snapshot?: Snapshot;
}

/** The latest position up to `limit` from which a slot can go on with `tokens`. */
export function reach(slot: Slot, tokens: readonly number[], limit: number): Reach {
  const common = commonLength(slot.tokens, tokens, Math.min(slot.length, limit));
  if (common >= slot.earliest) return { length: common };
  const snapshot = slot.snapshots.findLast(({ earliest }) => earliest <= common);
  return snapshot ? { length: Math.min(common, snapshot.length), snapshot } : { length: 0 };
}

/** How many tokens two lists start with in common, up to `limit`. */
export function commonLength(a: readonly number[], b: readonly number[], limit: number): number {
  let length = 0;
  while (length < limit && a[length] === b[length]) length++;
  return length;
}

export function bytesOf(slots: Iterable<Slot>): number {
  let sum = 0;
  for (const { bytes, snapshots } of slots) sum += snapshots.reduce((own, snapshot) => own + snapshot.bytes, bytes);
  return sum;
}
