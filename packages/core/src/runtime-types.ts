import type { Logger } from 'pino';
import type { RunEvent, RunResult } from './agent/events.ts';
import type { RunOptions } from './agent/options.ts';
import type { RunState } from './agent/state.ts';
import type { ParserChoice } from './chat/choose-parsers.ts';
import type { ChatEvent, Reply } from './chat/events.ts';
import type { ChatRequest, ChatSettings } from './chat/request.ts';
import type { Engine } from './contracts/engine.ts';
import type { Message } from './contracts/messages.ts';
import type { Tokenizer } from './contracts/model.ts';
import type { Tool } from './contracts/tools.ts';
import type { EventStream } from './event-stream.ts';
import type { HostOptions } from './host/host.ts';
import type { Infer, Schema } from './schema/typed-schema.ts';
import type { ApprovalOptions, Approvals, Decision } from './tools/approval.ts';

/** What a runtime is made of. */
export interface RuntimeOptions extends HostOptions, ParserChoice, ApprovalOptions {
  /** Tools for every run, beside those that plugins bring. */
  tools?: readonly Tool[] | undefined;
  /** Settings for every reply, which a request or a run can override. */
  defaults?: ChatSettings | undefined;
}

/** The model that a runtime runs, and how it is read. */
export interface ModelInfo {
  id: string;
  toolCallParser: string | undefined;
  reasoningParser: string | undefined;
}

/** A run's events, and its result. */
export type Run<Answer = unknown> = EventStream<RunEvent<Answer>, RunResult<Answer>>;

/** A model with its parsers, tools and approval rules. */
export interface Runtime {
  readonly model: ModelInfo;
  readonly engine: Engine;
  readonly tokenizer: Tokenizer;
  readonly logger: Logger;
  /** The calls of all runs that wait for a person. */
  readonly approvals: Approvals;
  /** One reply. Nothing is executed. */
  chat(request: ChatRequest): EventStream<ChatEvent, Reply>;
  /** Replies and tool calls, until the model is done. */
  run<const S extends Schema = Schema>(input: string | readonly Message[], options?: RunOptions<S>): Run<Infer<S>>;
  /** Goes on with a paused run, given decisions by call id. A waiting call with no decision is asked about again. */
  resume<const S extends Schema = Schema>(
    state: RunState,
    decisions: Readonly<Record<string, Decision>>,
    options?: RunOptions<S>,
  ): Run<Infer<S>>;
  /** The ids of the prompt that `chat` would send. */
  promptIds(request: ChatRequest): Promise<number[]>;
  /** The tools that a run would offer now. */
  tools(): Promise<readonly Tool[]>;
  /** Stops all work, and ends every thread and child process. */
  dispose(): Promise<void>;
}
