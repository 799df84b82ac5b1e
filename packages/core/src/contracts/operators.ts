import type { MonoTypeOperatorFunction } from 'rxjs';
import type { ChatEvent } from './chat-events.ts';
import type { ChatRequest } from './chat-request.ts';
import type { Tokenizer } from './checkpoint.ts';
import type { Chunk } from './engine.ts';

/** Which reply an operator is applied to. */
export interface ChatContext {
  model: string;
  request: ChatRequest;
  /** Present when the reply is a step of a run. */
  runId?: string | undefined;
}

/** Makes the operator for one reply. What it emits is what readers, the folded reply and the agent loop see. */
export type ChatOperator = (context: ChatContext) => MonoTypeOperatorFunction<ChatEvent>;

/**
 * Makes the operator on one reply's chunks, before they are parsed. Completing early stops the engine, and the reply
 * ends as cut off. A thought that passes its budget makes the engine start anew, and the operator with it.
 */
export type TokenOperator = (context: {
  model: string;
  request: ChatRequest;
  tokenizer: Tokenizer;
}) => MonoTypeOperatorFunction<Chunk>;
