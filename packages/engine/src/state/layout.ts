import type { StateLayout } from '../forward.ts';
import type { StateSpec } from './state.ts';
import { kindOf } from './table.ts';

/** Whether a state ever loses the way back to a position, and so has a part in a snapshot. */
export function forgets(spec: StateSpec): boolean {
  return kindOf(spec).earliest(spec, Number.MAX_SAFE_INTEGER, 0) > 0;
}

/** What can be known of a sequence with these states without holding one. */
export function layoutOf(specs: readonly StateSpec[]): StateLayout {
  const sum = (some: readonly StateSpec[], length: number) =>
    some.reduce((bytes, spec) => bytes + kindOf(spec).bytes(spec, length), 0);
  const forgetful = specs.filter(forgets);
  return {
    cacheBytes: (length) => sum(specs, length),
    snapshotBytes: (length) => sum(forgetful, length),
    earliest: (length, revocable = 0) =>
      Math.max(0, ...forgetful.map((spec) => kindOf(spec).earliest(spec, length, revocable))),
  };
}
