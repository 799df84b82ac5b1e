import { randomUUID } from 'node:crypto';
import { checkCount } from '../chat/check-request.ts';
import { unlikeSummary } from '../compaction/summary-messages.ts';
import type { AssistantMessage, SchemaObject } from '../contracts/messages.ts';
import { messageOf } from '../errors.ts';
import { lossInParsing } from '../json-text.ts';
import { applySchema, jsonSchemaOf } from '../schema/typed-schema.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import { callSignature } from '../tools/digests.ts';
import type { Agent } from './agent.ts';
import { complaintAbout, complaintAboutAnswer } from './complaints.ts';
import type { RunResult } from './events.ts';
import { nextReply } from './next-reply.ts';
import { settleNewCalls } from './settle-calls.ts';

const DEFAULT_MAX_STEPS = 20;
const DEFAULT_MAX_RETRIES = 3;
/** The second time that a call fails, the model is told so. This many times ends the run. */
const MAX_SAME_FAILURE = 3;

const REPEATED = 'The same call has failed before. Do not repeat it: try another way, or tell the user.';

type Ending =
  | { status: 'done'; answer: unknown }
  | { status: 'paused'; waiting: ApprovalRequest[] }
  | { status: 'step-limit' | 'retry-limit' | 'repeating' | 'length' };

/** Runs from the agent's state to the end. `settle` takes up the calls at which that state was paused. */
export async function runAgent(agent: Agent, settle?: () => Promise<ApprovalRequest[]>): Promise<RunResult> {
  const ending = await loop(agent, settle);
  const { state } = agent;
  const { messages, steps, usage } = structuredClone(state);
  const summary = {
    text: messages.findLast(({ role }) => role === 'assistant')?.content ?? '',
    messages,
    steps,
    usage,
  };
  const result = ending.status === 'paused' ? { ...summary, ...ending, state } : { ...summary, ...ending };
  await agent.journal?.save(state, result);
  return result;
}

async function loop(agent: Agent, settle?: () => Promise<ApprovalRequest[]>): Promise<Ending> {
  const { options, state } = agent;
  const { maxSteps = DEFAULT_MAX_STEPS, maxRetries = DEFAULT_MAX_RETRIES } = options;
  checkCount('maxSteps', maxSteps, 1);
  checkCount('maxRetries', maxRetries, 0);
  const answerSchema = options.answer && jsonSchemaOf(options.answer, 'the answer');
  let hasCalled = state.pending.length > 0;
  let waiting = (await settle?.()) ?? [];
  let complaint: string | undefined;

  while (true) {
    if (waiting.length > 0) return { status: 'paused', waiting };
    if (handBackResults(agent, complaint) >= MAX_SAME_FAILURE) return { status: 'repeating' };
    if (state.retries > maxRetries) return { status: 'retry-limit' };
    if (state.steps >= maxSteps) return { status: 'step-limit' };

    await agent.journal?.save(state);
    agent.emit({ type: 'step', runId: state.runId, step: ++state.steps });
    const { reply, tools } = await nextReply(agent, answerSchema, !hasCalled);
    const message = withDistinctIds(unlikeSummary(reply.message), agent);
    state.messages.push(message);
    complaint = complaintAbout(reply);

    if (message.toolCalls) {
      hasCalled = true;
      await agent.journal?.save(state);
      waiting = await settleNewCalls(agent, message.toolCalls, tools);
    } else if (reply.finishReason === 'length') return { status: 'length' };
    else if (!complaint) {
      const read = await readAnswer(agent, reply.message.content, answerSchema);
      if ('value' in read) return { status: 'done', answer: read.value };
      complaint = complaintAboutAnswer(read.fault);
    }
  }
}

/** Decisions are given by id, so no two calls of a conversation may share one, whatever the model's side chose. */
function withDistinctIds(message: AssistantMessage, { state, journal, callIds }: Agent): AssistantMessage {
  if (!message.toolCalls) return message;
  const taken = new Set(state.messages.flatMap((each) => (each.role === 'tool' ? each.toolCallId : [])));
  const toolCalls = message.toolCalls.map((call) => {
    const id =
      taken.has(call.id) || callIds.has(call.id) || journal?.wasAsked(call.id) ? `call-${randomUUID()}` : call.id;
    callIds.add(id);
    return { ...call, id };
  });
  return { ...message, toolCalls };
}

/** Tells the model how its last reply went. Returns how often the most repeated of its calls has now failed. */
function handBackResults({ state }: Agent, complaint: string | undefined): number {
  const outcomes = state.pending.splice(0).filter((pending) => pending.status !== 'waiting');
  // Whatever made a call fail may have changed once another succeeds.
  if (outcomes.some(({ status }) => status === 'ok')) state.failedCalls = [];
  const failed = new Set<string>();
  let mostFailures = 0;
  for (const [index, { call, status, content }] of outcomes.entries()) {
    const signature = status === 'ok' ? undefined : callSignature(call);
    const failures = signature ? state.failedCalls.filter((other) => other === signature).length + 1 : 0;
    if (signature) failed.add(signature);
    mostFailures = Math.max(mostFailures, failures);
    // Some templates allow no user turn straight after a result, so the complaint goes with the last one.
    const notes = [failures > 1 && REPEATED, index === outcomes.length - 1 && complaint].filter(Boolean);
    state.messages.push({ role: 'tool', toolCallId: call.id, content: [content, ...notes].join('\n\n') });
  }
  state.failedCalls.push(...failed);
  if (outcomes.length === 0 && complaint) state.messages.push({ role: 'user', content: complaint });
  const isUnusable =
    outcomes.length > 0 ? outcomes.every(({ status }) => status === 'invalid') : complaint !== undefined;
  state.retries = isUnusable ? state.retries + 1 : 0;
  return mostFailures;
}

async function readAnswer({ options, toolbox }: Agent, text: string, schema: SchemaObject | undefined) {
  if (!options.answer || !schema) return { value: text };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { fault: messageOf(error) };
  }
  const fault = lossInParsing(text) ?? toolbox.validators.for(schema)(value);
  return fault ? { fault } : applySchema(options.answer, value);
}
