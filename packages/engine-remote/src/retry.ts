import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, TenonError } from '@tenon/core';
import { RefusalError } from './refusal.ts';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 8000;

/** Waits before the next try of one request, or throws the error if there is to be none. */
export type BackOff = (error: unknown) => Promise<void>;

export function createBackOff(retries: number, logger: Host['logger'], signal: AbortSignal): BackOff {
  let failures = 0;
  return async (error) => {
    if (!isTransient(error) || failures >= retries) throw error;
    // The random part keeps the requests that failed together from coming back together.
    const delayMs = Math.round(
      Math.min(FIRST_DELAY_MS * 2 ** failures++, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2),
    );
    logger.warn({ failures, delayMs }, error.message);
    await sleep(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
  };
}

export async function retrying<T>(backOff: BackOff, attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      await backOff(error);
    }
  }
}

/** A 429 or a stall is not tried again: the server has too much to do already. */
function isTransient(error: unknown): error is TenonError {
  if (error instanceof RefusalError && error.status === 500) return true;
  return TenonError.isInstance(error) && error.code === 'engine_unavailable';
}
