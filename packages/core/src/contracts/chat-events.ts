import type { Warning } from '../errors.ts';
import type { TokenLogprob, Usage } from './engine.ts';
import type { AssistantMessage, ToolCall } from './messages.ts';
import type { CallFault, Problem } from './parser.ts';

/** `length` means cut off, whether or not whole calls came first. */
export type FinishReason = 'stop' | 'length' | 'tool-calls';

/** One reply as it happens, from `start` to `finish`. A request that is refused fails before `start`. */
export type ChatEvent =
  /** A model that cannot count ahead leaves `promptTokens` out. */
  | { type: 'start'; promptTokens?: number }
  /** Only under `inspect`, straight after `start`: what the model was sent. */
  | { type: 'prompt'; text: string }
  /** Only under `inspect`: a piece of what the model wrote, before it is parsed. */
  | { type: 'raw'; text: string }
  | { type: 'warning'; warning: Warning }
  | { type: 'reasoning'; text: string }
  | { type: 'text'; text: string }
  /** If `pinned`, a grammar guarantees that the deltas are a prefix of the arguments of a valid call, unless cut off. */
  | { type: 'call-start'; id: string; name: string; pinned: boolean }
  | { type: 'call-delta'; id: string; text: string }
  /** Always after the `call-start` with its id. */
  | { type: 'call'; call: ToolCall; problems: Problem[] }
  /** Withdraws the `call-start` with this id, if there was one. The raw text follows as a `text` event. */
  | { type: 'invalid-call'; id?: string; problem: CallFault; text: string }
  | { type: 'logprobs'; tokens: TokenLogprob[] }
  /** `stoppedBy` is the stop string, or a stop token other than the model's main one. */
  | { type: 'finish'; reason: FinishReason; stoppedBy?: string | number; usage: ReplyUsage };

/** Token counts, with the part of the completion that was thought. */
export interface ReplyUsage extends Usage {
  reasoningTokens: number;
}

/** A reply's events folded together. */
export interface Reply {
  /** Ready to be added to the conversation. */
  message: AssistantMessage;
  finishReason: FinishReason;
  stoppedBy?: string | number;
  usage: ReplyUsage;
  problems: Problem[];
  warnings: Warning[];
  logprobs: TokenLogprob[];
  /** Under `inspect`, what the model was sent. */
  prompt?: string;
  /** Under `inspect`, what the model wrote. */
  raw?: string;
}
