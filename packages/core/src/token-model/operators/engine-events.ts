import { concatWith, type Observable, takeWhile, throwError } from 'rxjs';
import type { Engine, EngineEvent, GenerateRequest } from '../../contracts/engine.ts';
import { TenonError } from '../../errors.ts';
import { abortable } from '../../event-stream.ts';

/** The engine's edge: its events as an observable. Unsubscribing aborts the request. */
export function engineEvents(engine: Engine, request: GenerateRequest): Observable<EngineEvent> {
  return abortable([], (signal) => engine.generate(request, signal)).pipe(
    concatWith(throwError(() => new TenonError('engine_failed', 'The engine ended a reply with no finish event.'))),
    takeWhile(({ type }) => type !== 'finish', true),
  );
}
