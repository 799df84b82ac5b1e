import { concatMap, defer, type OperatorFunction } from 'rxjs';
import type { ChatEvent } from '../../contracts/chat-events.ts';
import type { Finish, ReadEvent } from './events.ts';

/** What is known of a reply before the engine is asked. */
export interface Opening {
  promptTokens: number;
  /** Events to follow `start`. */
  events: readonly ChatEvent[];
  /** The token at which replies usually end, which a finish does not name. */
  mainStopId: number | undefined;
}

/** Counts tokens and calls, and frames the reply with `start` and a `finish` that holds the counts. */
export function usage({ promptTokens, events: opening, mainStopId }: Opening): OperatorFunction<ReadEvent, ChatEvent> {
  return (events) =>
    defer(() => {
      let completionTokens = 0;
      let reasoningTokens = 0;
      let hasCalls = false;

      const finish = ({ cause, stoppedBy, usage: counted }: Finish): ChatEvent => ({
        type: 'finish',
        reason: cause === 'stop' && hasCalls ? 'tool-calls' : cause,
        ...(stoppedBy !== undefined && stoppedBy !== mainStopId && { stoppedBy }),
        usage: {
          promptTokens,
          cachedTokens: Math.min(counted?.cachedTokens ?? 0, promptTokens),
          completionTokens: counted?.completionTokens ?? completionTokens,
          reasoningTokens,
        },
      });

      return events.pipe(
        concatMap((event): ChatEvent[] => {
          if (event.type === 'accepted') {
            const warnings = event.warnings.map((warning): ChatEvent => ({ type: 'warning', warning }));
            return [{ type: 'start', promptTokens }, ...opening, ...warnings];
          }
          if (event.type === 'finish') return [finish(event)];
          hasCalls ||= event.type === 'call';
          if (event.type !== 'spent') return [event];
          completionTokens += event.tokens;
          if (event.onThought) reasoningTokens += event.tokens;
          return [];
        }),
      );
    });
}
