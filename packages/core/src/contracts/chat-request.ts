import type { Sampling } from './engine.ts';
import type { Grammar } from './grammar.ts';
import type { JsonObject, JsonSchema, Message, ToolDefinition } from './messages.ts';
import type { StrictLevel } from './parser.ts';

/** Whether the model may call a tool, must not, must, or must call this one exactly once. */
export type ToolChoice = 'auto' | 'none' | 'required' | { name: string };

/** The form of an answer. With tools, the reply is either calls or such an answer. */
export type AnswerFormat = { type: 'json'; schema?: JsonSchema | undefined } | { type: 'grammar'; grammar: Grammar };

/** How a reply is generated. Each may be given to the runtime as a default, and to a request or a run. */
export interface ChatSettings {
  /** Laid over the checkpoint's defaults. */
  sampling?: Sampling | undefined;
  /** The default is the rest of the context, and more than that is lowered to it with a warning. */
  maxTokens?: number | undefined;
  /** Texts that end the reply, and are left out of it. */
  stop?: readonly string[] | undefined;
  /** False ends the reply after its first call. */
  parallelToolCalls?: boolean | undefined;
  /** The most calls in one reply. The default is 16. */
  maxToolCalls?: number | undefined;
  /** The default is the parser's, which is usually `function`. */
  strictLevel?: StrictLevel | undefined;
  /** False never constrains calls under `toolChoice: 'auto'`, even those to strict tools. */
  enforceStrictTools?: boolean | undefined;
  /** The order of keys in pinned arguments and JSON answers. The default is `any`. */
  keyOrder?: 'any' | 'schema' | undefined;
  /** Applies the constraint from the first token, leaving no room for thought. */
  enableInReasoning?: boolean | undefined;
  /** Closes a thought after so many tokens. */
  reasoningBudget?: number | undefined;
  /** Keeps the tools in the prompt under `toolChoice: 'none'`, which spares the prefix cache. */
  keepToolsInPrompt?: boolean | undefined;
  /** False lets marker text from users and tools become marker tokens. */
  shieldMarkers?: boolean | undefined;
  /** Variables for the chat template, such as `enable_thinking`. */
  templateVariables?: JsonObject | undefined;
  /** Adds `prompt` and `raw` events, which show what the model was sent and what it wrote. */
  inspect?: boolean | undefined;
}

/** A request for one reply. */
export interface ChatRequest extends ChatSettings {
  messages: readonly Message[];
  tools?: readonly ToolDefinition[] | undefined;
  /**
   * More tools that a reply may call, though the prompt does not list them. A grammar admits their names, with any
   * arguments. A model whose server writes the prompt ignores them: sending them would list them.
   */
  unlistedTools?: readonly ToolDefinition[] | undefined;
  /** The default is `auto`. */
  toolChoice?: ToolChoice | undefined;
  answer?: AnswerFormat | undefined;
  /** Tokens that end the reply, beside the model's own. */
  stopIds?: readonly number[] | undefined;
  /** Goes on with the last message, which must be the assistant's, in place of opening a new turn. */
  continueFinalMessage?: boolean | undefined;
  /** Asks for each token's log probability, and for so many (0 to 20) of the likeliest alternatives. */
  logprobs?: number | undefined;
  signal?: AbortSignal | undefined;
}
