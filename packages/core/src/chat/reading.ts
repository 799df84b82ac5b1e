import { randomBytes } from 'node:crypto';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ToolDefinition } from '../contracts/messages.ts';
import type { ParseEvent, Parser, Problem, ReplyReader } from '../contracts/parser.ts';
import type { ChosenParsers } from './choose-parsers.ts';

/** What is known of a reply before it is read. */
export interface ReadOptions extends ChosenParsers {
  tools: readonly ToolDefinition[];
  /** The rendered prompt. */
  prompt?: string | undefined;
  /** The default is what the reasoning parser finds at the end of the prompt. */
  startsInReasoning?: boolean | undefined;
  /** The names of the tools whose arguments a grammar holds to their schemas. */
  pinned?: ReadonlySet<string> | undefined;
}

/** What text can be read as. */
export type ContentEvent = Extract<
  ChatEvent,
  { type: 'text' | 'reasoning' | 'call-start' | 'call-delta' | 'call' | 'invalid-call' }
>;

/** Ids are never the model's own: it repeats them, and an approval is bound to one. */
export function createCallId(parser?: Parser): string {
  return parser?.createCallId?.() ?? `chatcmpl-tool-${randomBytes(8).toString('hex')}`;
}

const PLAIN_TEXT: ReplyReader = { push: (text) => [{ type: 'text', text }], end: () => [], insideCall: false };

/** Drives the readers over one reply, and turns what they find into chat events. */
export class Reading {
  /** Whether the last thing read was thought. */
  thinking: boolean;
  readonly #options: ReadOptions;
  readonly #reader: ReplyReader;
  #found: ContentEvent[] = [];
  #hasCalls = false;
  #openCallId: string | undefined;
  /** Held until more text follows, since whitespace that only frames calls is no content. */
  #whitespace = '';

  constructor(options: ReadOptions) {
    const { parser, tools, prompt = '' } = options;
    const reasoningParser = parser?.readsReasoning ? undefined : options.reasoningParser;
    const answer =
      parser && (tools.length > 0 || parser.readsReasoning) ? parser.createReader({ tools, prompt }) : PLAIN_TEXT;
    this.thinking =
      reasoningParser !== undefined && (options.startsInReasoning ?? reasoningParser.startsInside(prompt));
    this.#reader = reasoningParser?.createReader(answer, this.thinking) ?? answer;
    this.#options = options;
  }

  push(text: string): ContentEvent[] {
    return this.#readAll(text ? this.#reader.push(text) : []);
  }

  /** Takes what was read elsewhere, such as a call that a server found. */
  add(event: ParseEvent): ContentEvent[] {
    return this.#readAll([event]);
  }

  end(cause: 'stop' | 'length'): ContentEvent[] {
    const found = this.#readAll(this.#reader.end(cause));
    if (!this.#hasCalls && this.#whitespace) found.push({ type: 'text', text: this.#whitespace });
    return found;
  }

  #readAll(events: readonly ParseEvent[]): ContentEvent[] {
    this.#found = [];
    for (const event of events) this.#read(event);
    return this.#found;
  }

  #read(event: ParseEvent): void {
    if ('text' in event && !event.text) return;
    this.thinking = event.type === 'reasoning';
    const id = this.#openCallId;
    if (event.type === 'text') this.#text(event.text);
    else if (event.type === 'reasoning') this.#found.push({ type: 'reasoning', text: event.text });
    else if (event.type === 'call-start') this.#startCall(event.name);
    else if (event.type === 'call-delta') id && this.#found.push({ type: 'call-delta', id, text: event.text });
    else if (event.type === 'call') this.#call(event);
    else {
      this.#openCallId = undefined;
      this.#found.push({ type: 'invalid-call', ...(id && { id }), problem: event.problem, text: event.text });
      this.#text(event.text);
    }
  }

  #text(text: string): void {
    const visible = text.trimEnd();
    if (visible) this.#found.push({ type: 'text', text: this.#whitespace + visible });
    this.#whitespace = visible ? text.slice(visible.length) : this.#whitespace + text;
  }

  #startCall(name: string): string | undefined {
    if (this.#options.tools.length === 0) return undefined;
    const id = createCallId(this.#options.parser);
    this.#openCallId = id;
    this.#found.push({ type: 'call-start', id, name, pinned: this.#options.pinned?.has(name) ?? false });
    return id;
  }

  #call({ name, arguments: text, malformedArguments }: Extract<ParseEvent, { type: 'call' }>): void {
    const id = this.#openCallId ?? this.#startCall(name);
    this.#openCallId = undefined;
    // With no tools on offer no call is returned, but what the model wrote is not lost.
    if (id === undefined) this.#text(`${name}(${text})`);
    else {
      const problems: Problem[] = malformedArguments ? ['malformed_arguments'] : [];
      if (!this.#options.tools.some((tool) => tool.name === name)) problems.push('unknown_tool');
      this.#hasCalls = true;
      this.#found.push({ type: 'call', call: { id, name, arguments: text }, problems });
    }
  }
}
