import { capacityFor } from './capacity.ts';
import type { TokenShape } from './state.ts';
import { tokenKind } from './token-state.ts';

/** The keys or the values of every token. */
export interface GrowingSpec extends TokenShape {
  kind: 'growing';
}

export const growing = tokenKind<GrowingSpec>(() => ({ sight: Infinity, firstKept: () => 0, capacity: capacityFor }));
