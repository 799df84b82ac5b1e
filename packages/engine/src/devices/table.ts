import { LONG_TOKENS, remember, SEATS } from './cpu/attention.ts';
import { HostStore } from './cpu/host-store.ts';
import { recur } from './cpu/recurrence.ts';
import { openSession } from './cpu/session.ts';
import type { Device } from './device.ts';

export const DEVICES = {
  cpu: {
    // The fused kernel holds no whole matrix of scores, unless the runtime falls back to its plain one.
    limits: { seats: SEATS, longTokens: LONG_TOKENS, scores: 2 ** 23 },
    tokenStore: (shape) => new HostStore(shape),
    remember,
    recur,
    open: openSession,
  },
} satisfies Record<string, Device>;
