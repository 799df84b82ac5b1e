import type { ValueSyntax } from '@tenon/core';
import { type Reading, type Scanner, type Stops, stopsAt } from '../reading/scanner.ts';

type Sink = (escaped: string) => void;

const JSON_PLAIN = /[ !#-[\]-\uffff]*/y;
const NOT_JSON_PLAIN = /[^ !#-[\]-\uffff]/g;
const JSON_ESCAPE = /^\\(?:["\\/bfnrt]|u[\da-fA-F]{4})$/;
const PYTHON_ESCAPES = new Map(
  Object.entries({
    a: '\x07',
    b: '\b',
    f: '\f',
    n: '\n',
    r: '\r',
    t: '\t',
    v: '\v',
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
  }),
);
const PYTHON_HEX_DIGITS = new Map(Object.entries({ x: 2, u: 4, U: 8 }));

/** Text as it stands inside a JSON string. Unlike `JSON.stringify`, it is safe on half of a surrogate pair. */
export function escapeJson(text: string): string {
  return text.replace(NOT_JSON_PLAIN, (character) => JSON.stringify(character).slice(1, -1));
}

/** One way to open a string, with the stops inside it. */
export interface Quote {
  mark: string;
  escapes: 'none' | 'json' | 'python';
  stops: Stops;
}

/** The quotes that a reader accepts in a syntax, the longest first. */
export function quotesOf({ stringDelimiter, escapes, bareKeys }: ValueSyntax): Quote[] {
  const quote = (mark: string, escapes: Quote['escapes']): Quote => ({
    mark,
    escapes,
    stops: stopsAt(mark, escapes === 'none' ? undefined : '\\'),
  });
  if (escapes === 'python') return ['"""', "'''", '"', "'"].map((mark) => quote(mark, 'python'));
  return [
    ...(stringDelimiter ? [quote(stringDelimiter, 'none')] : []),
    quote('"', 'json'),
    ...(bareKeys ? [quote("'", 'python')] : []),
  ];
}

/**
 * Whether the quote just passed opens a string rather than closing one, because a word runs on from it. That is how a
 * missing quote shows: the string swallows its call's closer, and ends at the first quote of the next call.
 */
export function* wordRunsOn(scan: Scanner): Reading<boolean> {
  return /[\p{L}\p{N}_./]/u.test(yield* scan.peek());
}

/**
 * Reads the string whose quote is at the cursor, and hands on its inside in JSON's spelling. After a fault the cursor
 * is back at the quote, unless the string never closed: then all the rest of the reply is inside it.
 */
export function* readString(scan: Scanner, quote: Quote, sink: Sink): Reading<boolean> {
  const start = scan.position;
  scan.pass(quote.mark.length);
  const closed = yield* quote.escapes === 'json' ? readJsonInside(scan, sink) : readInside(scan, quote, sink);
  if (closed) scan.pass(quote.mark.length);
  else if ((yield* scan.peek()) === '') return false;
  if (closed && !(yield* wordRunsOn(scan))) return true;
  scan.rewind(start);
  return false;
}

function* readJsonInside(scan: Scanner, sink: Sink): Reading<boolean> {
  for (;;) {
    yield* scan.stream(JSON_PLAIN, sink);
    const next = yield* scan.peek();
    if (next === '\\') {
      const length = (yield* scan.peek(2)) === '\\u' ? 6 : 2;
      const sequence = yield* scan.peek(length);
      if (sequence.length < length) scan.pass(sequence.length);
      if (!JSON_ESCAPE.test(sequence)) return false;
      sink(scan.pass(length));
    } else if (next === '\n' || next === '\r' || next === '\t') sink(escapeJson(scan.pass(1)));
    else return next === '"';
  }
}

function* readInside(scan: Scanner, quote: Quote, sink: Sink): Reading<boolean> {
  const add = (text: string) => sink(escapeJson(text));
  for (;;) {
    const found = yield* scan.until(quote.stops, add);
    if (found !== '\\') return found !== undefined;
    scan.pass(1);
    const decoded = yield* readPythonEscape(scan);
    if (decoded === undefined) return false;
    add(decoded);
  }
}

function* readPythonEscape(scan: Scanner): Reading<string | undefined> {
  const letter = yield* scan.peek();
  const simple = PYTHON_ESCAPES.get(letter);
  if (simple !== undefined) {
    scan.pass(1);
    return simple;
  }
  const count = PYTHON_HEX_DIGITS.get(letter);
  if (count !== undefined) {
    const digits = (yield* scan.peek(count + 1)).slice(1);
    const code = digits.length === count && /^[\da-f]+$/i.test(digits) ? Number.parseInt(digits, 16) : Infinity;
    if (code > 0x10ffff) return undefined;
    scan.pass(count + 1);
    return String.fromCodePoint(code);
  }
  const octal = /^[0-7]+/.exec(yield* scan.peek(3))?.[0];
  // Python keeps the backslash of an escape that it does not know.
  return octal ? String.fromCharCode(Number.parseInt(scan.pass(octal.length), 8)) : '\\';
}
