import { checkOneOf } from '../chat/refusals.ts';
import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import type { ApprovalRequest, Decision } from '../tools/approval.ts';
import { callSignature, definitionDigest, faultIn } from '../tools/catalogue.ts';
import type { Given } from '../tools/decide.ts';
import type { CallOutcome } from '../tools/events.ts';
import { type Entry, type Paused, passCalls } from '../tools/pass-calls.ts';
import type { Agent } from './agent.ts';
import { bindingOf, type PendingCall, type WaitingCall } from './state.ts';

const DECISION_TYPES = ['approve', 'deny', 'edit', 'pause'];

/** Takes a new reply's calls through the gate. Their outcomes become `state.pending`; those that wait are returned. */
export async function settleNewCalls(agent: Agent, calls: readonly ToolCall[], tools: readonly Tool[]) {
  const entries = calls.map((call, index) => entryOf(agent, call, index));
  return keep(agent, await passCalls(entries, sessionOf(agent, tools)), []);
}

/** Takes a paused run's waiting calls through the gate. Nothing runs unless every decision can be honoured. */
export async function settleWaitingCalls(agent: Agent, decisions: Readonly<Record<string, Decision>>) {
  const { state, options } = agent;
  const tools = await agent.toolbox.list(options.tools);
  const waitingIds = state.pending.flatMap(({ status, call }) => (status === 'waiting' ? call.id : []));
  const stray = Object.keys(decisions).find((id) => !waitingIds.includes(id));
  if (stray !== undefined) {
    throw new TenonError('invalid_request', `No call with the id ${JSON.stringify(stray)} is waiting.`, {
      remedy: `Waiting: ${waitingIds.join(', ') || 'none'}.`,
    });
  }
  for (const [id, decision] of Object.entries(decisions))
    checkOneOf(`decisions.${id}.type`, decision?.type, DECISION_TYPES);
  const entries: Entry[] = [];
  for (const [index, pending] of state.pending.entries()) {
    if (pending.status !== 'waiting') continue;
    const given = Object.hasOwn(decisions, pending.call.id) ? decisions[pending.call.id] : undefined;
    const decision = given?.type === 'deny' ? given : await stillValid(agent, standing(given, pending), pending, tools);
    entries.push({ ...entryOf(agent, pending.call, index), decision });
  }
  const session = { ...sessionOf(agent, tools), approve: options.approve ?? ((): Decision => ({ type: 'pause' })) };
  return keep(agent, await passCalls(entries, session), state.pending);
}

/** The answer given now, or else that from before the pause. With neither, the rules decide only what they did then. */
function standing(given: Decision | undefined, { allowed }: WaitingCall): Given | undefined {
  // An edited call was listed with its new arguments, so those are what is approved.
  if (allowed?.type === 'edit' && given?.type === 'approve') return allowed;
  return given ?? (allowed?.type === 'rule' ? undefined : (allowed ?? { type: 'unanswered' }));
}

/** A decision holds only for the tool as it was defined when the person saw the call. */
async function stillValid(
  agent: Agent,
  decision: Given | undefined,
  { call, definition }: WaitingCall,
  tools: readonly Tool[],
): Promise<Given | undefined> {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    throw new TenonError('invalid_state', `The call ${call.id} is to "${call.name}", and there is no such tool now.`, {
      remedy: 'Resume with the tools that the run had, or deny the call.',
    });
  }
  if (definitionDigest(tool) !== definition) {
    const message = `The definition of "${call.name}" has changed since the pause, so the call needs a new decision.`;
    agent.emit({ type: 'warning', warning: { code: 'tool_changed', message } });
    return { type: 'unanswered' };
  }
  const fault = decision?.type === 'edit' && (await faultIn(decision.arguments, tool, agent.toolbox.validators));
  if (fault) throw new TenonError('invalid_request', `The edit of the call ${call.id} is not valid: ${fault}.`);
  return decision;
}

/** The key leaves out the id, so a second resume that writes the same call at the same place finds it on record. */
function entryOf({ state }: Agent, call: ToolCall, index: number): Entry {
  return { call, key: `${state.steps}.${index}.${callSignature(call)}` };
}

function sessionOf({ options, toolbox, state, signal, emit }: Agent, tools: readonly Tool[]) {
  const { hooks, validators, waiting } = toolbox;
  return { ...options, tools, hooks, validators, waiting, runId: state.runId, memory: state.gate, signal, emit };
}

/** Puts results in the places of the calls that waited, or after none. */
function keep({ state }: Agent, results: (CallOutcome | Paused)[], before: readonly PendingCall[]): ApprovalRequest[] {
  const settled = results.map((result): PendingCall => {
    if (result.status !== 'paused') return result;
    const { call, tool, allowed } = result;
    const waiting = {
      call,
      status: 'waiting' as const,
      definition: definitionDigest(tool),
      ...(allowed && { allowed }),
    };
    return { ...waiting, binding: bindingOf(state.runId, waiting) };
  });
  state.pending = before.map((pending) => (pending.status === 'waiting' && settled.shift()) || pending).concat(settled);
  return results.flatMap((result) => (result.status === 'paused' ? result.request : []));
}
