import { filter, lastValueFrom, Observable, ReplaySubject, type Subscription } from 'rxjs';
import { TenonError } from './errors.ts';

/**
 * The events of a reply or a run: an RxJS `Observable` that can also be read with `for await`.
 *
 * The work starts with the first reader and happens once; a later reader gets every event from the first. When the
 * last reader leaves before the end, the work is aborted.
 */
export interface EventStream<Event, Result> extends Observable<Event>, AsyncIterable<Event> {
  /** Reads to the end. */
  result(): Promise<Result>;
}

/** Shares one subscription to `source` among all readers. Unsubscribing from `source` must stop its work. */
export function shareEvents<Event, Result>(
  source: Observable<Event>,
  fold: (events: Observable<Event>) => Promise<Result>,
): EventStream<Event, Result> {
  const history = new ReplaySubject<Event>();
  let work: Subscription | undefined;
  let readers = 0;
  const events = new Observable<Event>((reader) => {
    readers++;
    history.subscribe(reader);
    work ??= source.subscribe(history);
    return () => {
      if (--readers > 0 || work?.closed) return;
      work?.unsubscribe();
      history.error(new TenonError('aborted', 'The work was stopped, because its last reader left.'));
    };
  });
  return Object.assign(events, { result: () => fold(events), [Symbol.asyncIterator]: () => iterate(events) });
}
