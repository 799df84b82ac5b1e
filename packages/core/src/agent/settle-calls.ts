import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { ApprovalRequest, Decision } from '../tools/approval.ts';
import { callSignature } from '../tools/digests.ts';
import type { CallOutcome } from '../tools/events.ts';
import { type Paused, passCalls } from '../tools/pass-calls.ts';
import type { GateSession } from '../tools/session.ts';
import type { Agent } from './agent.ts';
import { bindingOf, type PendingCall } from './state.ts';
import { takeDecisions } from './take-decisions.ts';

/** Takes a new reply's calls through the gate. Their outcomes become `state.pending`; those that wait are returned. */
export async function settleNewCalls(agent: Agent, calls: readonly ToolCall[], tools: readonly Tool[]) {
  const entries = calls.map((call, index) => ({
    call,
    key: keyOf(agent, call, index),
    tool: tools.find(({ name }) => name === call.name),
  }));
  return keep(agent, await passCalls(entries, sessionOf(agent, tools)), []);
}

/** Takes a paused run's waiting calls through the gate. Nothing runs unless every decision can be honoured. */
export async function settleWaitingCalls(agent: Agent, decisions: Readonly<Record<string, Decision>>) {
  const { options, state, toolbox } = agent;
  const approve = options.approve ?? ((): Decision => ({ type: 'pause' }));
  const session = { ...sessionOf(agent, await toolbox.list(options.tools)), approve };
  const waiting = state.pending.flatMap((pending, index) =>
    pending.status === 'waiting' ? { ...pending, key: keyOf(agent, pending.call, index) } : [],
  );
  return keep(agent, await passCalls(await takeDecisions(waiting, decisions, session), session), state.pending);
}

/** The key leaves out the id, so a second resume that writes the same call at the same place finds it on record. */
function keyOf({ state }: Agent, call: ToolCall, index: number): string {
  return `${state.steps}.${index}.${callSignature(call)}`;
}

function sessionOf({ options, toolbox, state, signal, emit }: Agent, tools: readonly Tool[]): GateSession {
  return { ...options, ...toolbox.shared, tools, runId: state.runId, memory: state.gate, signal, emit };
}

/** Puts results in the places of the calls that waited, or after none. */
function keep({ state }: Agent, results: (CallOutcome | Paused)[], before: readonly PendingCall[]): ApprovalRequest[] {
  const settled = results.map((result): PendingCall => {
    if (result.status !== 'paused') return result;
    const { call, question, request } = result;
    const { origin } = request;
    const waiting = structuredClone({ call, status: 'waiting' as const, ...(origin && { origin }), ...question });
    return { ...waiting, binding: bindingOf(state.runId, waiting) };
  });
  state.pending = before.map((pending) => (pending.status === 'waiting' && settled.shift()) || pending).concat(settled);
  return results.flatMap((result) => (result.status === 'paused' ? result.request : []));
}
