import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Agent } from './agent.ts';
import { shortenToolResults } from './shorten-results.ts';

const ROOM_FOR_REPLY = 1024;
const MAX_SHORTENINGS = 16;
/** A usual figure for English and JSON. It only sizes a cut, and a cut that is too small is followed by another. */
const CHARACTERS_PER_TOKEN = 3.5;

/** With a model that can count, shortens the conversation until there is room for a reply or the hook gives up. */
export async function fitContext(agent: Agent, request: () => ChatRequest): Promise<void> {
  const { model, options } = agent;
  const { contextLength } = model;
  if (contextLength === undefined || !model.countTokens) return;
  const limit = contextLength - Math.min(options.maxTokens ?? ROOM_FOR_REPLY, Math.floor(contextLength / 4));
  for (let round = 0; round < MAX_SHORTENINGS; round++) {
    const promptTokens = await model.countTokens(request());
    if (promptTokens <= limit || !(await shorten(agent, { promptTokens, limit }, round))) return;
  }
}

/** After a model that cannot count has refused a prompt as too long, shortens it by a third. False if it cannot be. */
export async function shortenAfterOverflow(agent: Agent, request: ChatRequest, round: number): Promise<boolean> {
  if (round === MAX_SHORTENINGS || (agent.model.countTokens && agent.model.contextLength)) return false;
  const promptTokens = Math.ceil(JSON.stringify([request.messages, request.tools]).length / CHARACTERS_PER_TOKEN);
  return shorten(agent, { promptTokens, limit: Math.floor((promptTokens * 2) / 3) }, round);
}

async function shorten(agent: Agent, excess: { promptTokens: number; limit: number }, round: number) {
  const { options, state } = agent;
  const shorter = await (options.onContextFull ?? shortenToolResults)([...state.messages], excess);
  if (!shorter) return false;
  state.messages = shorter;
  await agent.journal?.rewrite(state);
  const message = `The conversation was shortened, since its ${excess.promptTokens} tokens left no room for a reply.`;
  if (round === 0) agent.emit({ type: 'warning', warning: { code: 'context_shortened', message } });
  return true;
}
