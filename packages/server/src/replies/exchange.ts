import type { ChatRequest } from '@tenon/core';
import type { ApiError, WireName } from '../http/errors.ts';
import type { Part } from './parts.ts';

/**
 * Words one reply for one API. Each step returns the events of a stream, and adds to the whole reply: a request that
 * is not streamed takes the same steps, and is sent only `whole()`.
 */
export interface ReplyWriter {
  open(promptTokens: number): object[];
  write(part: Part, choice: number): object[];
  close(): object[];
  /** In place of `close`, once it is too late for an error status. */
  fail(error: ApiError): object[];
  whole(): object;
  /** The last line of a stream. */
  readonly terminator: string;
}

/** A request that has been read, and how to answer it. */
export interface Exchange {
  request: ChatRequest;
  /** How many replies to generate. */
  choices: number;
  stream: boolean;
  includeReasoning: boolean;
  wireName: WireName;
  writer: ReplyWriter;
}
