import type { RunEvent } from '@tenon/core';
import { defer, type MonoTypeOperatorFunction, tap } from 'rxjs';
import { msSince, onFailure } from './endings.ts';
import type { TraceEntry } from './lines.ts';

/** Where a run's entries go, and who hears of its steps. `undefined` is the end. */
export interface RunTracer {
  write(entry: TraceEntry): void;
  onStep(step: number | undefined): void;
}

/** Writes a run's start and end, and each decision and result as it comes. */
export function traceRun(model: string, { write, onStep }: RunTracer): MonoTypeOperatorFunction<RunEvent> {
  return (events) =>
    defer(() => {
      const started = performance.now();
      let hasEnded = false;

      function end(how: Omit<Extract<TraceEntry, { type: 'end' }>, 'type' | 'ms'>): void {
        if (!hasEnded) write({ type: 'end', ...how, ms: { total: msSince(started) } });
        hasEnded = true;
        onStep(undefined);
      }

      function next(event: RunEvent): void {
        if (event.type === 'sub-agent') {
          // A sub-agent's lines stand under the step that called it.
          if (event.event.type !== 'step' && event.event.type !== 'done') next(event.event);
        } else if (event.type === 'step') onStep(event.step);
        else if (event.type === 'decision') {
          write({ type: 'decision', record: event.record, ms: { waiting: event.record.waitedMs ?? 0 } });
        } else if (event.type === 'tool-result') {
          const { call, status, content, ranMs = 0 } = event;
          write({ type: 'result', call, status, content, ms: { running: ranMs } });
        } else if (event.type === 'done') end({ status: event.result.status });
      }

      write({ type: 'run', model });
      return events.pipe(tap({ next, ...onFailure((error) => end({ error })) }));
    });
}
