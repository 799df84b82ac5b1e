import { randomUUID } from 'node:crypto';
import { chooserOf } from '../choice/tool-chooser.ts';
import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import type { ApprovalRequest, Decision } from '../tools/approval.ts';
import type { Entry } from '../tools/decide.ts';
import { callSignature, digestOf, digestsFor, steadyName } from '../tools/digests.ts';
import type { CallOutcome } from '../tools/events.ts';
import { type Paused, passCalls } from '../tools/pass-calls.ts';
import type { GateSession } from '../tools/session.ts';
import type { Agent } from './agent.ts';
import { nestedAgent, runNested } from './nested-agent.ts';
import { bindingOf, type InnerState, newInnerState, type PendingCall, questionId, type WaitingCall } from './state.ts';
import { subAgentOf } from './sub-agent.ts';
import { takeDecisions, type Waiting } from './take-decisions.ts';

/** Takes a new reply's calls through the gate. Their outcomes become `state.pending`; those that wait are returned. */
export async function settleNewCalls(agent: Agent, calls: readonly ToolCall[], tools: readonly Tool[]) {
  const entries = await Promise.all(
    calls.map(async (call, index) => {
      const tool = tools.find(({ name }) => name === call.name);
      return { call, tool, key: await keyOf(agent, call, tool?.origin, index) };
    }),
  );
  return keep(agent, await passCalls(entries, sessionOf(agent, tools)), []);
}

/** Takes a paused run's waiting calls through the gate. Nothing runs unless every decision can be honoured. */
export async function settleWaitingCalls(agent: Agent, decisions: Readonly<Record<string, Decision>>) {
  const questions: Waiting[] = [];
  const settle = await reopen(agent, questions);
  return settle(await takeDecisions(questions, decisions));
}

/** Adds to `questions` the calls that wait in an agent and its sub-agents, and gives the way on once they are decided. */
async function reopen(agent: Agent, questions: Waiting[]) {
  const { options, state, toolbox } = agent;
  const approve = options.approve ?? ((): Decision => ({ type: 'pause' }));
  const session = { ...sessionOf(agent, chooserOf(agent).withSearch(await toolbox.list(options.tools))), approve };
  const entries: ((decided: Map<Waiting, Entry>) => Entry)[] = [];
  for (const [index, pending] of state.pending.entries()) {
    if (pending.status !== 'waiting') continue;
    const { call, inner } = pending;
    const tool = toolOf(pending, session.tools);
    const key = await keyOf(agent, call, pending.origin ?? tool?.origin, index);
    if (inner) {
      const child = nestedAgent(agent, { call, key, agent: subAgentOf(tool) ?? noSubAgent(call) }, inner);
      const settle = await reopen(child, questions);
      entries.push((decided) => {
        return { call, key, tool, earlier: pending, nextLeg: () => runNested(agent, child, () => settle(decided)) };
      });
    } else {
      const waiting = { ...pending, tool, key, session };
      questions.push(waiting);
      entries.push((decided) => decided.get(waiting) as Entry);
    }
  }
  return async (decided: Map<Waiting, Entry>): Promise<ApprovalRequest[]> => {
    const results = await passCalls(
      entries.map((entry) => entry(decided)),
      session,
    );
    return keep(agent, results, state.pending);
  };
}

function noSubAgent({ name }: ToolCall): never {
  throw new TenonError('invalid_state', `The run paused in the sub-agent "${name}", and there is no such tool now.`, {
    remedy: 'Resume with the tools that the run had.',
  });
}

/** The tool that a call was made to, whatever its label has come to mean. */
function toolOf({ call, origin, definition, shown }: WaitingCall, tools: readonly Tool[]): Tool | undefined {
  if (origin) return tools.find((tool) => tool.origin?.server === origin.server && tool.origin.name === origin.name);
  if (shown) return tools.find((tool) => !tool.origin && tool.name === call.name);
  // Format 1 holds a tool's identity only inside its digest. A tool found by its label alone needs a new decision.
  const same = tools.find((tool) => digestsFor(tool, call.name).includes(definition));
  return same ?? tools.find(({ name }) => name === call.name);
}

/**
 * A call's name in the store. It leaves out the id and the label, so a second resume that makes the same call at the
 * same place finds it on record. Format 1 of the store has the label in its keys.
 */
async function keyOf({ state, options, nesting }: Agent, call: ToolCall, origin: Tool['origin'], index: number) {
  const place = `${nesting?.keyPrefix ?? ''}${state.steps}.${index}`;
  const under = (name: string) => `${place}.${callSignature({ ...call, name })}`;
  const [key, byLabel] = [under(steadyName({ name: call.name, origin })), under(call.name)];
  return key !== byLabel && (await options.store?.read(state.runId, byLabel)) ? byLabel : key;
}

function sessionOf(agent: Agent, tools: readonly Tool[]): GateSession {
  const { options, toolbox, state, journal, nesting, signal, emit } = agent;
  const delegate: GateSession['delegate'] = (call, key, tool, { task }) => {
    const sub = subAgentOf(tool);
    if (!sub) return undefined;
    const { system } = sub.options;
    const inner = newInnerState(String(task));
    if (system !== undefined) inner.messages.unshift({ role: 'system', content: system });
    return () => runNested(agent, nestedAgent(agent, { call, key, agent: sub }, inner));
  };
  const ofRun = { runId: state.runId, memory: state.gate, onStart: journal?.onStart, nesting, delegate, signal, emit };
  return { ...options, ...toolbox.shared, tools, ...ofRun };
}

/** Puts results in the places of the calls that waited, or after none. */
function keep({ state }: Agent, results: (CallOutcome | Paused)[], before: readonly PendingCall[]): ApprovalRequest[] {
  const waited = before.filter((pending) => pending.status === 'waiting');
  const requests: ApprovalRequest[] = [];
  const settled = results.map((result, index): PendingCall => {
    if (result.status !== 'paused') return result;
    const { call, question, request, suspended } = result;
    const { origin } = request;
    const id = idFor(result, waited[index], state.session !== undefined);
    requests.push(...(suspended?.waiting ?? [id === call.id ? request : { ...request, id, callId: call.id }]));
    const inner = suspended && { inner: suspended.inner as InnerState };
    const names = { ...(origin && { origin }), ...(id !== call.id && { askedAs: id }) };
    const waiting = structuredClone({ call, status: 'waiting' as const, ...names, ...question, ...inner });
    return { ...waiting, binding: bindingOf(state.runId, waiting) };
  });
  state.pending = before.map((pending) => (pending.status === 'waiting' && settled.shift()) || pending).concat(settled);
  return requests;
}

/** A session is resumed with no state that says what was shown, so there a question that has changed gets a new id. */
function idFor({ call, question }: Paused, earlier: WaitingCall | undefined, isInSession: boolean): string {
  if (!earlier || !isInSession) return call.id;
  const isSame = digestOf([earlier.definition, earlier.shown]) === digestOf([question.definition, question.shown]);
  return isSame ? questionId(earlier) : `${call.id}-${randomUUID()}`;
}
