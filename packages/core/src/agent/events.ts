import type { MonoTypeOperatorFunction } from 'rxjs';
import type { ToolsOffered } from '../choice/tool-chooser.ts';
import type { CompactionEvent } from '../compaction/options.ts';
import type { ChatEvent, ReplyUsage } from '../contracts/chat-events.ts';
import type { Message } from '../contracts/messages.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import type { GateEvent } from '../tools/events.ts';
import type { RunState } from './state.ts';

/** How a run ended. */
export type RunResult<Answer = unknown> = {
  /** The text of the last reply. */
  text: string;
  /** The whole conversation, ready for the next user message unless the run is paused. */
  messages: Message[];
  steps: number;
  usage: ReplyUsage;
} & (
  | /** `answer` is the parsed and validated text, if the run was given an answer schema. */
  { status: 'done'; answer: Answer }
  | { status: 'paused'; state: RunState; waiting: ApprovalRequest[] }
  /** The run gave up: out of steps, out of retries, repeating a failed call, or cut off in mid-reply. */
  | { status: 'step-limit' | 'retry-limit' | 'repeating' | 'length' }
);

/** An event of the sub-agent that the call `id` started. Its questions and warnings are not wrapped. */
export interface SubAgentEvent {
  type: 'sub-agent';
  id: string;
  name: string;
  event: RunEvent;
}

/** A run as it happens: for each step a `step`, the reply's events and the gate's; and last a `done`. */
export type RunEvent<Answer = unknown> =
  | { type: 'step'; runId: string; step: number }
  | ToolsOffered
  | ChatEvent
  | GateEvent
  | SubAgentEvent
  | CompactionEvent
  | { type: 'done'; result: RunResult<Answer> };

/** Makes the operator for one run. */
export type RunOperator = (context: { model: string; runId: string }) => MonoTypeOperatorFunction<RunEvent>;
