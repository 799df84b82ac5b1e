import * as onCpu from './cpu/attention.ts';
import { openSession } from './cpu/session.ts';
import type { Device } from './device.ts';
import * as onGpu from './gpu/attention.ts';
import { openGpuSession } from './gpu/session.ts';
import { recur } from './recurrence.ts';

/** A fused kernel holds no whole matrix of scores, unless the runtime falls back to its plain one. */
const SCORES = 2 ** 23;

export const DEVICES = {
  cpu: {
    limits: { seats: onCpu.SEATS, longTokens: onCpu.LONG_TOKENS, scores: SCORES },
    lacks: [],
    skipsQueries: true,
    remember: onCpu.remember,
    recur,
    open: openSession,
  },
  gpu: {
    // All heads' scores lie in one buffer, which an adapter may limit to 128 MiB.
    limits: { seats: 1, longTokens: Infinity, scores: SCORES / 16 },
    lacks: ['com.microsoft.MatMulIntegerToFloat', 'com.microsoft.FusedMatMul'],
    skipsQueries: false,
    remember: onGpu.remember,
    recur,
    open: openGpuSession,
  },
} satisfies Record<string, Device>;

export type DeviceName = keyof typeof DEVICES;
