import type { MemberSyntax, SchemaOutline } from '@tenon/core';
import { Markup } from '../reading/drift.ts';
import { ahead, matchWords, type Reading, type Scanner, wordsOf } from '../reading/scanner.ts';
import { type Dialect, JSON_DIALECT } from './dialect.ts';
import { type MemberHead, memberHeads } from './member-head.ts';
import { addBareText, addText, allowsString, parseJson, readValue, skipJson } from './read-value.ts';
import { ValueBuffer, type ValueSink } from './sink.ts';
import { escapeJson } from './strings.ts';
import { type MembersFrame, type Verbatim, valueOpeners, verbatimReader } from './verbatim.ts';

type MembersReader = (
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  tools: readonly string[],
) => Reading<boolean>;

/** Makes the step that reads an object spelled as members, and leaves the cursor before the word that ends them. */
export function membersReader(members: MemberSyntax, dialect: Dialect, frame: MembersFrame): MembersReader {
  const [after, separator] = [wordsOf(members.after), wordsOf(members.separator)];
  const heads = memberHeads(members, frame.end);
  const verbatim = verbatimReader(members, frame, heads);
  const [opening = '', opensValue] = [wordsOf(members.before)[0], valueOpeners(members)];
  const enders = members.rawStrings
    ? [frame.end, ...frame.closers, frame.opening[0] ?? ''].filter(Boolean)
    : [frame.end];
  const endTag = new Markup(frame.end);

  function* readHead(scan: Scanner, keys: readonly string[]): Reading<MemberHead | undefined> {
    const start = scan.position;
    let head = yield* heads.exact(scan);
    if (!members.rawStrings) return head;
    if (!head || !keys.includes(head.key)) {
      scan.rewind(start);
      head = (yield* heads.damaged(scan, keys)) ?? (yield* heads.exact(scan));
    }
    const end = scan.position;
    yield* scan.space();
    const doubled = yield* scan.sees(opening, ...opensValue);
    if (doubled && opensValue.includes(doubled)) scan.pass(doubled.length);
    else if (!doubled || (yield* heads.exact(scan))?.key !== head?.key) scan.rewind(end);
    return head;
  }

  return function* (scan, sink, object, tools) {
    const { keys } = object;
    const value = members.rawStrings && verbatim(scan, keys, tools);
    sink.add('{');
    for (let first = true; ; first = false) {
      const separated = first || (yield* matchWords(scan, separator));
      yield* scan.space();
      if ((yield* scan.sees(...enders)) || (yield* scan.stopped())) break;
      const head = separated ? yield* readHead(scan, keys) : undefined;
      if (!head && value && endTag.tagsAt(yield* scan.peek(endTag.reach))) break;
      if (!head) return false;
      sink.add(`${first ? '' : ','}"${escapeJson(head.key)}":`);
      const outline = object.property(head.key);
      if (value) {
        if (!(yield* readVerbatimValue(scan, sink, outline, head.isString, value, dialect))) return false;
      } else {
        yield* scan.space();
        if (!(yield* readValue(scan, sink, outline, dialect)) || !(yield* matchWords(scan, after))) return false;
      }
    }
    sink.add('}');
    return true;
  };
}

function readVerbatimValue(
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  isString: boolean | undefined,
  value: Verbatim,
  dialect: Dialect,
): Reading<boolean> {
  const streams = isString === undefined ? outline.types?.has('string') : isString && allowsString(outline);
  return streams
    ? streamString(value, sink, !isString && outline.types?.has('null') === true)
    : readWholeValue(scan, sink, outline, isString, value, dialect);
}

function* streamString(value: Verbatim, sink: ValueSink, nullable: boolean): Reading<boolean> {
  let held: string | undefined = '';
  const markup = yield* value.read((text) => {
    if (held === undefined) return sink.add(escapeJson(text));
    held += text;
    if (nullable && 'null'.startsWith(held)) return;
    sink.add(`"${escapeJson(held)}`);
    held = undefined;
  });
  if (markup === undefined) return false;
  // Before damaged markup, `null` has already gone out as a string.
  if (markup && nullable) return false;
  if (markup) sink.retract(escapeJson(markup).length);
  sink.add(held === undefined ? '"' : held === 'null' ? held : `"${held}"`);
  return true;
}

function* readWholeValue(
  scan: Scanner,
  sink: ValueSink,
  outline: SchemaOutline,
  isString: boolean | undefined,
  value: Verbatim,
  dialect: Dialect,
): Reading<boolean> {
  const start = scan.position;
  // An array or object is tried first, so that a tag inside one of its strings is data.
  yield* scan.space();
  const valueStart = scan.position;
  let text: string | undefined;
  if (!isString && (yield* scan.sees('{', '['))) {
    const python = dialect.isPython && !(yield* ahead(scan, skipJson(scan))) ? new ValueBuffer() : undefined;
    if (yield* readValue(scan, python ?? new ValueBuffer(), outline, python ? dialect : JSON_DIALECT)) {
      const json = python?.json ?? scan.since(valueStart);
      if (yield* value.close()) text = json;
    }
  }
  if (text === undefined) {
    scan.rewind(start);
    const whole = new ValueBuffer();
    const markup = yield* value.read((piece) => whole.add(piece));
    if (markup === undefined) return false;
    whole.retract(markup.length);
    text = whole.json;
  }
  const json = !isString && allowsString(outline) ? parseJson(text, outline) : undefined;
  if (json) {
    sink.add(json.json);
    sink.malformed ||= json.malformed;
  } else (isString ? addText : addBareText)(sink, text, outline);
  return true;
}
