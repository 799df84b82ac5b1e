import type { ChatRequest } from '@tenon/core';
import type { ApiError, WireName } from '../http/errors.ts';
import type { Toolset } from '../requests/toolset.ts';
import type { Warnings } from '../warnings.ts';
import type { Part } from './parts.ts';

/**
 * Words one reply for one API. Each step returns the events of a stream, and adds to the whole reply: a request that
 * is not streamed takes the same steps, and is sent only `whole()`.
 */
export interface ReplyWriter {
  /** Some models count the prompt only when they finish. */
  open(promptTokens: number | undefined): object[];
  write(part: Part, choice: number): object[];
  close(): object[];
  /** In place of `close`, once it is too late for an error status. */
  fail(error: ApiError): object[];
  /** An object, or its JSON text. */
  whole(): object | string;
  /** The last line of a stream. */
  readonly terminator: string;
  /** An event that tells the client that a silent stream is alive. */
  readonly heartbeat?: object;
}

/** A request of any API that has been read, and how to answer it. */
export interface Exchange {
  request: ChatRequest;
  tools: Toolset;
  warnings: Warnings;
  /** How many replies to generate. */
  choices: number;
  stream: boolean;
  includeReasoning: boolean;
  /** Never streams a call before it is whole. */
  holdCalls?: boolean;
  /** Reports a prompt that does not fit as an event of the stream, and not by the status. */
  overflowInStream?: boolean;
  wireName: WireName;
  writer: ReplyWriter;
}
