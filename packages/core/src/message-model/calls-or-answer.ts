import { concatMap, map, type Observable, toArray } from 'rxjs';
import { foldEvents } from '../chat/fold.ts';
import type { ChatEvent, ReplyUsage } from '../contracts/chat-events.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { JsonSchema } from '../contracts/messages.ts';
import { isObject } from '../json.ts';
import { createValidator } from '../schema/validators.ts';
import { jsonIn } from './native-calls.ts';

/**
 * A reply that is either calls or JSON. Given both tools and a format, many services hold the model to the format, so
 * that it can never call. So it is asked with the tools alone, and with the format alone if it then answers otherwise.
 */
export function callsOrAnswer(
  request: ChatRequest,
  schema: JsonSchema | undefined,
  reply: (request: ChatRequest) => Observable<ChatEvent>,
): Observable<ChatEvent> {
  const faultOf = createValidator(isObject(schema) ? schema : { type: 'object' });
  return reply({ ...request, answer: undefined }).pipe(
    toArray(),
    concatMap((events) => {
      const { message, finishReason, problems, warnings, usage } = foldEvents(events);
      const triedToCall = problems.length > 0 || warnings.some(({ code }) => code === 'call_as_text');
      const value = jsonIn(message.content);
      if (finishReason !== 'stop' || triedToCall || (value !== undefined && !faultOf(value))) return events;
      return reply({ ...request, toolChoice: 'none', keepToolsInPrompt: false }).pipe(
        map((event) => (event.type === 'finish' ? { ...event, usage: sum(usage, event.usage) } : event)),
      );
    }),
  );
}

const sum = (a: ReplyUsage, b: ReplyUsage): ReplyUsage => ({
  promptTokens: a.promptTokens + b.promptTokens,
  cachedTokens: a.cachedTokens + b.cachedTokens,
  completionTokens: a.completionTokens + b.completionTokens,
  reasoningTokens: a.reasoningTokens + b.reasoningTokens,
});
