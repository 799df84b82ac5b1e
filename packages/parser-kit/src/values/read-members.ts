import type { MemberSyntax, SchemaOutline } from '@tenon/core';
import { characterRun } from '../patterns.ts';
import { ValueBuffer, type ValueSink } from '../reading/reply.ts';
import { ahead, matchWords, type Reading, type Scanner, stopsAt, wordsOf } from '../reading/scanner.ts';
import type { Dialect } from './dialect.ts';
import { addBareText, addText, allowsString, parseJson, readValue, skipJson } from './read-value.ts';
import { escapeJson } from './strings.ts';

/** What stands after the last member of a call. */
export interface MembersEnd {
  /** The first word after the members. */
  word: string;
  /** The call's closer, if that is another word. */
  closer: string | undefined;
  /** A verbatim value whose closing tag is missing ends before a line that starts a declared member or the end. */
  closingTagOptional: boolean;
}

type MembersReader = (scan: Scanner, sink: ValueSink, outline: SchemaOutline) => Reading<boolean>;

/** Makes the step that reads an object spelled as members, and leaves the cursor before the word that ends them. */
export function membersReader(members: MemberSyntax, dialect: Dialect, end: MembersEnd): MembersReader {
  const before = wordsOf(members.before);
  const between = wordsOf(members.between);
  const beforeString = members.rawStrings?.between === undefined ? undefined : wordsOf(members.rawStrings.between);
  const after = wordsOf(members.after);
  const separator = wordsOf(members.separator);
  const keyRun = characterRun(`\n${members.between.trim().charAt(0)}${members.before ? '<' : '()[],'}`);
  const verbatim = verbatimReader(members, end, keyRun);

  function* readMember(scan: Scanner, sink: ValueSink, object: SchemaOutline, first: boolean): Reading<boolean> {
    if (!(yield* matchWords(scan, before))) return false;
    const key = (yield* scan.take(keyRun)).trim();
    const isString = beforeString && (yield* matchWords(scan, beforeString));
    if (key === '' || !(isString || (yield* matchWords(scan, between)))) return false;
    sink.add(`${first ? '' : ','}"${escapeJson(key)}":`);
    const outline = object.property(key);
    if (members.rawStrings) return yield* readVerbatimValue(scan, sink, outline, isString, verbatim(scan, object));
    yield* scan.space();
    return (yield* readValue(scan, sink, outline, dialect)) && (yield* matchWords(scan, after));
  }

  return function* (scan, sink, outline) {
    sink.add('{');
    for (let first = true; ; first = false) {
      const separated = first || (yield* matchWords(scan, separator));
      yield* scan.space();
      if ((yield* scan.sees(end.word)) || (yield* scan.stopped())) break;
      if (!separated || !(yield* readMember(scan, sink, outline, first))) return false;
    }
    sink.add('}');
    return true;
  };
}

/** The steps over one verbatim value. Each leaves the cursor after the value's closing tag. */
interface Verbatim {
  /** Hands on the value as it comes. Returns whether it ended. */
  read(sink: (text: string) => void): Reading<boolean>;
  /** Whether the value's closing tag is next, after any whitespace. */
  close(): Reading<boolean>;
}

function verbatimReader(members: MemberSyntax, end: MembersEnd, keyRun: RegExp) {
  const [opening = '', closing = ''] = [wordsOf(members.before)[0], members.after.trim()];
  const [before, separator] = [wordsOf(members.before), wordsOf(members.separator)];
  const [trimsStart, trimsEnd] = [members.between.endsWith('\n'), members.after.startsWith('\n')];
  const lines = end.closingTagOptional ? [`\n${opening}`, `\n${end.word}`] : [];
  const stops = stopsAt(closing, trimsEnd ? `\n${closing}` : undefined, ...lines);

  return (scan: Scanner, object: SchemaOutline): Verbatim => {
    function* membersGoOn(): Reading<boolean> {
      yield* matchWords(scan, separator);
      yield* scan.space();
      return Boolean(yield* scan.sees(end.word)) || (yield* scan.stopped()) || (yield* matchWords(scan, before));
    }
    function* close(): Reading<boolean> {
      const start = scan.position;
      if ((yield* matchWords(scan, [closing])) && (yield* ahead(scan, membersGoOn()))) return true;
      scan.rewind(start);
      return false;
    }
    function* lineEndsValue(): Reading<boolean> {
      if (yield* matchWords(scan, before)) return object.keys.includes((yield* scan.take(keyRun)).trim());
      if (!(yield* matchWords(scan, [end.word]))) return false;
      yield* scan.space();
      return !end.closer || (yield* scan.match(end.closer)) || (yield* scan.stopped());
    }
    function* read(sink: (text: string) => void): Reading<boolean> {
      // The first newline stays in view, as it may also be the one that starts a closing line.
      let skip = trimsStart && (yield* scan.peek()) === '\n' ? 1 : 0;
      const add = (text: string) => {
        sink(text.slice(skip));
        skip = 0;
      };
      for (let found = yield* scan.until(stops, add); found; found = yield* scan.until(stops, add)) {
        if (yield* lines.includes(found) ? ahead(scan, lineEndsValue()) : close()) return true;
        add(scan.pass(found.length));
      }
      return false;
    }
    return { read, close };
  };
}

/** `isString` is what the syntax itself says of the value, if it says anything. */
function* readVerbatimValue(
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  isString: boolean | undefined,
  value: Verbatim,
): Reading<boolean> {
  if (isString === undefined ? outline.types?.has('string') : isString && allowsString(outline)) {
    return yield* streamString(value, sink, !isString && outline.types?.has('null') === true);
  }
  const text = yield* readWholeText(scan, value, !isString);
  if (text === undefined) return false;
  const json = !isString && allowsString(outline) ? parseJson(text, outline) : undefined;
  if (json) {
    sink.add(json.json);
    sink.malformed ||= json.malformed;
  } else (isString ? addText : addBareText)(sink, text, outline);
  return true;
}

function* streamString(value: Verbatim, sink: ValueSink, nullable: boolean): Reading<boolean> {
  let held: string | undefined = '';
  const ended = yield* value.read((text) => {
    if (held === undefined) return sink.add(escapeJson(text));
    held += text;
    if (nullable && 'null'.startsWith(held)) return;
    sink.add(`"${escapeJson(held)}`);
    held = undefined;
  });
  if (ended) sink.add(held === undefined ? '"' : held === 'null' ? held : `"${held}"`);
  return ended;
}

function* readWholeText(scan: Scanner, value: Verbatim, mayBeJson: boolean): Reading<string | undefined> {
  const start = scan.position;
  const text = new ValueBuffer();
  // An array or object is tried as JSON first, so that a tag inside one of its strings is data.
  yield* scan.space();
  const jsonStart = scan.position;
  if (mayBeJson && (yield* scan.sees('{', '[')) && (yield* skipJson(scan))) {
    const json = scan.since(jsonStart);
    if (yield* value.close()) return json;
  }
  scan.rewind(start);
  return (yield* value.read((piece) => text.add(piece))) ? text.json : undefined;
}
