import type { Logger } from 'pino';
import type { Runs } from './agent/runs.ts';
import type { ParserChoice } from './chat/choose-parsers.ts';
import type { ChatEvent, Reply } from './chat/events.ts';
import type { ChatRequest, ChatSettings } from './chat/request.ts';
import type { Engine } from './contracts/engine.ts';
import type { Tokenizer } from './contracts/model.ts';
import type { Tool } from './contracts/tools.ts';
import type { EventStream } from './event-stream.ts';
import type { HostOptions } from './host/host.ts';
import type { ApprovalOptions, Approvals } from './tools/approval.ts';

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

/** A model with its parsers, tools and approval rules. */
export interface Runtime extends Runs {
  readonly model: ModelInfo;
  readonly engine: Engine;
  readonly tokenizer: Tokenizer;
  readonly logger: Logger;
  /** The calls of all runs that wait for a person. */
  readonly approvals: Approvals;
  /** One reply. Nothing is executed. */
  chat(request: ChatRequest): EventStream<ChatEvent, Reply>;
  /** The ids of the prompt that `chat` would send. */
  promptIds(request: ChatRequest): Promise<number[]>;
  /** The tools that a run would offer now. */
  tools(): Promise<readonly Tool[]>;
  /** Stops all work, and ends every thread and child process. */
  dispose(): Promise<void>;
}
