import {
  concat,
  connect,
  defer,
  filter,
  type MonoTypeOperatorFunction,
  map,
  type OperatorFunction,
  of,
  take,
  tap,
} from 'rxjs';
import type { Tokenizer } from '../../contracts/checkpoint.ts';
import type { Chunk, EngineEvent } from '../../contracts/engine.ts';
import { through } from '../../event-stream.ts';
import type { Finish, TokenEvent } from './events.ts';

/**
 * Passes the chunks through the plugins' operators, and gives each its ids. The finish waits for what an operator
 * holds back, and if one completes before the engine does, the reply is cut off.
 */
export function pluginOperators(
  operators: readonly MonoTypeOperatorFunction<Chunk>[],
  tokenizer: Pick<Tokenizer, 'encode'>,
): OperatorFunction<EngineEvent, TokenEvent> {
  return (events) =>
    defer(() => {
      let finish: Finish = { type: 'finish', cause: 'length' };
      return events.pipe(
        tap((event) => {
          if (event.type === 'finish') finish = event;
        }),
        connect((shared) =>
          concat(
            shared.pipe(take(1)),
            shared.pipe(
              filter((event) => event.type === 'chunk'),
              through(operators),
            ),
            defer(() => of(finish)),
          ),
        ),
        map((event) => (event.type === 'chunk' ? { ...event, ids: event.ids ?? tokenizer.encode(event.text) } : event)),
      );
    });
}
