import type { ReplyUsage } from '../contracts/chat-events.ts';
import type { JsonObject, Message, SchemaObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import { isObject, nestsDeeperThan } from '../json.ts';
import { createValidator } from '../schema/validators.ts';
import { digestOf } from '../tools/digests.ts';
import type { CallOutcome } from '../tools/events.ts';
import type { Question } from '../tools/question.ts';
import type { GateMemory } from '../tools/session.ts';
import { INNER_STATE, STATE_FORMATS } from './state-schema.ts';

/** A call that has not run. */
export interface WaitingCall extends Question {
  call: ToolCall;
  status: 'waiting';
  /** Which server's tool is meant. */
  origin?: Tool['origin'];
  /** The question's id, where the call's own has stood for another question in the same session. */
  askedAs?: string | undefined;
  /** Present if the call is to a sub-agent that has started. Then only the calls that wait in there take decisions. */
  inner?: InnerState | undefined;
  /** A digest of the run and of the other fields. */
  binding: string;
}

/** A call of the reply at which a run paused: finished, or waiting. */
export type PendingCall = CallOutcome | WaitingCall;

/** A paused run, as plain JSON. It holds the conversation, and nothing from any configuration. */
export interface RunState {
  format: 2;
  runId: string;
  /** The name of the session that the run belongs to, which alone can resume it. */
  session?: string | undefined;
  /** How many replies there have been. */
  steps: number;
  /** The conversation, which ends in the reply whose calls are pending. */
  messages: Message[];
  pending: PendingCall[];
  usage: ReplyUsage;
  /** How many unusable replies there have been in a row. */
  retries: number;
  /** The signature of each failed call since the last that succeeded. */
  failedCalls: string[];
  gate: GateMemory;
}

/** What a sub-agent has of its own. It cannot be resumed apart from its parent. */
export type InnerState = Pick<RunState, 'steps' | 'messages' | 'pending' | 'usage' | 'retries' | 'failedCalls'>;

export function innerStateOf({ steps, messages, pending, usage, retries, failedCalls }: InnerState): InnerState {
  return { steps, messages, pending, usage, retries, failedCalls };
}

export function newInnerState(input: string | readonly Message[]): InnerState {
  return {
    steps: 0,
    messages: typeof input === 'string' ? [{ role: 'user', content: input }] : [...input],
    pending: [],
    usage: noUsage(),
    retries: 0,
    failedCalls: [],
  };
}

export const noUsage = (): ReplyUsage => ({
  promptTokens: 0,
  cachedTokens: 0,
  completionTokens: 0,
  reasoningTokens: 0,
});

export function addUsage(total: ReplyUsage, usage: ReplyUsage, times = 1): void {
  for (const key of ['promptTokens', 'cachedTokens', 'completionTokens', 'reasoningTokens'] as const) {
    total[key] += usage[key] * times;
  }
}

/** The pending calls of a state and of its sub-agents. */
export function allPending({ pending }: Pick<RunState, 'pending'>): PendingCall[] {
  return pending.flatMap((each) => [each, ...(each.status === 'waiting' && each.inner ? allPending(each.inner) : [])]);
}

/** Ties a decision to the call and the tool that the person was shown. */
export function bindingOf(runId: string, waiting: Omit<WaitingCall, 'binding'>): string {
  const { call, origin, definition, shown, edit, allowed, askedAs } = waiting;
  const inner = waiting.inner?.pending.map((each) => (each.status === 'waiting' ? each.binding : each.call));
  return digestOf({ runId, call, origin, definition, shown, edit, allowed, askedAs, inner });
}

/** The id by which a decision on a waiting call is given. */
export const questionId = ({ call, askedAs }: WaitingCall) => askedAs ?? call.id;

/** The ids of the calls that wait in a paused run. */
export function waitingIds(state: Pick<RunState, 'pending'>): string[] {
  return allPending(state).flatMap((each) => (each.status === 'waiting' && !each.inner ? questionId(each) : []));
}

/** Far beyond what sub-agents and arguments can add up to, and within the stack. */
const MAX_NESTING = 1000;

/** Checks that a value is a whole, unedited state, and returns a copy in the newest format. Throws `invalid_state`. */
export function readRunState(value: unknown): RunState {
  if (!isObject(value) || typeof value.format !== 'number') throw invalid('This is not the state of a paused run.');
  const schema = STATE_FORMATS.get(value.format);
  if (!schema) {
    throw invalid(`The state has format ${value.format}, and this release reads formats 1 and 2.`, 'Upgrade Tenon.');
  }
  if (nestsDeeperThan(value, MAX_NESTING)) throw invalid('The state is nested too deeply.');
  checkShape(value, schema);
  const state = { ...structuredClone(value), format: 2 } as unknown as RunState;
  const { runId } = state;
  if (value.format === 1) {
    state.pending = state.pending.map((pending) =>
      pending.status === 'waiting' ? fromFormat1(runId, pending as unknown as WaitingCall1) : pending,
    );
  }
  checkCalls(state, runId);
  const ids = allPending(state).map(({ call }) => call.id);
  if (new Set(ids).size < ids.length) throw invalid('Two calls in the state have one id.');
  return state;
}

function checkShape(value: unknown, schema: SchemaObject): void {
  const fault = createValidator(schema)(value);
  if (fault) throw invalid(`The state is damaged: ${fault}.`);
}

function checkCalls({ messages, pending }: InnerState, runId: string): void {
  for (const each of pending) {
    if (each.status !== 'waiting') continue;
    if (each.inner) {
      checkShape(each.inner, INNER_STATE);
      checkCalls(each.inner, runId);
    }
    if (each.binding !== bindingOf(runId, each)) throw changed();
  }
  const last = messages.at(-1);
  const written = (last?.role === 'assistant' && last.toolCalls) || [];
  if (digestOf(written) !== digestOf(pending.map(({ call }) => call))) throw changed();
}

interface WaitingCall1 extends Pick<WaitingCall, 'call' | 'status' | 'definition' | 'binding'> {
  allowed?: { type: 'rule' | 'approve' } | { type: 'edit'; arguments: JsonObject };
}

function fromFormat1(runId: string, { call, status, definition, allowed, binding }: WaitingCall1): WaitingCall {
  const bound = [runId, call.id, call.name, call.arguments, definition, ...(allowed ? [allowed] : [])];
  if (binding !== digestOf(bound)) throw changed();
  const waiting: Omit<WaitingCall, 'binding'> = {
    call,
    status,
    definition,
    ...(allowed?.type === 'edit' && { edit: allowed.arguments }),
    ...(allowed && { allowed: allowed.type === 'rule' ? 'rule' : 'person' }),
  };
  return { ...waiting, binding: bindingOf(runId, waiting) };
}

const changed = () =>
  invalid(
    'A call in the state has changed since the run was paused.',
    'Resume the original state. To change arguments, give an edit as the decision.',
  );

const invalid = (message: string, remedy?: string) => new TenonError('invalid_state', message, { remedy });
