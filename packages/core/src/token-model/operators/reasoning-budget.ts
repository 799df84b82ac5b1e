import {
  concat,
  defer,
  filter,
  type MonoTypeOperatorFunction,
  map,
  type Observable,
  of,
  switchMap,
  takeWhile,
  timer,
} from 'rxjs';
import { Reading, type ReadOptions } from '../../chat/reading.ts';
import type { TokenEvent } from './events.ts';

/** How long a thought may be, and how a reply goes on after one that was too long. */
export interface Budget {
  tokens: number;
  /** The chunk that closes a thought. */
  closer: { text: string; ids: number[] };
  reading: ReadOptions;
  /** Asks the engine for the rest of a reply that begins with these ids. */
  goOn(ids: readonly number[]): Observable<TokenEvent>;
}

/** When a thought passes its budget, stops the engine, closes the thought, and goes on with a second request. */
export function reasoningBudget(budget: Budget): MonoTypeOperatorFunction<TokenEvent> {
  const { closer } = budget;
  return (events) =>
    defer(() => {
      const reading = new Reading(budget.reading);
      const ids: number[] = [];
      let text = '';
      let thought = 0;
      let isOver = false;

      function isWithin(event: TokenEvent): boolean {
        if (event.type === 'finish') return true;
        if (event.type === 'chunk') {
          for (const id of event.ids) ids.push(id);
          text += event.text;
          reading.push(event.text);
          if (reading.thinking) thought += event.ids.length;
        }
        // After the model's own closer, the reader may still be waiting for the answer's first character.
        isOver = reading.thinking && thought >= budget.tokens && !text.includes(closer.text.trim());
        return !isOver;
      }

      function rest(): Observable<TokenEvent> {
        const written = ids.concat(closer.ids);
        // A turn later, the engine has let go of the first request, and has its tokens in the prefix cache.
        const answer = timer(0).pipe(
          switchMap(() => budget.goOn(written)),
          filter(({ type }) => type !== 'accepted'),
          map((event) => countedAfter(written.length, event)),
        );
        return concat(of({ type: 'chunk' as const, ...closer }), answer);
      }

      return concat(
        events.pipe(takeWhile(isWithin, true)),
        defer(() => (isOver ? rest() : [])),
      );
    });
}

function countedAfter(tokens: number, event: TokenEvent): TokenEvent {
  if (event.type !== 'finish' || !event.usage) return event;
  return { ...event, usage: { ...event.usage, completionTokens: tokens + event.usage.completionTokens } };
}
