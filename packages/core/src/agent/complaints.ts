import type { Reply } from '../contracts/chat-events.ts';
import type { Message } from '../contracts/messages.ts';

const UNREADABLE_CALL =
  'A tool call in your reply could not be read, so it did not run. Write it again in the right format.';
const ONLY_REASONING = 'Your reply held only reasoning. Now call a tool, or give your answer.';
const INVALID_ANSWER = 'Your answer is not valid: ';

/** What the model is told of a reply that cannot be used. */
export function complaintAbout({ problems, message }: Reply): string | undefined {
  if (problems.includes('malformed_call') || problems.includes('truncated_call')) return UNREADABLE_CALL;
  return message.reasoning && !message.toolCalls && !message.content.trim() ? ONLY_REASONING : undefined;
}

export const complaintAboutAnswer = (fault: string) => `${INVALID_ANSWER}${fault}. Give it again.`;

/** Whether a message is the user's own. A complaint has the user's role too. */
export const isRequest = ({ role, content }: Message) =>
  role === 'user' && ![UNREADABLE_CALL, ONLY_REASONING, INVALID_ANSWER].some((text) => content.startsWith(text));
