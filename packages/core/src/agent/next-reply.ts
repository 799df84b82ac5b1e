import { tap } from 'rxjs';
import type { Reply } from '../chat/events.ts';
import { foldReply } from '../chat/fold.ts';
import type { ChatRequest } from '../chat/request.ts';
import type { Message, SchemaObject } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import type { Agent } from './agent.ts';
import { shortenToolResults } from './shorten-results.ts';

const ROOM_FOR_REPLY = 1024;
const MAX_SHORTENINGS = 16;

/** One step's reply, with the tools that it was offered. `force` applies the run's forced tool choice. */
export async function nextReply(
  agent: Agent,
  answerSchema: SchemaObject | undefined,
  force: boolean,
): Promise<{ reply: Reply; tools: Tool[] }> {
  const { options, state } = agent;
  const available = await agent.toolbox.list(options.tools);
  const plan = await options.prepareStep?.({ step: state.steps, messages: [...state.messages], tools: available });
  const unknown = plan?.tools?.find((name) => !available.some((tool) => tool.name === name));
  if (unknown !== undefined) {
    throw new TenonError('invalid_request', `prepareStep names the tool "${unknown}", which the run does not have.`);
  }
  const tools = available.filter(({ name }) => plan?.tools?.includes(name) ?? true);
  const request = (): ChatRequest => ({
    ...options,
    messages: answerSchema ? announceAnswer(state.messages, answerSchema) : [...state.messages],
    tools: tools.map(({ name, description, parameters, strict }) => ({ name, description, parameters, strict })),
    toolChoice: plan?.toolChoice ?? (force || options.toolChoice === 'none' ? options.toolChoice : 'auto'),
    answer: answerSchema && { type: 'json', schema: answerSchema },
    signal: agent.signal,
  });

  await fitContext(agent, request);
  const reply = await foldReply(agent.chat(request()).pipe(tap((event) => agent.emit(event))));
  for (const key of ['promptTokens', 'cachedTokens', 'completionTokens', 'reasoningTokens'] as const) {
    state.usage[key] += reply.usage[key];
  }
  return { reply, tools };
}

/** Shortens the conversation until there is room for a reply, or until the hook gives up. */
async function fitContext(agent: Agent, request: () => ChatRequest): Promise<void> {
  const { contextLength, options, state } = agent;
  const limit = contextLength - (options.maxTokens ?? Math.min(ROOM_FOR_REPLY, Math.floor(contextLength / 4)));
  const shorten = options.onContextFull ?? shortenToolResults;
  for (let round = 0; round < MAX_SHORTENINGS; round++) {
    const promptTokens = (await agent.promptIds(request())).length;
    const shorter = promptTokens > limit && (await shorten([...state.messages], { promptTokens, limit }));
    if (!shorter) return;
    state.messages = shorter;
    const message = `The conversation was shortened, since its ${promptTokens} tokens left no room for a reply.`;
    if (round === 0) agent.emit({ type: 'warning', warning: { code: 'context_shortened', message } });
  }
}

/** A grammar alone would force a shape that the model has never been told of. */
function announceAnswer(messages: readonly Message[], schema: SchemaObject): Message[] {
  const content = `Give your final answer as JSON that fits this schema: ${JSON.stringify(schema)}`;
  const start = messages.findIndex(({ role }) => role !== 'system' && role !== 'developer');
  return messages.toSpliced(start < 0 ? messages.length : start, 0, { role: 'system', content });
}
