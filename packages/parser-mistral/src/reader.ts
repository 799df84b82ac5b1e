import {
  type CallDraft,
  callListReader,
  JSON_DIALECT,
  jsonCall,
  matchWords,
  type Reading,
  type Reply,
  readJsonCall,
  readObject,
  readProse,
  type Scanner,
  searchOutsideStrings,
} from '@tenon/parser-kit';

export const TOOL_CALLS = '[TOOL_CALLS]';
export const CALL_ID = '[CALL_ID]';
export const ARGS = '[ARGS]';
const WORD = /[^\s"[{]*/y;

const readList = callListReader(jsonCall(), { opener: TOOL_CALLS });
const searchNextCall = searchOutsideStrings(JSON_DIALECT, TOOL_CALLS);

/** How a call starts whose opener is missing. */
export function strayStarts(tools: readonly { name: string }[]): string[] {
  return tools.flatMap(({ name }) => [name + ARGS, name + CALL_ID]);
}

/** Reads every form, whichever the model was trained on. The model's own ids are not kept. */
export function readReply(scan: Scanner, reply: Reply, tools: readonly { name: string }[]): Reading<void> {
  return readProse(scan, reply, {
    openers: [TOOL_CALLS, ...strayStarts(tools)],
    fences: true,
    readCall: () => readCalls(scan, reply),
  });
}

function* readCalls(scan: Scanner, reply: Reply): Reading<boolean> {
  const start = scan.position;
  const call = reply.draft();
  yield* scan.match(TOOL_CALLS);
  yield* scan.space();
  const next = yield* scan.sees(TOOL_CALLS, ARGS, '[', '{');
  if (next === '[') {
    scan.pass(1);
    yield* readList(scan, reply, start);
  } else if (yield* next === '{' ? readJsonCall(scan, call) : readNamedCall(scan, call)) call.accept();
  else call.reject(start, (yield* searchNextCall(scan)) !== undefined);
  return true;
}

function* readNamedCall(scan: Scanner, call: CallDraft): Reading<boolean> {
  const name = yield* scan.take(WORD);
  if (yield* matchWords(scan, [CALL_ID])) yield* scan.take(WORD);
  yield* matchWords(scan, [ARGS]);
  yield* scan.space();
  return name !== '' && (yield* scan.peek()) === '{' && (yield* readObject(scan, call, call.start(name)));
}
