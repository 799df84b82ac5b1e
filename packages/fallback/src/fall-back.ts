import type { ChatEvent } from '@tenon/core';
import { catchError, concatMap, defer, type MonoTypeOperatorFunction, type Observable, throwError } from 'rxjs';

const OPENING: readonly ChatEvent['type'][] = ['start', 'prompt', 'warning'];

/**
 * Replaces a reply that fails before any of its output, unless `replace` gives nothing. Its opening events are held
 * until then, so that a reader sees one whole reply, and never the parts of two.
 */
export function fallBack(
  replace: (error: unknown) => Observable<ChatEvent> | undefined,
): MonoTypeOperatorFunction<ChatEvent> {
  return (events) =>
    defer(() => {
      const held: ChatEvent[] = [];
      let hasOutput = false;
      return events.pipe(
        concatMap((event) => {
          held.push(event);
          hasOutput ||= !OPENING.includes(event.type);
          return hasOutput ? held.splice(0) : [];
        }),
        catchError((error: unknown) => (!hasOutput && replace(error)) || throwError(() => error)),
      );
    });
}
