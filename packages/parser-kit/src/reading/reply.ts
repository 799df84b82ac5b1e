import { outlineOf, type ParseEvent, type ReplyReader, type SchemaOutline, type ToolDefinition } from '@tenon/core';
import type { ValueSink } from '../values/sink.ts';
import { unwrapArguments } from '../values/wrapped-arguments.ts';
import { type Reading, Scanner } from './scanner.ts';

/** A call being read. Its arguments are added after it is named, and it ends in `accept` or `reject`. */
export interface CallDraft extends ValueSink {
  readonly name: string | undefined;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  /** Announces the call, and returns the outline of its arguments. */
  start(name: string): SchemaOutline;
  accept(): void;
  /** Reports the text from `start` up to the cursor: cut off if the limit came before it `closed`, else malformed. */
  reject(start: number, closed: boolean): void;
}

/** Where a reader puts what it finds. */
export interface Reply {
  /** Whether the reply has held nothing but whitespace so far. */
  readonly isBlank: boolean;
  text(text: string): void;
  reasoning(text: string): void;
  /** Passes on the events of another reader. */
  forward(events: readonly ParseEvent[]): void;
  /** Whether the request has a tool of this name. */
  offers(name: string | undefined): boolean;
  /** Opens a call. One that turns out to be prose may be abandoned before its `start`. */
  draft(): CallDraft;
}

/** A draft that reports nothing, for finding out whether a call stands ahead. */
export function trialDraft(tools: readonly ToolDefinition[]): CallDraft {
  const nothing = () => {};
  const names = tools.map(({ name }) => name);
  const start = () => outlineOf(undefined);
  return {
    name: undefined,
    tools: names,
    malformed: false,
    start,
    add: nothing,
    retract: nothing,
    accept: nothing,
    reject: nothing,
  };
}

/** Makes a reader from a step that reads a whole reply. */
export function createReader(
  tools: readonly ToolDefinition[],
  read: (scan: Scanner, reply: Reply) => Reading<void>,
): ReplyReader {
  const scan = new Scanner();
  const reply = new ReplyEvents(tools, scan);
  const reading = read(scan, reply);
  return {
    push(text) {
      scan.feed(text);
      reading.next();
      return reply.drain();
    },
    end(cause) {
      scan.cause = cause;
      reading.next();
      return reply.drain();
    },
    get insideCall() {
      return reply.insideCall;
    },
  };
}

class ReplyEvents implements Reply {
  insideCall = false;
  isBlank = true;
  readonly #names: readonly string[];
  readonly #tools: ReadonlyMap<string, ToolDefinition>;
  readonly #outlines = new Map<ToolDefinition | undefined, SchemaOutline>();
  readonly #scan: Scanner;
  #events: ParseEvent[] = [];

  constructor(tools: readonly ToolDefinition[], scan: Scanner) {
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.#names = [...this.#tools.keys()];
    this.#scan = scan;
  }

  readonly text = (text: string): void => {
    this.insideCall = false;
    this.isBlank &&= text.trim() === '';
    this.#append('text', text);
  };

  readonly reasoning = (text: string): void => this.#append('reasoning', text);

  forward(events: readonly ParseEvent[]): void {
    for (const event of events) this.#events.push(event);
  }

  offers(name: string | undefined): boolean {
    return name !== undefined && this.#tools.has(name);
  }

  draft(): CallDraft {
    this.insideCall = true;
    let json = '';
    const end = (event: ParseEvent) => {
      this.insideCall = false;
      this.#events.push(event);
    };
    const call: CallDraft & { name: string | undefined } = {
      name: undefined,
      tools: this.#names,
      malformed: false,
      start: (name) => {
        call.name = name;
        this.#events.push({ type: 'call-start', name });
        return this.#outline(name);
      },
      add: (piece) => {
        json += piece;
        this.#append('call-delta', piece);
      },
      retract: (length) => {
        json = json.slice(0, json.length - length);
      },
      accept: () => {
        if (json === '') call.add('{}');
        const { name = '' } = call;
        const tool = this.#tools.get(name);
        const read = (tool && unwrapArguments(json, tool, this.#outline(name))) ?? { json, malformed: call.malformed };
        end({ type: 'call', name, arguments: read.json, ...(read.malformed && { malformedArguments: true }) });
      },
      reject: (start, closed) => {
        const problem = !closed && this.#scan.cause === 'length' ? 'truncated_call' : 'malformed_call';
        end({ type: 'invalid-call', problem, text: this.#scan.since(start) });
      },
    };
    return call;
  }

  drain(): ParseEvent[] {
    const events = this.#events;
    this.#events = [];
    return events;
  }

  #outline(name: string): SchemaOutline {
    const tool = this.#tools.get(name);
    const outline = this.#outlines.get(tool) ?? outlineOf(tool?.parameters);
    this.#outlines.set(tool, outline);
    return outline;
  }

  #append(type: 'text' | 'reasoning' | 'call-delta', text: string): void {
    if (text === '') return;
    const last = this.#events.at(-1);
    if (last?.type === type) last.text += text;
    else this.#events.push({ type, text });
  }
}
