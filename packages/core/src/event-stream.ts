import { EventEmitter, on, setMaxListeners } from 'node:events';
import {
  from,
  type MonoTypeOperatorFunction,
  Observable,
  type ObservableInput,
  ReplaySubject,
  Subscription,
  tap,
} from 'rxjs';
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

/** The events of work whose signal aborts when the subscriber leaves. When one of `signals` aborts, it fails at once. */
export function abortable<Event>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => ObservableInput<Event>,
): Observable<Event> {
  return new Observable((subscriber) => {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    subscriber.add(() => controller.abort());
    for (const signal of signals.filter((signal) => signal !== undefined)) {
      const abort = () => subscriber.error(abortError(signal.reason));
      if (signal.aborted) return abort();
      signal.addEventListener('abort', abort);
      subscriber.add(() => signal.removeEventListener('abort', abort));
    }
    return from(work(controller.signal)).subscribe(subscriber);
  });
}

/** Like {@link abortable}, for an async function that emits as it goes. */
export function observe<Event>(
  signals: readonly (AbortSignal | undefined)[],
  work: (emit: (event: Event) => void, signal: AbortSignal) => Promise<void>,
): Observable<Event> {
  const run = (signal: AbortSignal) =>
    new Observable<Event>((subscriber) => {
      // Starting after a tick lets several readers subscribe before the first event.
      Promise.resolve()
        .then(() => (subscriber.closed ? undefined : work((event) => subscriber.next(event), signal)))
        .then(
          () => subscriber.complete(),
          (error: unknown) => subscriber.error(error),
        );
    });
  return abortable(signals, run);
}

/** Operators applied one after another. */
export function through<Event>(operators: readonly MonoTypeOperatorFunction<Event>[]): MonoTypeOperatorFunction<Event> {
  return (source) => operators.reduce((events, operator) => operator(events), source);
}

/** The error for an aborted signal. */
export function abortError(reason: unknown): TenonError {
  return TenonError.isInstance(reason) ? reason : new TenonError('aborted', 'The work was aborted.', { cause: reason });
}

/** Shares one subscription to `source` among all readers. A reader may leave at the event for which `isLast` holds. */
export function shareEvents<Event, Result>(
  source: Observable<Event>,
  fold: (events: Observable<Event>) => Promise<Result>,
  isLast: (event: Event) => boolean = () => false,
): EventStream<Event, Result> {
  const history = new ReplaySubject<Event>();
  let work: Subscription | undefined;
  let readers = 0;
  let ended = false;
  const events = new Observable<Event>((reader) => {
    readers++;
    history.subscribe(reader);
    if (!work) {
      // Made first, since a source may emit, and a reader subscribe again, before `subscribe` returns.
      work = new Subscription();
      work.add(source.pipe(tap((event) => (ended ||= isLast(event)))).subscribe(history));
    }
    return () => {
      if (--readers > 0 || ended) return;
      work?.unsubscribe();
      history.error(new TenonError('aborted', 'The work was stopped, because its last reader left.'));
    };
  });
  return Object.assign(events, { result: () => fold(events), [Symbol.asyncIterator]: () => iterate(events) });
}

/** Not a generator: that would queue `return()` behind a waiting `next()`, and the work would go on meanwhile. */
function iterate<Event>(events: Observable<Event>): AsyncIterator<Event> {
  const queue = new EventEmitter();
  const queued: AsyncIterator<[Event]> = on(queue, 'event', { close: ['end'] }) as AsyncIterator<[Event]>;
  const subscription = events.subscribe({
    next: (event) => queue.emit('event', event),
    error: (error: unknown) => queue.emit('error', error),
    complete: () => queue.emit('end'),
  });
  return {
    async next() {
      const step = await queued.next();
      return step.done ? step : { value: step.value[0] };
    },
    async return() {
      subscription.unsubscribe();
      await queued.return?.();
      return { done: true, value: undefined };
    },
  };
}
