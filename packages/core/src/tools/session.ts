import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { Validators } from '../schema/validators.ts';
import type { ApprovalOptions, ApprovalRequest } from './approval.ts';
import type { CallStore } from './call-store.ts';
import type { GateEvent } from './events.ts';
import type { ToolHooks } from './hooks.ts';
import type { Leg, Nesting } from './sub-agents.ts';
import type { WaitingList } from './waiting-list.ts';

const DEFAULT_HOOK_TIMEOUT_MS = 30_000;

/** What the gate remembers through a run. It is stored with a pause. */
export interface GateMemory {
  /** The definition digests of tools that a person approved for the run. */
  approvedTools: string[];
  /** The signatures of calls that may have run, and so are not repeated unasked. */
  uncertainCalls: string[];
}

/** A call as it is about to run. */
export interface StartingCall {
  name: string;
  arguments: JsonObject;
  /** The digests by which it is known when it is made again. */
  signatures: string[];
}

/** Everything that the gate needs for the calls of one reply. */
export interface GateSession extends ApprovalOptions {
  runId: string;
  tools: readonly Tool[];
  /** The keys of all servers that are known. */
  servers: readonly string[];
  hooks: readonly ToolHooks[];
  store?: CallStore | undefined;
  /** Hears of a call just before its start is put in the store. */
  onStart?: ((key: string, call: StartingCall) => void) | undefined;
  /** Present for the calls of a sub-agent. */
  nesting?: Nesting | undefined;
  /** How to run a call in place of its tool's `execute`, if the tool is a sub-agent. */
  delegate?(call: ToolCall, key: string, tool: Tool, args: JsonObject): Leg | undefined;
  memory: GateMemory;
  validators: Validators;
  waiting: WaitingList;
  signal: AbortSignal;
  emit(event: GateEvent): void;
}

/** The time allowed to a rule's function or a plugin's hook. */
export const hookTimeout = (session: GateSession) => session.hookTimeoutMs ?? DEFAULT_HOOK_TIMEOUT_MS;

/** What the record of a decision calls a plugin's hooks. */
export const hookName = ({ hooks }: GateSession, index: number) => hooks[index]?.name ?? `hooks[${index}]`;

/** A call as rules, hooks and people see it. It shares no object with the call that will run. */
export function describeCall(call: ToolCall, args: JsonObject, tool: Tool, session: GateSession): ApprovalRequest {
  const { runId, nesting } = session;
  const { description, origin, annotations } = tool;
  return JSON.parse(
    JSON.stringify({
      id: call.id,
      name: call.name,
      arguments: args,
      description,
      origin,
      annotations,
      runId,
      agents: nesting?.agents,
    }),
  );
}
