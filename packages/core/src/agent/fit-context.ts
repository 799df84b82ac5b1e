import { compact } from '../compaction/compact.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Agent } from './agent.ts';
import { shortenToolResults } from './shorten-results.ts';

const ROOM_FOR_REPLY = 1024;
const MAX_SHORTENINGS = 16;
/** A usual figure for English and JSON. A cut that it makes too small is followed by another. */
const CHARACTERS_PER_TOKEN = 3.5;

type Excess = { promptTokens: number; limit: number };

/** One warning a step, however many cuts it takes. */
const warnedAt = new WeakMap<Agent, number>();

const estimate = ({ messages, tools }: ChatRequest) =>
  Math.ceil(JSON.stringify([messages, tools]).length / CHARACTERS_PER_TOKEN);

/** If the context's length is known, makes room for a reply, as far as that can be done. */
export async function fitContext(agent: Agent, request: () => ChatRequest): Promise<void> {
  const { model, options } = agent;
  const { contextLength } = model;
  if (contextLength === undefined) return;
  const limit = contextLength - Math.min(options.maxTokens ?? ROOM_FOR_REPLY, Math.floor(contextLength / 4));
  for (let round = 0; round < MAX_SHORTENINGS; round++) {
    // Some servers drop the start of a long prompt and say nothing, so an estimate is better than waiting for a refusal.
    const promptTokens = (await model.countTokens?.(request())) ?? estimate(request());
    if (promptTokens <= limit || !(await shorten(agent, request(), { promptTokens, limit }))) return;
  }
}

/** After a model that cannot count has refused a prompt as too long, shortens it by a third. False if it cannot be. */
export async function shortenAfterOverflow(agent: Agent, request: ChatRequest, round: number): Promise<boolean> {
  if (round === MAX_SHORTENINGS || (agent.model.countTokens && agent.model.contextLength)) return false;
  const promptTokens = estimate(request);
  return shorten(agent, request, { promptTokens, limit: Math.floor((promptTokens * 2) / 3) });
}

/** Older turns are summarised. Where the latest are too long by themselves, their results are cut. */
async function shorten(agent: Agent, request: ChatRequest, excess: Excess): Promise<boolean> {
  const { options, state } = agent;
  const summarises = !options.onContextFull && options.compaction !== false;
  async function cut() {
    const shorter = await (options.onContextFull ?? shortenToolResults)([...state.messages], excess);
    const message = `The conversation was shortened, since its ${excess.promptTokens} tokens left no room for a reply.`;
    if (!shorter || warnedAt.get(agent) === state.steps) return shorter;
    warnedAt.set(agent, state.steps);
    agent.emit({ type: 'warning', warning: { code: 'context_shortened', message } });
    return shorter;
  }
  const shorter =
    (summarises && (await compact(agent, request, excess))) ||
    (await cut()) ||
    (summarises && (await compact(agent, request, excess, true)));
  if (!shorter) return false;
  state.messages = shorter;
  await agent.journal?.rewrite(state);
  return true;
}
