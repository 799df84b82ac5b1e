import type { Agent } from '../agent/agent.ts';
import { isOverflow } from '../agent/overflow.ts';
import { addUsage, noUsage } from '../agent/state.ts';
import { foldReply } from '../chat/fold.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import { clipped, sizeOf } from './sizes.ts';
import type { Split } from './split.ts';
import { FILLER, summaryMessages } from './summary-messages.ts';

const INSTRUCTIONS =
  'Summarise the conversation above in a few short lines. Say what the user told you and asked for, what was found ' +
  'and what was done. Keep names, numbers and codes exactly. Write only the summary.';
const OPENING: Message = { role: 'user', content: 'Go on.' };
/** A model that refuses a prompt of this size has no room to summarise anything. */
const SMALLEST_PART = 200;

/** In characters: how much one request may quote, and how long the summary may grow. In tokens: one reply's length. */
export interface Budget {
  part: number;
  summary: number;
  replyTokens: number;
}

/** Writes a summary's notes, from as many requests as the turns need. */
export class Summariser {
  readonly usage = noUsage();
  readonly #agent: Agent;
  readonly #budget: Budget;

  constructor(agent: Agent, budget: Budget) {
    this.#agent = agent;
    this.#budget = { ...budget };
  }

  /** Each rewriting loses something, so the earlier summary is only added to until it is too long. */
  async summarise({ inContext, isFromTools }: Split, earlier: string): Promise<string> {
    const groups = groupsOf(inContext);
    let summary = earlier;
    for (let next = 0; next < groups.length; ) {
      let end = next;
      const note = await this.#ask(() => {
        end = endOfPart(groups, next, this.#budget.part);
        return groups.slice(next, end).flat();
      });
      next = end;
      if (!summary.includes(note)) summary = `${summary}\n${note}`.trim();
      if (summary.length > this.#budget.summary) summary = await this.#ask(() => summaryMessages(summary, isFromTools));
    }
    return summary;
  }

  /** Asks about what `quote` gives, and again with half as much while that is too long for the model. */
  async #ask(quote: () => Message[]): Promise<string> {
    const { options, state, emit } = this.#agent;
    const own = options.compaction ? options.compaction.model : undefined;
    const { chat, model } = own ? this.#agent.using(own) : this.#agent;
    while (true) {
      const messages = within(quote(), this.#budget.part);
      try {
        const { message, usage } = await foldReply(chat(this.#request(messages, !own, Boolean(model.reasoningParser))));
        for (const total of [this.usage, state.usage]) addUsage(total, usage);
        if (message.content.trim()) return clipped(message.content.trim(), this.#budget.summary);
        const text = 'The model wrote no summary, so an extract of the older turns stands in its place.';
        emit({ type: 'warning', warning: { code: 'summary_empty', message: text } });
        return clipped(messages.map(({ role, content }) => `${role}: ${content}`).join('\n'), this.#budget.summary / 2);
      } catch (error) {
        if (!isOverflow(error) || this.#budget.part < SMALLEST_PART) throw error;
        this.#budget.part = Math.min(this.#budget.part, sizeOf(messages)) / 2;
      }
    }
  }

  /** The turns keep their roles, so that here too no text from a tool speaks as the user. */
  #request(messages: Message[], isRunsModel: boolean, thinks: boolean): ChatRequest {
    const { options, signal } = this.#agent;
    const { sampling, templateVariables, compaction } = options;
    const { replyTokens } = this.#budget;
    const calls = messages.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
    const names = [...new Set(calls.map(({ name }) => name))].filter((name) => /^[\w-]{1,64}$/.test(name));
    return {
      ...(isRunsModel && { sampling, templateVariables }),
      messages: [
        ...(messages[0]?.role === 'user' ? [] : [OPENING]),
        ...messages,
        ...(messages.at(-1)?.role === 'assistant' ? [] : [FILLER]),
        { role: 'user', content: (compaction || undefined)?.instructions ?? INSTRUCTIONS },
      ],
      // Some servers refuse past calls in a request that has no tools.
      ...(names.length > 0 && { tools: names.map((name) => ({ name })), toolChoice: 'none', keepToolsInPrompt: false }),
      ...(thinks ? { maxTokens: 2 * replyTokens, reasoningBudget: replyTokens } : { maxTokens: replyTokens }),
      signal,
    };
  }
}

/** Each message, less its thoughts, together with the results that follow it. */
function groupsOf(messages: readonly Message[]): Message[][] {
  const groups: Message[][] = [];
  for (const message of messages) {
    if (message.role === 'tool') groups.at(-1)?.push(message);
    else groups.push([message.role === 'assistant' ? { ...message, reasoning: undefined } : message]);
  }
  return groups;
}

function endOfPart(groups: readonly Message[][], start: number, limit: number): number {
  let [end, size] = [start, 0];
  do size += sizeOf(groups[end++] ?? []);
  while (end < groups.length && size + sizeOf(groups[end] ?? []) <= limit);
  return end;
}

/** Cuts down a group that is too long by itself. Arguments have to stay JSON, so their text becomes a string. */
function within(messages: Message[], limit: number): Message[] {
  if (sizeOf(messages) <= limit) return messages;
  const share = limit / messages.length;
  return messages.map((message) => {
    const content = clipped(message.content, share);
    if (message.role !== 'assistant' || !message.toolCalls) return { ...message, content };
    const toolCalls = message.toolCalls.map((call) =>
      call.arguments.length > share
        ? { ...call, arguments: JSON.stringify({ text: clipped(call.arguments, share) }) }
        : call,
    );
    return { ...message, content, toolCalls };
  });
}
