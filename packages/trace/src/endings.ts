import { messageOf, TenonError } from '@tenon/core';
import type { TapObserver } from 'rxjs';
import type { TracedError } from './lines.ts';

/** The part of a `tap` that hears of a stream which fails, or which its reader leaves. */
export function onFailure(end: (error: TracedError) => void): Pick<TapObserver<unknown>, 'error' | 'unsubscribe'> {
  return {
    error: (error: unknown) =>
      end({ ...(TenonError.isInstance(error) && { code: error.code }), message: messageOf(error) }),
    unsubscribe: () => end({ code: 'aborted', message: 'The work was stopped.' }),
  };
}

/** Whole milliseconds between two readings of `performance.now()`, and 0 if there was no first. */
export function msSince(start: number | undefined, end = performance.now()): number {
  return Math.round(end - (start ?? end));
}
