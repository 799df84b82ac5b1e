import { isRequest } from '../agent/complaints.ts';
import type { Message } from '../contracts/messages.ts';
import { sizeOf, startOf } from './sizes.ts';
import { FILLER, isOfSummary, summaryIn, summaryMessages } from './summary-messages.ts';

/** A conversation, parted into what is summarised and what stays. */
export interface Split {
  /** What goes, and is in no summary yet. */
  older: Message[];
  /** The same, with the request under way if some of its steps go. */
  inContext: Message[];
  /** The summary that there is. */
  earlier: string;
  /** Whether a tool has had a part in either. */
  isFromTools: boolean;
  /** The conversation with a summary in the place of both. */
  around(summary: string): Message[];
}

/** In characters: all that the turns may take, and how much of the latest stays. At least so many `steps` stay. */
export interface Keep {
  room: number;
  latest: number;
  steps: number;
}

export const isInstruction = ({ role }: Message) => role === 'system' || role === 'developer';

/** The instructions, the first request, the one being served and the latest turns stay. Gives nothing if no turn goes. */
export function split(conversation: readonly Message[], keep: Keep): Split | undefined {
  const messages = conversation.filter((message) => !isOfSummary(message));
  const [first, current] = [messages.findIndex(isRequest), messages.findLastIndex(isRequest)];
  const task = messages[first];
  if (!task) return undefined;
  const cut = placeToCut(messages, current, keep);
  const isMidTurn = cut > current;
  // One long paste must not take up the context for good.
  const isTooLong = first !== current && cut > first && sizeOf([task]) > keep.room / 2;
  const before = messages.slice(0, cut);
  const stays = (index: number) => index === current || (index === first && !isTooLong);
  const older = before.filter((message, index) => !isInstruction(message) && !stays(index));
  if (cut <= first || older.every(({ content }) => content === FILLER.content)) return undefined;

  const isFromTools = isMidTurn || older.concat(conversation.filter(isOfSummary)).some(({ role }) => role === 'tool');
  return {
    older,
    inContext: before.filter((message, index) => !isInstruction(message) && (index === current || !stays(index))),
    earlier: conversation.flatMap((message) => summaryIn(message) ?? []).join('\n'),
    isFromTools,
    around: (summary) => [
      ...before.filter(isInstruction),
      isTooLong ? { ...task, content: startOf(task.content, keep.room / 4) } : task,
      // After the request, or the model would take the steps that it has made for it to be still ahead.
      ...(isMidTurn && first !== current ? [{ ...FILLER }, messages[current] as Message] : []),
      ...summaryMessages(summary, isFromTools),
      ...(isFromTools && !isMidTurn ? [{ ...FILLER }] : []),
      ...messages.slice(cut),
    ],
  };
}

/** A request, or a reply with calls in the turn under way, so that no call is parted from its result. */
function placeToCut(messages: readonly Message[], current: number, keep: Keep): number {
  let cut = current;
  let [size, steps] = [0, 0];
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index] as Message;
    size += sizeOf([message]);
    const isStep = index > current && message.role === 'assistant' && Boolean(message.toolCalls?.length);
    if (!isStep && !isRequest(message)) continue;
    const isOwed = isStep ? ++steps <= keep.steps : index === current && steps <= keep.steps;
    if (size > keep.latest && !isOwed) break;
    cut = index;
  }
  return cut;
}
