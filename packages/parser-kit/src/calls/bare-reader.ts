import { readProse } from '../reading/prose.ts';
import { searchOutsideStrings } from '../reading/recovery.ts';
import type { Reply } from '../reading/reply.ts';
import { ahead, matchWords, type Reading, type Scanner, stopsAt, wordsOf } from '../reading/scanner.ts';
import { JSON_DIALECT } from '../values/dialect.ts';
import { skipJson } from '../values/read-value.ts';
import { readJsonCall } from './json-call.ts';

/** Makes the step that reads free text in which a JSON object is a call if it names a tool, or follows the tag. */
export function bareReader(format: {
  separator: string;
  tag?: string;
}): (scan: Scanner, reply: Reply) => Reading<void> {
  const { tag } = format;
  const separator = wordsOf(format.separator);
  const starts = tag ? [tag, '{'] : ['{'];
  const nextTag = stopsAt(tag);
  const searchPunctuation = searchOutsideStrings(JSON_DIALECT, ...'{}[,:', tag);

  function* readCalls(scan: Scanner, reply: Reply, opener: string): Reading<boolean> {
    if (opener === '[') {
      // An object inside other JSON is data.
      yield* skipJson(scan);
      return false;
    }
    let tagged = opener === tag;
    if (!(yield* readCall(scan, reply, tagged))) return false;
    for (;;) {
      const end = scan.position;
      if (separator.length === 0 || !(yield* matchWords(scan, separator))) return true;
      yield* scan.space();
      const next = yield* scan.sees(...starts);
      tagged ||= next !== undefined && next === tag;
      if (!next || !(yield* readCall(scan, reply, tagged))) {
        scan.rewind(end);
        return true;
      }
    }
  }

  function* readCall(scan: Scanner, reply: Reply, tagged: boolean): Reading<boolean> {
    const start = scan.position;
    const call = reply.draft();
    if (tag) yield* scan.match(tag);
    const bodyStart = scan.position;
    const isJson = yield* ahead(scan, matchWords(scan, ['{']));
    if (isJson && (yield* readJsonCall(scan, call, (name) => tagged || reply.offers(name)))) call.accept();
    else if (isJson && (tagged || call.name)) call.reject(start, yield* skipBrokenObject(scan, bodyStart));
    else if (tagged) call.reject(start, (yield* scan.until(nextTag)) !== undefined);
    else return false;
    return true;
  }

  /**
   * Moves past the brace that closes a broken call, or up to the next call: an object where JSON allows no value.
   * Braces are counted from the call's start, but it cannot end before the fault. Returns whether it ended.
   */
  function* skipBrokenObject(scan: Scanner, start: number): Reading<boolean> {
    const fault = scan.position;
    scan.rewind(start);
    let depth = 0;
    let valueMayFollow = true;
    for (;;) {
      const from = scan.position;
      const found = yield* searchPunctuation(scan);
      if (found === undefined) return false;
      const startsCall = found === '{' && !(valueMayFollow && scan.since(from).trim() === '');
      if (scan.position >= fault && (startsCall || found === tag)) return true;
      scan.pass(found.length);
      if (found === '{') depth++;
      if (found === '}' && --depth <= 0 && scan.position >= fault) return true;
      valueMayFollow = '[,:'.includes(found);
    }
  }

  return (scan, reply) =>
    readProse(scan, reply, { openers: [...starts, '['], fences: true, readCall: (at) => readCalls(scan, reply, at) });
}
