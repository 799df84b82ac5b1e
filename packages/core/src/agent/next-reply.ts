import { tap } from 'rxjs';
import { foldReply } from '../chat/fold.ts';
import { chatSettingsOf } from '../chat/known-fields.ts';
import { chooserOf } from '../choice/tool-chooser.ts';
import type { Reply } from '../contracts/chat-events.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Message, SchemaObject } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import type { Agent } from './agent.ts';
import { fitContext, shortenAfterOverflow } from './fit-context.ts';
import { isOverflow } from './overflow.ts';
import { addUsage } from './state.ts';

/** One step's reply, with the tools that it may call. `force` applies the run's forced tool choice. */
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
  const toolChoice = plan?.toolChoice ?? (force || options.toolChoice === 'none' ? options.toolChoice : 'auto');
  const allowed = available.filter(({ name }) => plan?.tools?.includes(name) ?? true);
  const { listed, unlisted } = await chooserOf(agent).offer(allowed, state.messages, toolChoice);
  const request = (): ChatRequest => ({
    ...chatSettingsOf(options),
    messages: withGuidance(state.messages, listed, answerSchema),
    tools: listed.map(definitionOf),
    ...(unlisted.length > 0 && { unlistedTools: unlisted.map(definitionOf) }),
    toolChoice,
    answer: answerSchema && { type: 'json', schema: answerSchema },
    signal: agent.signal,
  });

  const reply = await replyThatFits(agent, request);
  addUsage(state.usage, reply.usage);
  return { reply, tools: [...listed, ...unlisted] };
}

const definitionOf = ({ name, description, parameters, strict }: Tool) => ({ name, description, parameters, strict });

async function replyThatFits(agent: Agent, request: () => ChatRequest): Promise<Reply> {
  await fitContext(agent, request);
  for (let round = 0; ; round++) {
    try {
      return await foldReply(agent.chat(request()).pipe(tap((event) => agent.emit(event))));
    } catch (error) {
      if (!isOverflow(error) || !(await shortenAfterOverflow(agent, request(), round))) throw error;
    }
  }
}

/** The conversation as one step's prompt has it, with what the model must know of the step's tools and of the answer. */
function withGuidance(messages: readonly Message[], tools: Tool[], schema: SchemaObject | undefined): Message[] {
  const instructions = new Set(tools.flatMap((tool) => tool.instructions || []));
  const guidance: Message[] = [...instructions].map((content) => ({ role: 'system', content, shielded: true }));
  if (schema) {
    // A grammar alone would force a shape that the model has never been told of.
    const content = `Give your final answer as JSON that fits this schema: ${JSON.stringify(schema)}`;
    guidance.push({ role: 'system', content });
  }
  const start = messages.findIndex(({ role }) => role !== 'system' && role !== 'developer');
  return messages.toSpliced(start < 0 ? messages.length : start, 0, ...guidance);
}
