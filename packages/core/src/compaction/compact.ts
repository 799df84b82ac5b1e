import type { Agent } from '../agent/agent.ts';
import { isRequest } from '../agent/complaints.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import { chooseQuotes, readSummary, writeSummary } from './quotes.ts';
import { sizeOf } from './sizes.ts';
import { isInstruction, split } from './split.ts';
import { Summariser } from './summariser.ts';

// Shares of the room that the instructions and the tools leave. They leave over a third of it free, so that a
// compaction, which empties the prefix cache, is followed by many steps without one.
const LATEST = 0.3;
const QUOTES = 0.12;
const NOTES = 0.2;
const ONE_REPLY = 0.1;
/** Less than this is not worth a summary while a long result could be shortened. */
const WORTH_IT = 0.15;
/** Of the whole limit. It leaves room for the question, and for text that is denser than the rest. */
const ONE_PART = 0.8;
const [FEWEST_TOKENS, MOST_TOKENS] = [48, 2048];

/**
 * The conversation with its older turns summarised, or nothing if that would free too little. As a `lastResort` only
 * the latest step stays, and any gain will do.
 */
export async function compact(
  agent: Agent,
  request: ChatRequest,
  { promptTokens, limit }: { promptTokens: number; limit: number },
  lastResort = false,
): Promise<Message[] | undefined> {
  const tools = JSON.stringify(request.tools ?? []).length;
  const perToken = (sizeOf(request.messages) + tools) / promptTokens;
  const room = Math.max(0, limit * perToken - tools - sizeOf(request.messages.filter(isInstruction)));
  // No summary makes room for a request that is longer than the context.
  const asked = sizeOf(request.messages.filter(isRequest).slice(-1));
  if (asked > (agent.model.contextLength ?? Number.POSITIVE_INFINITY) * perToken) return undefined;
  const keep = lastResort ? { room, latest: 0, steps: 1 } : { room, latest: room * LATEST, steps: 2 };
  const parts = split(agent.state.messages, keep);
  if (!parts || (!lastResort && sizeOf(parts.older) < room * WORTH_IT)) return undefined;

  const messages = parts.older.length;
  agent.emit({ type: 'compaction-start', messages });
  const replyTokens = Math.round(Math.min(MOST_TOKENS, Math.max(FEWEST_TOKENS, (room * ONE_REPLY) / perToken)));
  const summariser = new Summariser(agent, {
    part: limit * perToken * ONE_PART,
    summary: Math.max(room * NOTES, FEWEST_TOKENS * perToken),
    replyTokens,
  });
  const earlier = readSummary(parts.earlier);
  const said = parts.older.filter(isRequest).map(({ content }) => content);
  const quotes = chooseQuotes([...earlier.quotes, ...said], room * QUOTES);
  const summary = writeSummary({ quotes, notes: await summariser.summarise(parts, earlier.notes) });
  agent.emit({ type: 'compaction', messages, summary, usage: summariser.usage });
  return parts.around(summary);
}
