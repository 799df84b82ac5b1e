import type { ChatEvent } from '../contracts/chat-events.ts';
import type { AssistantMessage } from '../contracts/messages.ts';
import type { Problem } from '../contracts/parser.ts';
import { foldMessage } from './fold.ts';
import { type ContentEvent, Reading, type ReadOptions } from './reading.ts';

/** Reads raw model output exactly as a runtime does, with no model. */
export function parseReply(
  options: ReadOptions & { chunks: Iterable<string>; finish?: 'stop' | 'length' | undefined },
): { message: AssistantMessage; problems: Problem[]; events: ChatEvent[] } {
  const events: ContentEvent[] = [];
  const reading = new Reading(options);
  for (const chunk of options.chunks) for (const event of reading.push(chunk)) events.push(event);
  for (const event of reading.end(options.finish ?? 'stop')) events.push(event);
  return { ...foldMessage(events), events };
}
