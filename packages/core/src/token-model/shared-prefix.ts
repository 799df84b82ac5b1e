import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Dialect } from './dialect.ts';
import { renderPrompt } from './prompt.ts';

/**
 * How many of a prompt's leading ids any conversation with the same instructions and tools would have too. They are
 * matched against prompts that hold nothing of this conversation, so an engine may keep their state on disk.
 */
export function sharedPrefix(request: ChatRequest, promptIds: readonly number[], dialect: Dialect): number {
  const firstTurn = request.messages.findIndex(({ role }) => role !== 'system' && role !== 'developer');
  const instructions = firstTurn < 0 ? request.messages : request.messages.slice(0, firstTurn);
  const lengths = ['A', 'b'].map((content) => {
    // Which tools were listed out of many tells of this conversation too.
    const tools = request.unlistedTools?.length ? [{ name: content }] : request.tools;
    const messages = [...instructions, { role: 'user' as const, content }];
    const ids = dialect.tokenizer.encode(
      renderPrompt({ ...request, messages, tools, continueFinalMessage: false }, dialect),
    );
    const parting = ids.findIndex((id, index) => id !== promptIds[index]);
    return parting < 0 ? ids.length : parting;
  });
  return Math.min(...lengths);
}
