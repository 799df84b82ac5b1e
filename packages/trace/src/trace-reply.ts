import type { ChatContext, ChatEvent } from '@tenon/core';
import { foldEvents } from '@tenon/core/internal';
import { defer, filter, type MonoTypeOperatorFunction, tap } from 'rxjs';
import { msSince, onFailure } from './endings.ts';
import type { TracedError, TraceEntry } from './lines.ts';

/** Writes one entry when the reply ends. Its prompt and raw text go no further, unless the request asked for them. */
export function traceReply(
  { model, request }: ChatContext,
  write: (entry: TraceEntry) => void,
): MonoTypeOperatorFunction<ChatEvent> {
  return (source) =>
    defer(() => {
      const asked = performance.now();
      const events: ChatEvent[] = [];
      const shown = { prompt: '', raw: '' };
      let firstOutput: number | undefined;
      let hasEnded = false;

      function end(error?: TracedError): void {
        if (hasEnded) return;
        hasEnded = true;
        const tools = Array.isArray(request.tools) ? request.tools.map((tool) => tool?.name) : [];
        const ms = { prompt: msSince(asked, firstOutput), writing: msSince(firstOutput) };
        write({ type: 'reply', model, tools, ...shown, ...(error ? { error } : { parse: parseOf(events) }), ms });
      }

      function next(event: ChatEvent): void {
        if (event.type === 'prompt' || event.type === 'raw') shown[event.type] += event.text;
        else events.push(event);
        if (!['start', 'prompt', 'warning'].includes(event.type)) firstOutput ??= performance.now();
        if (event.type === 'finish') end();
      }

      return source.pipe(
        tap({ next, ...onFailure(end) }),
        filter(({ type }) => request.inspect === true || (type !== 'prompt' && type !== 'raw')),
      );
    });
}

function parseOf(events: readonly ChatEvent[]) {
  const { logprobs: _, ...parse } = foldEvents(events);
  return parse;
}
