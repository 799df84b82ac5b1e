import { randomBytes } from 'node:crypto';
import type { AssistantMessage, ToolDefinition } from '../contracts/messages.ts';
import type { ParseEvent, Parser, Problem, ReplyReader } from '../contracts/parser.ts';
import type { ChosenParsers } from './choose-parsers.ts';
import type { ChatEvent } from './events.ts';
import { foldMessage } from './fold.ts';

/** What is known of a reply before it is read. */
export interface ReadOptions extends ChosenParsers {
  tools: readonly ToolDefinition[];
  /** The rendered prompt. */
  prompt?: string | undefined;
  /** The default is what the reasoning parser finds at the end of the prompt. */
  startsInReasoning?: boolean | undefined;
}

/** Reads raw model output exactly as a runtime does, with no model. */
export function parseReply(
  options: ReadOptions & { chunks: Iterable<string>; finish?: 'stop' | 'length' | undefined },
): { message: AssistantMessage; problems: Problem[] } {
  const events: ChatEvent[] = [];
  const reading = new Reading(options, (event) => events.push(event));
  for (const chunk of options.chunks) reading.push(chunk);
  reading.end(options.finish ?? 'stop');
  return foldMessage(events);
}

/** Ids are never the model's own: it repeats them, and an approval is bound to one. */
export function createCallId(parser: Parser | undefined): string {
  return parser?.createCallId?.() ?? `chatcmpl-tool-${randomBytes(8).toString('hex')}`;
}

const PLAIN_TEXT: ReplyReader = { push: (text) => [{ type: 'text', text }], end: () => [], insideCall: false };

/** Drives the readers over one reply, and turns what they find into chat events. */
export class Reading {
  /** How many calls have been emitted. Nothing is emitted after `maxCalls` of them. */
  calls = 0;
  /** Whether the last thing read was thought. */
  thinking: boolean;
  readonly #options: ReadOptions & { pinned?: ReadonlySet<string>; maxCalls?: number };
  readonly #emit: (event: ChatEvent) => void;
  readonly #reader: ReplyReader;
  #openCall: { id: string; name: string } | undefined;
  /** Held until more text follows, since whitespace that only frames calls is no content. */
  #whitespace = '';

  constructor(
    options: ReadOptions & { pinned?: ReadonlySet<string>; maxCalls?: number },
    emit: (e: ChatEvent) => void,
  ) {
    const { parser, tools, prompt = '' } = options;
    const reasoningParser = parser?.readsReasoning ? undefined : options.reasoningParser;
    const answer =
      parser && (tools.length > 0 || parser.readsReasoning) ? parser.createReader({ tools, prompt }) : PLAIN_TEXT;
    this.thinking =
      reasoningParser !== undefined && (options.startsInReasoning ?? reasoningParser.startsInside(prompt));
    this.#reader = reasoningParser?.createReader(answer, this.thinking) ?? answer;
    this.#options = options;
    this.#emit = emit;
  }

  push(text: string): void {
    if (text) for (const event of this.#reader.push(text)) this.#read(event);
  }

  end(cause: 'stop' | 'length'): void {
    for (const event of this.#reader.end(cause)) this.#read(event);
    if (this.calls === 0 && this.#whitespace) this.#emit({ type: 'text', text: this.#whitespace });
  }

  #read(event: ParseEvent): void {
    if (this.calls === this.#options.maxCalls || ('text' in event && !event.text)) return;
    this.thinking = event.type === 'reasoning';
    const open = this.#openCall;
    if (event.type === 'text') this.#text(event.text);
    else if (event.type === 'reasoning') this.#emit({ type: 'reasoning', text: event.text });
    else if (event.type === 'call-start') this.#startCall(event.name);
    else if (event.type === 'call-delta') open && this.#emit({ type: 'call-delta', id: open.id, text: event.text });
    else if (event.type === 'call') this.#call(event);
    else {
      this.#openCall = undefined;
      this.#emit({ type: 'invalid-call', ...(open && { id: open.id }), problem: event.problem, text: event.text });
      this.#text(event.text);
    }
  }

  #text(text: string): void {
    const visible = text.trimEnd();
    if (visible) this.#emit({ type: 'text', text: this.#whitespace + visible });
    this.#whitespace = visible ? text.slice(visible.length) : this.#whitespace + text;
  }

  #startCall(name: string): string | undefined {
    if (this.#options.tools.length === 0) return undefined;
    const id = createCallId(this.#options.parser);
    this.#openCall = { id, name };
    this.#emit({ type: 'call-start', id, name, pinned: this.#options.pinned?.has(name) ?? false });
    return id;
  }

  #call({ name, arguments: text, malformedArguments }: Extract<ParseEvent, { type: 'call' }>): void {
    const id = this.#openCall?.id ?? this.#startCall(name);
    this.#openCall = undefined;
    // With no tools on offer no call is returned, but what the model wrote is not lost.
    if (id === undefined) this.#text(`${name}(${text})`);
    else {
      const problems: Problem[] = malformedArguments ? ['malformed_arguments'] : [];
      if (!this.#options.tools.some((tool) => tool.name === name)) problems.push('unknown_tool');
      this.calls++;
      this.#emit({ type: 'call', call: { id, name, arguments: text }, problems });
    }
  }
}
