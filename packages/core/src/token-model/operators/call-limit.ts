import { concatWith, defer, filter, type MonoTypeOperatorFunction, takeWhile } from 'rxjs';
import type { ReadEvent } from './events.ts';

const BOOKKEEPING: readonly ReadEvent['type'][] = ['raw', 'logprobs', 'spent', 'finish'];

/** Drops what is read after the last call allowed. Unless a grammar ends the reply there, it stops the engine too. */
export function callLimit(maxCalls: number, hasGrammar: boolean): MonoTypeOperatorFunction<ReadEvent> {
  return (events) =>
    defer(() => {
      let calls = 0;
      let hasStopped = false;
      return events.pipe(
        filter(({ type }) => {
          if (calls === maxCalls) return BOOKKEEPING.includes(type);
          if (type === 'call') calls++;
          return true;
        }),
        takeWhile(({ type }) => {
          hasStopped = !hasGrammar && calls === maxCalls && type === 'spent';
          return !hasStopped;
        }, true),
        concatWith(defer((): ReadEvent[] => (hasStopped ? [{ type: 'finish', cause: 'stop' }] : []))),
      );
    });
}
