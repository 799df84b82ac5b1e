import { isOfSummary } from '../compaction/summary-messages.ts';
import type { Message } from '../contracts/messages.ts';
import type { ContextFullHook } from './options.ts';

const SHORTEST = 200;
const NOTICE = '\n[The rest of this result was removed to fit the context.]';

/** Cuts the ends off tool results, the oldest first. */
export const shortenToolResults: ContextFullHook = (messages, { promptTokens, limit }) => {
  // The tokens include the tools' and the template's, so this errs low, and a round never cuts far too much.
  const charactersPerToken = messages.reduce((sum, { content }) => sum + content.length, 0) / promptTokens;
  // Each change costs the prefix cache, so it frees a tenth more than is needed now.
  const wanted = (promptTokens - 0.9 * limit) * Math.max(1, charactersPerToken);
  let removed = 0;
  const shortened = messages.map((message): Message => {
    const { role, content } = message;
    if (role !== 'tool' || removed >= wanted || content.length <= SHORTEST + NOTICE.length) return message;
    if (isOfSummary(message)) return message;
    const keep = Math.max(SHORTEST, Math.floor(content.length - NOTICE.length - (wanted - removed)));
    removed += content.length - NOTICE.length - keep;
    return { ...message, content: content.slice(0, keep).replace(/[\ud800-\udbff]$/, '') + NOTICE };
  });
  return removed > 0 ? shortened : undefined;
};
