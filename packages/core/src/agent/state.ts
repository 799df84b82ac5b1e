import type { ReplyUsage } from '../contracts/chat-events.ts';
import type { Message, ToolCall } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { isObject } from '../json.ts';
import { createValidator } from '../schema/validators.ts';
import { digestOf } from '../tools/catalogue.ts';
import type { CallOutcome } from '../tools/events.ts';
import type { Allowance } from '../tools/pass-calls.ts';
import type { GateMemory } from '../tools/session.ts';

/** A call that has not run. */
export interface WaitingCall {
  call: ToolCall;
  status: 'waiting';
  /** A digest of the tool. */
  definition: string;
  /** Present when the call was allowed, and waits only for its turn. */
  allowed?: Allowance;
  /** A digest of the run and of the fields above. */
  binding: string;
}

/** A call of the reply at which a run paused: finished, or waiting. */
export type PendingCall = CallOutcome | WaitingCall;

/** A paused run, as plain JSON. It holds the conversation, and nothing from any configuration. */
export interface RunState {
  format: 1;
  runId: string;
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

/** Ties a decision to the call and the tool that the person was shown. */
export function bindingOf(runId: string, { call, definition, allowed }: Omit<WaitingCall, 'binding'>): string {
  return digestOf([runId, call.id, call.name, call.arguments, definition, ...(allowed ? [allowed] : [])]);
}

const string = { type: 'string' };
const count = { type: 'integer', minimum: 0 };
const listOf = (items: object) => ({ type: 'array', items });
const object = (properties: object, optional: object = {}) => ({
  type: 'object',
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
});
const call = object({ id: string, name: string, arguments: string });

const FORMAT_1 = object({
  runId: { type: 'string', pattern: '^[\\w-]{1,64}$' },
  steps: count,
  messages: listOf(
    object(
      { role: { enum: ['system', 'developer', 'user', 'assistant', 'tool'] }, content: string },
      { name: string, reasoning: string, toolCalls: listOf(call), toolCallId: string },
    ),
  ),
  pending: listOf({
    anyOf: [
      object(
        { call, status: { const: 'waiting' }, definition: string, binding: string },
        { allowed: object({ type: { enum: ['rule', 'approve', 'edit'] } }) },
      ),
      object({ call, status: { enum: ['ok', 'error', 'denied', 'invalid', 'unknown'] }, content: string }),
    ],
  }),
  usage: object({ promptTokens: count, cachedTokens: count, completionTokens: count, reasoningTokens: count }),
  retries: count,
  failedCalls: listOf(string),
  gate: object({ approvedTools: listOf(string), uncertainCalls: listOf(string) }),
});

/** Checks that a value is a whole, unedited state of a known format, and returns a copy. Throws `invalid_state`. */
export function readRunState(value: unknown): RunState {
  if (!isObject(value) || typeof value.format !== 'number') throw invalid('This is not the state of a paused run.');
  if (value.format !== 1) {
    throw invalid(`The state has format ${value.format}, and this release reads format 1.`, 'Upgrade Tenon.');
  }
  const fault = createValidator(FORMAT_1)(value);
  if (fault) throw invalid(`The state is damaged: ${fault}.`);
  const state = structuredClone(value) as unknown as RunState;
  const last = state.messages.at(-1);
  const written = (last?.role === 'assistant' && last.toolCalls) || [];
  const isBound = (pending: PendingCall) =>
    pending.status !== 'waiting' || pending.binding === bindingOf(state.runId, pending);
  if (digestOf(written) !== digestOf(state.pending.map(({ call }) => call)) || !state.pending.every(isBound)) {
    throw invalid(
      'A call in the state has changed since the run was paused.',
      'Resume the original state. To change arguments, give an edit as the decision.',
    );
  }
  return state;
}

const invalid = (message: string, remedy?: string) => new TenonError('invalid_state', message, { remedy });
