import type { Observable } from 'rxjs';
import type { ChatEvent } from './chat-events.ts';
import type { ChatRequest } from './chat-request.ts';
import type { Vocabulary } from './checkpoint.ts';
import type { Load, Sampling } from './engine.ts';

/** A setting that not every model can honour. */
export type ChatFeature = keyof Sampling | 'logprobs' | 'stopIds' | 'continueFinalMessage';

/** What a model would be sent for a request. */
export interface RenderedPrompt {
  /** The text that the model reads or, where a server applies the template, what that server is sent. */
  prompt: string;
  /** Absent if the model cannot count. */
  promptTokens?: number | undefined;
}

/** What a model that works in token ids shows of them. */
export interface ModelTokens {
  readonly vocabulary: Vocabulary;
  /** The ids of a text, in which marker text becomes markers. */
  encode(text: string, signal?: AbortSignal): Promise<number[]>;
  /** The ids of the prompt that `reply` would send. */
  promptIds(request: ChatRequest): Promise<number[]>;
}

/**
 * Messages and tools in, events out. It is all that the agent, the server and the AI SDK provider know of a model.
 *
 * Make it a plain object, so that a wrapper can write `{ ...model, reply }`. The runtime lays its defaults under each
 * request and checks it before the model sees it.
 */
export interface ChatModel {
  readonly id: string;
  /** The most tokens that a prompt and its reply can hold together, if that is known. */
  readonly contextLength: number | undefined;
  /** The runtime refuses a request that sets one of these, unless to a value that has no effect. */
  readonly unsupported: readonly ChatFeature[];
  /** The name of the parser that reads its calls, if Tenon reads them. */
  readonly toolCallParser?: string | undefined;
  /** The name of the parser that separates its thoughts, if Tenon separates them. */
  readonly reasoningParser?: string | undefined;
  /**
   * One reply, from `start` to `finish`. No work is done until it is read, and it stops when the reader leaves or
   * `request.signal` aborts, which fails the stream.
   *
   * A refusal comes before `start`: `context_overflow` for a prompt that does not fit, and `unsupported` for a forced
   * call, a strict tool or an answer format that the model cannot give. Call ids are unique, whatever the model wrote.
   */
  reply(request: ChatRequest): Observable<ChatEvent> | AsyncIterable<ChatEvent>;
  /** The prompt that `reply` would send. Nothing is generated, and a prompt that is too long is not refused. */
  render?(request: ChatRequest): Promise<RenderedPrompt>;
  /** How many tokens that prompt has. */
  countTokens?(request: ChatRequest): Promise<number>;
  readonly tokens?: ModelTokens | undefined;
  /** Rejects with `engine_unavailable` while requests cannot be served. */
  checkHealth?(): Promise<void>;
  load?(): Load;
}
