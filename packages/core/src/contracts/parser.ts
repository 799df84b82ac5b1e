import type { TemplateInput } from './checkpoint.ts';
import type { Grammar, ValueRule } from './grammar.ts';
import type { JsonObject, ToolCall, ToolDefinition } from './messages.ts';

/** A call that could not be read. Its raw text stays in the content. */
export type CallFault = 'malformed_call' | 'truncated_call';

/** A fault in a reply. A call with `unknown_tool` or `malformed_arguments` is still returned. */
export type Problem = CallFault | 'malformed_arguments' | 'unknown_tool';

/** What a reader finds. Calls never overlap, and each `call-start` ends in a `call` or an `invalid-call`. */
export type ParseEvent =
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string }
  /** Optional and provisional: a call has opened and its name is whole. */
  | { type: 'call-start'; name: string }
  /** Optional and provisional. For a call that its pinned grammar allows, the deltas add up to a prefix of `arguments`. */
  | { type: 'call-delta'; text: string }
  /** `arguments` is the text of a JSON object. The runtime adds `unknown_tool` and the id. */
  | { type: 'call'; name: string; arguments: string; malformedArguments?: boolean | undefined }
  /** `text` is the call verbatim. The runtime adds it to the content, so the reader emits no `text` for it. */
  | { type: 'invalid-call'; problem: CallFault; text: string };

/** Reads one reply. It never throws on model output, and finds the same however the text is split. */
export interface ReplyReader {
  push(text: string): ParseEvent[];
  end(cause: 'stop' | 'length'): ParseEvent[];
  /** Whether the text so far ends inside a call, where no thought can open. */
  readonly insideCall: boolean;
}

/** What a reader knows of the request. */
export interface ReaderContext {
  /** The tools on offer. When it is empty, only a parser that `readsReasoning` is asked to read. */
  tools: readonly ToolDefinition[];
  /** The rendered prompt, or `''` when there is none. */
  prompt: string;
}

/** What is known of a model without its weights. */
export interface ModelProfile {
  /** The chat template's Jinja text. */
  template: string;
  /** `tokenizer_config.json`. */
  tokenizerConfig: JsonObject;
  /** Renders the template. Without it, no parser is tried on what the template prints, and none is learned. */
  render?: ((input: TemplateInput) => string) | undefined;
  /** The texts that are single tokens of the vocabulary. */
  markers?: readonly string[] | undefined;
  /** The texts of the tokens that end a reply. */
  stops?: readonly string[] | undefined;
}

/**
 * How much is constrained under `toolChoice: 'auto'`. At `auto`, nothing unless a tool is strict; at `function`, a
 * call is well formed and names a real tool; at `parameter`, its arguments fit the schema too.
 */
export type StrictLevel = 'auto' | 'function' | 'parameter';

/** What a reply may hold, after any reasoning. */
export interface CallRules {
  /** The tools that may be called. Where arguments are not pinned, their rule allows any object. */
  tools: readonly { name: string; arguments: ValueRule }[];
  /** True: one call or more, and no prose. False: free text, with calls wherever the reader would open one. */
  required: boolean;
  /** At least 1. The reply ends after so many calls. */
  maxCalls: number;
  /** Only when not `required`: in place of free text, the reply is either this answer or calls. */
  answer?: Grammar | undefined;
}

/** All that Tenon knows about one family's tool calls. The conformance suite proves that its parts agree. */
export interface Parser {
  /** What `--tool-call-parser` takes. The first is the main name. */
  readonly names: readonly [string, ...string[]];
  /** Whether the model is of this family. */
  recognises?(model: ModelProfile): boolean;
  /** It serves many families, so a family's own parser is preferred, and after that the first generic one. */
  readonly generic?: boolean;
  /** Why a generic parser does not recognise the model, as a sentence for the error. */
  misfit?(model: ModelProfile): string | undefined;
  /** The parser adapted to one model's variant of the format. May throw if the model cannot be served. */
  forModel?(model: ModelProfile): Parser;
  createReader(context: ReaderContext): ReplyReader;
  /** The grammar of a reply. Without it nothing is constrained. May throw `unsupported`. */
  grammar?(rules: CallRules): Grammar;
  /** The calls as the model writes them, less the stop token. Throws `unsupported` for what the syntax cannot express. */
  writeCalls?(calls: readonly ToolCall[]): string;
  /** Gives calls, ids and thoughts the form that this family's template reads. Roles and turn order are fitted before. */
  reshapeHistory?(input: TemplateInput): TemplateInput;
  /** An id for a call, where the family demands a certain form. */
  createCallId?(): string;
  /** Markers that end a reply, beside those that the checkpoint lists. */
  readonly stopTokens?: readonly string[];
  /** The default is `parameter` on an engine that takes any schema, and otherwise `function`. */
  readonly defaultStrictLevel?: StrictLevel;
  /**
   * The reader emits reasoning itself, so no reasoning parser runs beside it, and it reads every reply. Its grammar
   * then covers the thought too, and is also asked to frame an answer format when no tool may be called.
   */
  readonly readsReasoning?: boolean;
  /** For a parser that `readsReasoning` and whose grammar leaves the thought out: as a reasoning parser's. */
  wrapGrammar?: ReasoningParser['wrapGrammar'];
  /** The reasoning parsers that may be named beside this parser. The default is any. */
  readonly pairsWith?: readonly string[];
}

/** Separates thought from answer. */
export interface ReasoningParser {
  /** What `--reasoning-parser` takes. The first is the main name. */
  readonly names: readonly [string, ...string[]];
  /** Whether the model is of this family. */
  recognises?(model: ModelProfile): boolean;
  /** It serves many families, so another parser that recognises the model is preferred. */
  readonly generic?: boolean;
  /** The parser adapted to one model's variant of the format. May throw if the model cannot be served. */
  forModel?(model: ModelProfile): ReasoningParser;
  /** Whether a reply to this rendered prompt starts inside a thought. */
  startsInside(prompt: string): boolean;
  /** A reader that emits thought as reasoning, and hands all other text to `answer`. */
  createReader(answer: ReplyReader, startsInside: boolean): ReplyReader;
  /** The grammar of a reply to this rendered prompt: free thought, where the prompt allows one, then `answer`. */
  wrapGrammar(answer: Grammar, prompt: string): Grammar;
  /** The text that ends a thought. It is written for the model when the thought passes its budget. */
  readonly closer: string;
  /** The tool parsers that may be named beside this one. The default is any. */
  readonly pairsWith?: readonly string[];
}
