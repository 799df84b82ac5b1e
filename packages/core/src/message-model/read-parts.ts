import { concatMap, defer, type OperatorFunction } from 'rxjs';
import type { ChosenParsers } from '../chat/choose-parsers.ts';
import { type ContentEvent, Reading } from '../chat/reading.ts';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { BackendPart } from '../contracts/message-backend.ts';
import type { Json } from '../contracts/messages.ts';
import { TenonError, type Warning } from '../errors.ts';
import { missedMarkup, type Unnamed } from './missed-markup.ts';
import { addPiece, callKey, type NativeCall, rawText, readCall } from './native-calls.ts';
import type { Plan } from './plan.ts';

/** What reads a service's replies. */
export interface Readers extends ChosenParsers {
  label: string;
  unnamed: Unnamed;
  keepMemo(callId: string, memo: Json): void;
}

/** Turns a service's parts into events. The content goes through the named parsers, which rescue calls from it. */
export function readParts(plan: Plan, readers: Readers): OperatorFunction<BackendPart, ChatEvent> {
  return (parts) =>
    defer(() => {
      const reply = new PartReader(plan, readers);
      return parts.pipe(concatMap((part) => reply.read(part)));
    });
}

const warningEvent = (warning: Warning): ChatEvent => ({ type: 'warning', warning });

class PartReader {
  readonly #plan: Plan;
  readonly #readers: Readers;
  readonly #reading: Reading;
  readonly #native = new Map<string, NativeCall>();
  /** The keys of the calls that were passed on. */
  readonly #calls: string[] = [];
  #dropped = 0;
  #content = '';

  constructor(plan: Plan, readers: Readers) {
    this.#plan = plan;
    this.#readers = readers;
    this.#reading = new Reading({
      parser: readers.parser,
      reasoningParser: readers.reasoningParser,
      tools: plan.tools,
    });
  }

  read(part: BackendPart): ChatEvent[] {
    if (part.type === 'warning') return [part];
    if (part.type === 'finish') return this.#finish(part);
    if (part.type === 'call') {
      addPiece(this.#native, part);
      return [];
    }
    if (part.type === 'reasoning') return [...this.#raw(part.text), { type: 'reasoning', text: part.text }];
    this.#content += part.text;
    return [...this.#raw(part.text), ...this.#withinLimit(this.#reading.push(part.text))];
  }

  #finish({ cause, usage }: Extract<BackendPart, { type: 'finish' }>): ChatEvent[] {
    const { tools, maxCalls, required } = this.#plan;
    const events = [...this.#withinLimit(this.#reading.end(cause)), ...this.#nativeCalls(cause)];
    const hasCalls = this.#calls.length > 0;
    const warnings = missedMarkup(this.#content, hasCalls ? [] : tools, this.#readers.unnamed);
    if (required && cause === 'stop' && !hasCalls && this.#native.size === 0) {
      const remedy = warnings.at(-1)?.message ?? 'It may not support a forced tool choice.';
      throw new TenonError('engine_failed', `${this.#readers.label} was told to call a tool, and did not.`, { remedy });
    }
    if (this.#dropped > 0) {
      const message = `The reply held ${maxCalls + this.#dropped} calls, of which those past ${maxCalls} were dropped.`;
      warnings.push({ code: 'calls_dropped', message });
    }
    const reason = cause === 'length' ? 'length' : hasCalls ? 'tool-calls' : 'stop';
    return [...events, ...warnings.map(warningEvent), { type: 'finish', reason, usage }];
  }

  #nativeCalls(cause: 'stop' | 'length'): ChatEvent[] {
    const rescued = new Set(this.#calls);
    return [...this.#native.values()].flatMap((call, index) => {
      const read = readCall(call, cause === 'length' && index === this.#native.size - 1);
      // A service that reads a call and also leaves it in the content must not have it run twice.
      const isRepeat = read.type === 'call' && rescued.has(callKey(read));
      const events = isRepeat ? [] : this.#withinLimit(this.#reading.add(read));
      for (const event of events) {
        if (event.type === 'call' && call.memo !== undefined) this.#readers.keepMemo(event.call.id, call.memo);
      }
      return [...this.#raw(`\n${rawText(call)}`), ...events];
    });
  }

  #withinLimit(events: ContentEvent[]): ContentEvent[] {
    return events.filter((event) => {
      if (event.type === 'text' || event.type === 'reasoning') return true;
      const hasRoom = this.#calls.length < this.#plan.maxCalls;
      if (event.type === 'call' && hasRoom) this.#calls.push(callKey(event.call));
      else if (event.type === 'call') this.#dropped++;
      return hasRoom;
    });
  }

  #raw(text: string): ChatEvent[] {
    return this.#plan.sent.inspect ? [{ type: 'raw', text }] : [];
  }
}
