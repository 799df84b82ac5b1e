import type { RawJson } from '../json.ts';
import type { Sampling } from './engine.ts';
import type { JsonObject } from './messages.ts';

/** One file of a model. */
export interface ModelFile {
  /** Its path inside the checkpoint, with `/` between folders. */
  name: string;
  size: number;
  /** Changes whenever the content does, so that work derived from the file can be cached. */
  version: string;
}

/** A model's files. Each is fetched only when asked for. */
export interface ModelFiles {
  /** The hub id or the folder, as the user named it. */
  readonly id: string;
  list(): Promise<readonly ModelFile[]>;
  /** The path on disk of a complete, verified copy. */
  path(name: string): Promise<string>;
  /** A JSON file's content, or `undefined` if the model has no such file. */
  json(name: string): Promise<JsonObject | undefined>;
}

/** A token that was added to the vocabulary whole, such as `<tool_call>`. */
export interface MarkerToken {
  id: number;
  /** Special tokens frame turns, and never stand inside a value. */
  special: boolean;
}

/** What each token spells. */
export interface Vocabulary {
  /** One more than the highest id. A model's logits may be wider. */
  readonly size: number;
  /** The bytes that a token adds to a reply. A marker is spelled out; an unused id is empty. */
  bytes(id: number): Uint8Array;
  /** Marker tokens by their text. Added tokens of only whitespace are not markers. */
  readonly markers: ReadonlyMap<string, MarkerToken>;
}

/** Turns one reply's ids into text. It holds back the start of a character until the rest arrives. */
export interface TokenDecoder {
  push(id: number): string;
  end(): string;
}

/** Text to token ids, and back. It never adds a start or end token of its own. */
export interface Tokenizer {
  readonly vocabulary: Vocabulary;
  /**
   * Swaps marker text (or only that of special tokens) for placeholders that survive a chat template, and that
   * `encode` restores as ordinary tokens. Text with no marker is returned unchanged.
   */
  shield(text: string, markers?: 'all' | 'special'): string;
  /** Marker text becomes the marker's token, unless it was shielded. For short text: it blocks until done. */
  encode(text: string): number[];
  /** The same ids as `encode`, but reuses turns seen before and lets other work run meanwhile. */
  encodePrompt(text: string, signal?: AbortSignal): Promise<number[]>;
  createDecoder(): TokenDecoder;
}

/** A past call, in the shape that chat templates read. */
export interface TemplateToolCall {
  id: string;
  type: 'function';
  /** A string is for the few templates that want the arguments as text. */
  function: { name: string; arguments: RawJson | string };
}

/** A message in the shape that chat templates read. A parser's `reshapeHistory` may add fields. */
export interface TemplateMessage {
  role: string;
  content: string | null | JsonObject[];
  name?: string;
  tool_calls?: TemplateToolCall[];
  tool_call_id?: string;
  reasoning?: string;
  reasoning_content?: string;
  [field: string]: unknown;
}

/** A tool in the shape that chat templates read. */
export interface TemplateTool {
  type: 'function';
  function: { name: string; description: string; parameters: JsonObject };
}

/** All that a template renders from. A {@link RawJson} may stand anywhere in it. */
export interface TemplateInput {
  messages: TemplateMessage[];
  /** Empty when no tools are offered; the template then sees `none`. */
  tools: TemplateTool[];
  /** Further variables, `add_generation_prompt` among them. They override the checkpoint's `bos_token` and the like. */
  variables: JsonObject;
}

/** A model's chat template. */
export interface ChatTemplate {
  /** The Jinja text; of a checkpoint with several templates, the one for tools. */
  readonly source: string;
  /** Throws `template_error` if the template raises one, or exceeds its limits. */
  render(input: TemplateInput): string;
}

/** How the checkpoint asks to be run. */
export interface GenerationDefaults {
  /** Every token that ends a reply. */
  stopIds: readonly number[];
  sampling: Sampling;
}
