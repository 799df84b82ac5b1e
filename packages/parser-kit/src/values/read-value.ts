import { type JsonType, outlineOf, type SchemaOutline } from '@tenon/core';
import { type Reading, readWhole, type Scanner, type Stops } from '../reading/scanner.ts';
import { type Dialect, JSON_DIALECT } from './dialect.ts';
import { jsonNumber, pythonNumber } from './numbers.ts';
import { ValueBuffer, type ValueSink } from './sink.ts';
import { escapeJson, type Quote, readString } from './strings.ts';

/** A value nested deeper than this cannot be read. */
const MAX_NESTING = 512;
/** How often text may be decoded from a string inside a decoded string. Each time reads it again. */
const MAX_DECODINGS = 4;
const WORD = /[\w.+-]*/y;
const CLOSERS = { '{': '}', '[': ']', '(': ')' } as const;
const PYTHON_LITERALS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }));
const TYPES_BY_START = new Map(
  Object.entries<JsonType>({ '{': 'object', '[': 'array', '"': 'string', t: 'boolean', f: 'boolean', n: 'null' }),
);

/** The outline of a value that has no schema. */
export const UNTYPED: SchemaOutline = outlineOf(undefined);

interface Container {
  closer: '}' | ']' | ')';
  outline: SchemaOutline;
  size: number;
}

/**
 * Reads the value at the cursor into JSON text, with every digit kept. A string where the schema allows none is
 * converted. After a fault it returns false, with the cursor outside any string that closed.
 */
export function readValue(
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  dialect = JSON_DIALECT,
): Reading<boolean> {
  return new ValueReader(scan, sink, dialect, 0).read(outline);
}

/** Like {@link readValue}, after any whitespace, for an object alone. */
export function* readObject(
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  dialect = JSON_DIALECT,
): Reading<boolean> {
  yield* scan.space();
  return (yield* scan.peek()) === '{' && (yield* readValue(scan, sink, outline, dialect));
}

/** Moves past the JSON value at the cursor, or up to its fault. Returns whether it is whole. */
export function skipJson(scan: Scanner): Reading<boolean> {
  return readValue(scan, new ValueBuffer(), UNTYPED);
}

/** A whole text as one JSON value, typed by the outline, or `undefined` if it is not JSON. */
export function parseJson(text: string, outline: SchemaOutline, decodings = 0): ValueBuffer | undefined {
  const value = new ValueBuffer();
  const whole = readWhole(text.trim(), function* (scan) {
    return (yield* new ValueReader(scan, value, JSON_DIALECT, decodings).read(outline)) && (yield* scan.stopped());
  });
  return whole ? value : undefined;
}

/** Whether the schema allows a string here. */
export function allowsString({ types }: SchemaOutline): boolean {
  return !types || types.has('string');
}

/** Adds text as a string, or, where the schema allows none, as the value that it holds. */
export function addText(sink: ValueSink, text: string, outline: SchemaOutline, decodings = 0): void {
  const wanted = !allowsString(outline);
  const value = wanted && decodings < MAX_DECODINGS ? parseJson(text, outline, decodings + 1) : undefined;
  if (value && fits(value.json, outline)) {
    sink.add(value.json);
    sink.malformed ||= value.malformed;
  } else {
    sink.add(`"${escapeJson(text)}"`);
    sink.malformed ||= wanted;
  }
}

/** Like {@link addText} for text without quotes, where chat templates print Python's `True`, `False` and `None`. */
export function addBareText(sink: ValueSink, text: string, outline: SchemaOutline): void {
  const literal = allowsString(outline) ? undefined : PYTHON_LITERALS.get(text.trim());
  if (literal && fits(literal, outline)) sink.add(literal);
  else addText(sink, text, outline);
}

function fits(json: string, { types }: SchemaOutline): boolean {
  const whole = () => /^-?\d+$/.test(json) || Number.isInteger(Number(json));
  return types?.has(TYPES_BY_START.get(json.charAt(0)) ?? (whole() ? 'integer' : 'number')) ?? true;
}

/** Keeps its own stack: a chain of generators would be walked from the top for every piece of text. */
class ValueReader {
  readonly #scan: Scanner;
  readonly #sink: ValueSink;
  readonly #dialect: Dialect;
  readonly #decodings: number;

  constructor(scan: Scanner, sink: ValueSink, dialect: Dialect, decodings: number) {
    this.#scan = scan;
    this.#sink = sink;
    this.#dialect = dialect;
    this.#decodings = decodings;
  }

  *read(root: SchemaOutline): Reading<boolean> {
    const open: Container[] = [];
    for (let outline: SchemaOutline | undefined = root; outline; ) {
      const first = yield* this.#scan.peek();
      if (first === '{' || first === '[' || (first === '(' && this.#dialect.isPython)) {
        if (open.push({ closer: CLOSERS[first], outline, size: 0 }) > MAX_NESTING) return false;
        this.#scan.pass(1);
        this.#sink.add(first === '{' ? '{' : '[');
      } else if (!(yield* this.#scalar(first, outline))) return false;
      outline = yield* this.#toNextValue(open);
      if (open.length === 0) return true;
    }
    return false;
  }

  /** Moves past closers, a comma and a key. Returns the next value's outline, or nothing at the end or at a fault. */
  *#toNextValue(open: Container[]): Reading<SchemaOutline | undefined> {
    for (let container = open.at(-1); container; container = open.at(-1)) {
      let next = yield* this.#space();
      const comma = container.size > 0 && next === ',';
      if (comma) {
        this.#scan.pass(1);
        if (this.#dialect.isJson) this.#sink.add(',');
        next = yield* this.#space();
      }
      if (next === container.closer && !(comma && this.#dialect.isJson)) {
        // One value in parentheses is no tuple.
        if (next === ')' && container.size === 1 && !comma) return undefined;
        this.#scan.pass(1);
        this.#sink.add(next === '}' ? '}' : ']');
        open.pop();
        continue;
      }
      if (container.size++ > 0 && !comma) return undefined;
      if (comma && !this.#dialect.isJson) this.#sink.add(',');
      if (container.closer !== '}') return container.outline.item(container.size - 1);
      const key = yield* this.#key(next);
      if (key === undefined || (yield* this.#space()) !== ':') return undefined;
      this.#sink.add(this.#scan.pass(1));
      yield* this.#space();
      return container.outline.property(key);
    }
    return undefined;
  }

  /** Moves past whitespace, and returns the character after it. */
  *#space(): Reading<string> {
    const next = yield* this.#scan.peek();
    if (next > ' ') return next;
    const space = yield* this.#scan.space();
    if (this.#dialect.isJson) this.#sink.add(space);
    return yield* this.#scan.peek();
  }

  *#key(first: string): Reading<string | undefined> {
    const { bare } = this.#dialect;
    const quote = yield* this.#quote(first);
    const key = quote ? yield* this.#wholeString(quote) : bare && (yield* this.#bareText(bare.key))?.text;
    if (key !== undefined) this.#sink.add(`"${escapeJson(key)}"`);
    return key;
  }

  *#scalar(first: string, outline: SchemaOutline): Reading<boolean> {
    const sink = this.#sink;
    const quote = yield* this.#quote(first);
    if (quote && allowsString(outline)) {
      sink.add('"');
      const closed = yield* readString(this.#scan, quote, (escaped) => sink.add(escaped));
      if (closed) sink.add('"');
      return closed;
    }
    if (quote) {
      const text = yield* this.#wholeString(quote);
      if (text !== undefined) addText(sink, text, outline, this.#decodings);
      return text !== undefined;
    }
    const { bare, literals, isPython } = this.#dialect;
    const word = bare ? yield* this.#bareText(bare.value) : { text: yield* this.#scan.take(WORD), quoted: false };
    if (!word) return false;
    const json = word.quoted
      ? undefined
      : (literals.get(word.text) ?? (isPython ? pythonNumber : jsonNumber)(word.text));
    if (json) sink.add(json);
    else if (bare) addBareText(sink, word.text, outline);
    return Boolean(json ?? bare);
  }

  *#quote(first: string): Reading<Quote | undefined> {
    for (const quote of this.#dialect.quotes) {
      if (quote.mark[0] === first && (yield* this.#scan.sees(quote.mark))) return quote;
    }
    return undefined;
  }

  *#wholeString(quote: Quote): Reading<string | undefined> {
    const inside = new ValueBuffer();
    if (!(yield* readString(this.#scan, quote, (escaped) => inside.add(escaped)))) return undefined;
    return inside.json.includes('\\') ? JSON.parse(`"${inside.json}"`) : inside.json;
  }

  /** Text without quotes. A string delimiter at its end has lost its partner, and closes it. */
  *#bareText(stops: Stops): Reading<{ text: string; quoted: boolean } | undefined> {
    const start = this.#scan.position;
    const found = yield* this.#scan.until(stops);
    const text = this.#scan.since(start);
    if (found === undefined || text === '') return undefined;
    const { closingQuote, scraps = [] } = this.#dialect.bare ?? {};
    // A misspelt delimiter must not pass for part of the text.
    if (scraps.some((scrap) => text.includes(scrap))) return undefined;
    const quoted = found === closingQuote;
    if (!quoted) return { text: text.trim(), quoted };
    this.#scan.pass(found.length);
    if (/^[\s,:}\]]/.test(yield* this.#scan.peek())) return { text, quoted };
    // The delimiter opens a string after all, which recovery must see whole.
    this.#scan.rewind(start);
    return undefined;
  }
}
