import type { Logger } from 'pino';
import type { Runs } from './agent/runs.ts';
import type { ParserChoice } from './chat/choose-parsers.ts';
import type { RuntimeModel } from './chat/front.ts';
import type { ToolSelection } from './choice/options.ts';
import type { ChatEvent, Reply } from './contracts/chat-events.ts';
import type { RenderedPrompt } from './contracts/chat-model.ts';
import type { ChatRequest, ChatSettings } from './contracts/chat-request.ts';
import type { Embedder } from './contracts/ranking.ts';
import type { Tool } from './contracts/tools.ts';
import type { EventStream } from './event-stream.ts';
import type { HostOptions } from './host/host.ts';
import type { Session, SessionOptions } from './sessions/session.ts';
import type { ApprovalOptions, Approvals } from './tools/approval.ts';

/** What a runtime is made of. */
export interface RuntimeOptions extends HostOptions, ParserChoice, ApprovalOptions {
  /** Tools for every run, beside those that plugins bring. */
  tools?: readonly Tool[] | undefined;
  /** How a step's tools are chosen from a long list. False offers them all. */
  toolSelection?: ToolSelection | false | undefined;
  /** Settings for every reply, which a request or a run can override. */
  defaults?: ChatSettings | undefined;
}

/** A model with its parsers, tools and approval rules. */
export interface Runtime extends Runs {
  /** The model, behind the runtime's defaults, checks and operators. */
  readonly model: RuntimeModel;
  /** Present if a plugin provides one. */
  readonly embedder?: Embedder | undefined;
  readonly logger: Logger;
  /** The calls of all runs that wait for a person. */
  readonly approvals: Approvals;
  /** A conversation that goes on across runs. Nothing is read or written until it is used. */
  session(options?: SessionOptions): Session;
  /** One reply. Nothing is executed. */
  chat(request: ChatRequest): EventStream<ChatEvent, Reply>;
  /** The prompt that `chat` would send, and its count of tokens. Nothing is generated. */
  render(request: ChatRequest): Promise<RenderedPrompt>;
  /** The tools that a run could call now. */
  tools(): Promise<readonly Tool[]>;
  /** Stops all work, and ends every thread and child process. */
  dispose(): Promise<void>;
}
