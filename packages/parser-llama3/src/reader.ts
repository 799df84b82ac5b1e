import {
  ahead,
  type CallDraft,
  JSON_DIALECT,
  matchWords,
  type Reading,
  type Reply,
  readJsonCall,
  readProse,
  type Scanner,
  searchOutsideStrings,
  skipJson,
  stopsAt,
} from '@tenon/parser-kit';

export const PYTHON_TAG = '<|python_tag|>';
const NEXT_TAG = stopsAt(PYTHON_TAG);
const searchPunctuation = searchOutsideStrings(JSON_DIALECT, ...'{}[,:', PYTHON_TAG);

/** Reads free text in which a JSON object is a call if it names a tool, or if the Python tag stands before it. */
export function readReply(scan: Scanner, reply: Reply): Reading<void> {
  return readProse(scan, reply, {
    openers: [PYTHON_TAG, '{', '['],
    fences: true,
    readCall: (opener) => readCalls(scan, reply, opener),
  });
}

function* readCalls(scan: Scanner, reply: Reply, opener: string): Reading<boolean> {
  if (opener === '[') {
    // An object inside other JSON is data.
    yield* skipJson(scan);
    return false;
  }
  let tagged = opener === PYTHON_TAG;
  if (!(yield* readCall(scan, reply, tagged))) return false;
  for (;;) {
    const end = scan.position;
    if (!(yield* matchWords(scan, [';']))) return true;
    yield* scan.space();
    const next = yield* scan.sees(PYTHON_TAG, '{');
    tagged ||= next === PYTHON_TAG;
    if (!next || !(yield* readCall(scan, reply, tagged))) {
      scan.rewind(end);
      return true;
    }
  }
}

function* readCall(scan: Scanner, reply: Reply, tagged: boolean): Reading<boolean> {
  const start = scan.position;
  const call: CallDraft = reply.draft();
  yield* scan.match(PYTHON_TAG);
  const bodyStart = scan.position;
  const isJson = yield* ahead(scan, matchWords(scan, ['{']));
  if (isJson && (yield* readJsonCall(scan, call, (name) => tagged || reply.offers(name)))) call.accept();
  else if (isJson && (tagged || call.name)) call.reject(start, yield* skipBrokenObject(scan, bodyStart));
  else if (tagged) call.reject(start, (yield* scan.until(NEXT_TAG)) !== undefined);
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
    if (scan.position >= fault && (startsCall || found === PYTHON_TAG)) return true;
    scan.pass(found.length);
    if (found === '{') depth++;
    if (found === '}' && --depth <= 0 && scan.position >= fault) return true;
    valueMayFollow = '[,:'.includes(found);
  }
}
