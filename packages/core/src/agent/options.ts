import type { ToolSelection } from '../choice/options.ts';
import type { CompactionOptions } from '../compaction/options.ts';
import type { ChatSettings, ToolChoice } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { Schema } from '../schema/typed-schema.ts';
import type { ApprovalOptions } from '../tools/approval.ts';
import type { CallStore } from '../tools/call-store.ts';

/** What `prepareStep` is told. Steps count from 1. */
export interface StepContext {
  step: number;
  messages: readonly Message[];
  tools: readonly Tool[];
}

/** What `prepareStep` may change, for that step alone. */
export interface StepPlan {
  /** The names of the tools that may be offered. The gate refuses calls to any other. */
  tools?: readonly string[] | undefined;
  toolChoice?: ToolChoice | undefined;
}

/** Returns a shorter conversation, or `undefined` to give up. It is called again until the prompt fits. */
export type ContextFullHook = (
  messages: readonly Message[],
  excess: { promptTokens: number; limit: number },
) => Message[] | undefined | Promise<Message[] | undefined>;

/** How a run goes. Approval options replace the runtime's, except that rules are tried before the runtime's. */
export interface RunOptions<AnswerSchema extends Schema = Schema> extends ChatSettings, ApprovalOptions {
  /** The first message. It replaces a system message that opens a conversation with replies in it. */
  system?: string | undefined;
  /** Tools beside the runtime's. */
  tools?: readonly Tool[] | undefined;
  /** How a step's tools are chosen from a long list, in place of the runtime's setting. False offers them all. */
  toolSelection?: ToolSelection | false | undefined;
  /** A forced choice holds until a call is made; then the loop returns to `auto`. */
  toolChoice?: ToolChoice | undefined;
  /** The run ends in a JSON answer of this schema. */
  answer?: AnswerSchema | undefined;
  /** The most replies in the run. The default is 20. */
  maxSteps?: number | undefined;
  /** How many unusable replies in a row are answered with an error and tried again. The default is 3. */
  maxRetries?: number | undefined;
  /** How deep sub-agents may nest, from 1 to 16. The deepest is offered no sub-agent. The default is 3. */
  maxDepth?: number | undefined;
  prepareStep?: ((context: StepContext) => StepPlan | undefined | Promise<StepPlan | undefined>) | undefined;
  /** How older turns are summarised when the context is full. False only shortens tool results, the oldest first. */
  compaction?: CompactionOptions | false | undefined;
  /** Takes the place of compaction. */
  onContextFull?: ContextFullHook | undefined;
  /** Records each call before it runs, so that it never runs twice. `resume` defaults to `fileStore()`. */
  store?: CallStore | undefined;
  signal?: AbortSignal | undefined;
}
