import type { Warning } from '../errors.ts';
import type { ReplyUsage } from './chat-events.ts';
import type { ChatFeature } from './chat-model.ts';
import type { ChatRequest } from './chat-request.ts';
import type { Json } from './messages.ts';

/** A piece of a reply, as a service sent it. Any piece, even an empty text, shows that the service has not stalled. */
export type BackendPart =
  | { type: 'text' | 'reasoning'; text: string }
  /** Pieces with one `key` are one call. A `memo` is what the service wants back with the call, such as a signature. */
  | { type: 'call'; key: string; name?: string | undefined; arguments: string; memo?: Json | undefined }
  | { type: 'warning'; warning: Warning }
  | { type: 'finish'; cause: 'stop' | 'length'; usage: ReplyUsage };

/** What is known of an error of a service. */
export interface BackendFailure {
  /** The service's own words, with no secret in them. */
  message: string;
  /** The HTTP status of a refusal, or `unreachable` if no answer came. */
  status?: number | 'unreachable' | undefined;
  /** The service's code or type for the error. */
  code?: string | undefined;
  /** The `Retry-After` header. */
  retryAfter?: string | undefined;
}

/** The memo that came with a past call, if this runtime still has it. */
export type MemoOf = (callId: string) => Json | undefined;

/**
 * A service that takes messages and applies the chat template itself. The requests that it gets have one system
 * message at most, which comes first; only the tools that may be called; and no named tool choice.
 */
export interface MessageBackend {
  /** How errors name it, such as `The endpoint at http://localhost:8080/v1`. */
  readonly label: string;
  readonly unsupported: readonly ChatFeature[];
  /** Runs once, at start-up. `dropsPastCalls` says that the service's template prints only the content of a turn. */
  open(signal: AbortSignal): Promise<{ id: string; contextLength?: number | undefined; dropsPastCalls?: boolean }>;
  /** What `send` would send, as text. */
  render(request: ChatRequest, memoOf: MemoOf): string;
  /** One try at a reply, which ends with a `finish`. It stops when `request.signal` aborts. */
  send(request: ChatRequest, memoOf: MemoOf): AsyncIterable<BackendPart>;
  /** Resolves if the service can be reached. */
  ping?(signal: AbortSignal): Promise<unknown>;
  /** Reads what the other members threw, unless it was a `TenonError`. */
  explain(error: unknown): BackendFailure;
}

/** The options of every model behind a service that takes messages. */
export interface MessageModelOptions {
  /** The context in tokens. The default is the service's own figure, if it gives one. */
  contextLength?: number | undefined;
  /** The longest wait for the next piece of a reply, and for the first. The default is two minutes. */
  stallTimeoutMs?: number | undefined;
  /** How often a request is sent again when it fails before any output. The default is 2. */
  retries?: number | undefined;
}
