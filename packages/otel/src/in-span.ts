import { type Span, SpanStatusCode } from '@opentelemetry/api';
import { TenonError } from '@tenon/core';
import { defer, type MonoTypeOperatorFunction, tap } from 'rxjs';

/** A span, and how events are written to it. */
export interface Recording<Event> {
  span: Span;
  record(event: Event): void;
  close?(): void;
}

/** An operator that keeps a span open from subscription to the end, however that comes. */
export function inSpan<Event>(start: () => Recording<Event>): MonoTypeOperatorFunction<Event> {
  return (events) =>
    defer(() => {
      const { span, record, close } = start();
      return events.pipe(
        tap({
          next: record,
          error: (error: unknown) => fail(span, TenonError.isInstance(error) ? error.code : '_OTHER'),
          unsubscribe: () => fail(span, 'aborted'),
          finalize() {
            close?.();
            span.end();
          },
        }),
      );
    });
}

/** Marks a span as failed. The message is left out, since it may quote a prompt. */
export function fail(span: Span, type: string): void {
  span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR });
}
