import { concatMap, defer, type OperatorFunction } from 'rxjs';
import { Reading, type ReadOptions } from '../../chat/reading.ts';
import type { ReadEvent, TokenEvent } from './events.ts';

/** Turns chunks into thought, text and calls. With `inspect`, each chunk's own text goes ahead of what it is read as. */
export function readers(options: ReadOptions, inspect = false): OperatorFunction<TokenEvent, ReadEvent> {
  return (events) =>
    defer(() => {
      const reading = new Reading(options);
      return events.pipe(
        concatMap((event): ReadEvent[] => {
          if (event.type === 'accepted') return [event];
          if (event.type === 'finish') return [...reading.end(event.cause), event];
          const { text, ids, logprobs } = event;
          const read: ReadEvent[] = reading.push(text);
          if (logprobs?.length) read.unshift({ type: 'logprobs', tokens: logprobs });
          if (inspect && text) read.unshift({ type: 'raw', text });
          read.push({ type: 'spent', tokens: ids.length, onThought: reading.thinking });
          return read;
        }),
      );
    });
}
