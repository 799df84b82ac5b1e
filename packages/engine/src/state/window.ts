import { capacityFor } from './capacity.ts';
import type { TokenShape } from './state.ts';
import { tokenKind } from './token-state.ts';

/** Tokens kept beyond the window, so that the longest draft can be taken back. */
const SPARE = 48;
/** Old tokens are dropped so many at a time, since that moves all the others. */
const STEP = 64;

/** The keys or the values of the last tokens, for a layer with a sliding window. */
export interface WindowSpec extends TokenShape {
  kind: 'window';
  window: number;
}

export const window = tokenKind<WindowSpec>(({ window: sight }) => ({
  sight,
  firstKept: (length) => Math.max(0, Math.floor((length - sight - SPARE) / STEP) * STEP),
  capacity: (length) => Math.min(capacityFor(length), sight + SPARE + STEP),
}));
