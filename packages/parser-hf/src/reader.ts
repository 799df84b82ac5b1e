import type { ParseEvent, ReaderContext, ReplyReader, ToolDefinition } from '@tenon/core';
import { Quotes, type Reading } from '@tenon/parser-kit';
import { eventsOfCalls } from './calls.ts';
import { ArrivingText } from './patterns/arriving-text.ts';
import { type Match, Matcher } from './patterns/matcher.ts';
import type { Program } from './patterns/program.ts';
import type { CallField, ResponseTemplate, TextField } from './template.ts';
import { TextStream } from './text-stream.ts';

/** Where a region's body ends. */
interface Ending {
  /** At the end of the reply it is empty. */
  closer: Match;
  closed: boolean;
  /** Where the first part of a closer stands, if the reply ends inside one. */
  partial: number | undefined;
}

const STRAY = { kind: 'text', strip: true, join: undefined } as const;

/** Reads a reply region by region, starting with the part of it that the prompt has already written. */
export class RegionReader implements ReplyReader {
  insideCall = false;
  readonly #fields: ResponseTemplate['fields'];
  readonly #tools: readonly ToolDefinition[];
  readonly #text = new ArrivingText();
  /** Where the prompt's part ends. Nothing that ends before it is reported. */
  readonly #replyStart: number;
  readonly #events: ParseEvent[] = [];
  readonly #matchers = new Map<Program, Matcher>();
  readonly #streams = new Map<TextField, TextStream>();
  readonly #reading: Reading<void>;

  constructor({ anchor, fields }: ResponseTemplate, { tools, prompt }: ReaderContext) {
    this.#fields = fields;
    this.#tools = tools;
    const last = [...prompt.matchAll(anchor)].at(-1);
    this.#text.add(prompt.slice(last && last.index + last[0].length));
    this.#replyStart = this.#text.characters.length;
    this.#reading = this.#read();
  }

  push(text: string): ParseEvent[] {
    this.#text.add(text);
    this.#reading.next();
    return this.#events.splice(0);
  }

  end(cause: 'stop' | 'length'): ParseEvent[] {
    this.#text.end(cause);
    this.#reading.next();
    return this.#events.splice(0);
  }

  *#read(): Reading<void> {
    const text = this.#text;
    const implicit = this.#fields.find((field): field is TextField => !field.open);
    // Between regions stands syntax, such as the header of Harmony's next message, unless the answer has no other place.
    const hasAnswerField = this.#fields.some(({ kind }) => kind === 'text');
    const outside = implicit
      ? this.#stream(implicit)
      : hasAnswerField
        ? undefined
        : new TextStream(STRAY, this.#events);
    // Of equal matches an opener wins, and then the first name.
    const delimiters = this.#fields
      .toSorted((a, b) => Number(!a.open) - Number(!b.open) || a.name.localeCompare(b.name))
      .flatMap((field) =>
        [field.open ?? field.close ?? []].flat().map((program) => ({ field, matcher: this.#matcher(program) })),
      );
    let regionsEnd = 0;
    let quotes = new Quotes();
    const passText = (position: number) => {
      if (position >= this.#replyStart) quotes.add(text.characters[position] ?? '');
      this.#write(outside, position);
    };

    for (let position = 0; ; ) {
      while (text.awaits(position)) yield;
      if (position >= text.characters.length) break;
      let best: { field: TextField | CallField; match: Match } | undefined;
      for (const { field, matcher } of delimiters) {
        const match = matcher.mayStart(position) ? yield* matcher.matchAt(position) : undefined;
        if (match && match.end > (best?.match.end ?? (field.open ? -1 : position))) best = { field, match };
      }
      const quotedEnd = position + (best?.field.kind === 'calls' ? yield* this.#quotedAt(position, quotes) : 0);
      if (quotedEnd > position) {
        while (position < quotedEnd) passText(position++);
        continue;
      }
      const end = best?.field.open ? yield* this.#readRegion(best.field, best.match) : best?.match.end;
      if (end !== undefined && end > position) {
        outside?.close();
        quotes = new Quotes();
        position = regionsEnd = end;
      } else passText(position++);
    }
    // A reply with no region at all is an answer that forgot its opener.
    if (!outside && regionsEnd <= this.#replyStart)
      this.#events.push({ type: 'text', text: text.slice(this.#replyStart) });
  }

  #quotedAt(start: number, quotes: Quotes): Reading<number> {
    const text = this.#text;
    let position = start;
    function* next(): Reading<string> {
      while (text.awaits(position)) yield;
      return text.characters[position++] ?? '';
    }
    return quotes.ahead(next, () => text.cause === 'length');
  }

  /** Reads from after an opener, and returns the position after the closer. */
  *#readRegion(field: TextField | CallField, opener: Match): Reading<number> {
    if (field.kind === 'calls') return yield* this.#readCalls(field, opener);
    const stream = this.#stream(field);
    const { closer } = yield* this.#toCloser(field, opener.end, stream);
    stream.close();
    return closer.end;
  }

  *#readCalls(field: CallField, opener: Match): Reading<number> {
    const text = this.#text;
    this.insideCall = true;
    const { closer, closed, partial } = yield* this.#toCloser(field, opener.end);
    this.insideCall = false;
    if (closer.end <= Math.max(this.#replyStart, opener.start)) return closer.end;

    const groups = new Map([...opener.groups, ...closer.groups]);
    const callsUpTo = (end: number) => eventsOfCalls(field.read(text.slice(opener.end, end), groups), this.#tools);
    const cutOff = !closed && text.cause === 'length';
    // A closer may end in the stop token, which is no part of a reply, as in Llama's `}<|eot_id|>`.
    const events = cutOff
      ? undefined
      : (callsUpTo(closer.start) ?? (partial === undefined ? undefined : callsUpTo(partial)));
    const problem = cutOff ? 'truncated_call' : 'malformed_call';
    const raw = () => text.slice(Math.max(opener.start, this.#replyStart), closer.end);
    for (const event of events ?? [{ type: 'invalid-call', problem, text: raw() } as const]) this.#events.push(event);
    return closer.end;
  }

  *#toCloser(field: TextField | CallField, start: number, stream?: TextStream): Reading<Ending> {
    const text = this.#text;
    const close = field.close && this.#matcher(field.close);
    const strings = field.kind === 'calls' && field.strings ? this.#matcher(field.strings) : undefined;
    let partial: number | undefined;
    for (let position = start; ; ) {
      while (text.awaits(position)) yield;
      if (position >= text.characters.length) {
        return { closer: { start: position, end: position, groups: new Map() }, closed: false, partial };
      }
      if (close?.mayStart(position)) {
        const closer = yield* close.matchAt(position);
        // Python's `$` also matches before a last newline. That is no closer, only the end of the text.
        const isEnd = closer?.end === position && text.cause !== undefined && position + 1 === text.characters.length;
        if (closer) return { closer, closed: !isEnd, partial: undefined };
        if (close.ranOut) partial ??= position;
      }
      const string: Match | undefined = strings?.mayStart(position) ? yield* strings.matchAt(position) : undefined;
      if (string) position = string.end;
      else this.#write(stream, position++);
    }
  }

  #write(stream: TextStream | undefined, position: number): void {
    if (position >= this.#replyStart) stream?.add(this.#text.characters[position] ?? '');
  }

  #matcher(program: Program): Matcher {
    const matcher = this.#matchers.get(program) ?? new Matcher(program, this.#text);
    this.#matchers.set(program, matcher);
    return matcher;
  }

  #stream(field: TextField): TextStream {
    const stream = this.#streams.get(field) ?? new TextStream(field, this.#events);
    this.#streams.set(field, stream);
    return stream;
  }
}
