import { lastValueFrom, type Observable, toArray } from 'rxjs';
import type { ChatEvent, Reply } from '../contracts/chat-events.ts';
import type { AssistantMessage } from '../contracts/messages.ts';
import type { Problem } from '../contracts/parser.ts';
import { TenonError } from '../errors.ts';

/** A whole reply is its stream folded together. */
export async function foldReply(stream: Observable<ChatEvent>): Promise<Reply> {
  return foldEvents(await lastValueFrom(stream.pipe(toArray())));
}

/** The reply that these events add up to. The last of them must be its `finish`. */
export function foldEvents(events: readonly ChatEvent[]): Reply {
  const finish = events.findLast((event) => event.type === 'finish');
  if (!finish) {
    throw new TenonError('engine_failed', 'The reply ended with no finish event.', {
      remedy: 'A model must emit one, and a chat operator must pass it on.',
    });
  }
  const prompt = events.find((event) => event.type === 'prompt');
  return {
    ...foldMessage(events),
    finishReason: finish.reason,
    ...(finish.stoppedBy !== undefined && { stoppedBy: finish.stoppedBy }),
    usage: finish.usage,
    warnings: events.flatMap((event) => (event.type === 'warning' ? event.warning : [])),
    logprobs: events.flatMap((event) => (event.type === 'logprobs' ? event.tokens : [])),
    ...(prompt && {
      prompt: prompt.text,
      raw: events.map((event) => (event.type === 'raw' ? event.text : '')).join(''),
    }),
  };
}

/** The message that events add up to, and the problems met on the way. */
export function foldMessage(events: readonly ChatEvent[]): { message: AssistantMessage; problems: Problem[] } {
  const message: AssistantMessage = { role: 'assistant', content: '' };
  const problems: Problem[] = [];
  for (const event of events) {
    if (event.type === 'text') message.content += event.text;
    else if (event.type === 'reasoning') message.reasoning = (message.reasoning ?? '') + event.text;
    else if (event.type === 'invalid-call') problems.push(event.problem);
    else if (event.type === 'call') {
      message.toolCalls ??= [];
      message.toolCalls.push(event.call);
      problems.push(...event.problems);
    }
  }
  return { message, problems };
}
