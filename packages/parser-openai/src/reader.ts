import {
  JSON_DIALECT,
  type Reading,
  type Reply,
  readObject,
  type Scanner,
  searchOutsideStrings,
  stopsAt,
} from '@tenon/parser-kit';
import { CALL, CHANNEL, END, type Header, MESSAGE, RETURN, readHeader, START } from './header.ts';

const CLOSERS = [END, CALL, RETURN];
const BODY_ENDS = [...CLOSERS, START];
const BODY_STOPS = stopsAt(...BODY_ENDS);
const LOOSE_BODY_STOPS = stopsAt(...BODY_ENDS, CHANNEL, MESSAGE);
const searchBodyEnd = searchOutsideStrings(JSON_DIALECT, ...BODY_ENDS);

/** Reads Harmony messages. The first starts in the middle of its header, after the prompt's `<|start|>assistant`. */
export function* readReply(scan: Scanner, reply: Reply): Reading<void> {
  const content = joinedByLines(reply.text);
  const reasoning = joinedByLines(reply.reasoning);
  while ((yield* scan.peek()) !== '') {
    const start = scan.position;
    const header = yield* readHeader(scan);
    if (header.recipient !== undefined) yield* readCall(scan, reply, header.recipient, start, content);
    else yield* readText(scan, header, header.channel === 'analysis' ? reasoning() : content());
    yield* scan.space();
  }
}

/** Each use gives the sink of one message, whose first text comes after a newline if another message had any. */
function joinedByLines(sink: (text: string) => void): () => (text: string) => void {
  let any = false;
  return () => {
    let gap = any ? '\n' : '';
    return (text) => {
      sink(gap + text);
      [any, gap] = [true, ''];
    };
  };
}

function* readText(scan: Scanner, { closed }: Header, sink: (text: string) => void): Reading<void> {
  if (!closed) yield* scan.space();
  // After a header that never closed, a channel marker starts the next message, and the message marker may come late.
  if ((yield* scan.until(closed ? BODY_STOPS : LOOSE_BODY_STOPS, sink)) === MESSAGE) {
    scan.pass(MESSAGE.length);
    yield* scan.until(BODY_STOPS, sink);
  }
  yield* passCloser(scan);
}

function* readCall(
  scan: Scanner,
  reply: Reply,
  recipient: string,
  start: number,
  content: () => (text: string) => void,
): Reading<void> {
  const call = reply.draft();
  const name = recipient.replace(/^functions\./, '');
  const cutInHeader = (yield* scan.peek()) === '' && scan.cause === 'length';
  const outline = name && !cutInHeader ? call.start(name) : undefined;
  const whole =
    outline && ((yield* bodyEnds(scan)) || ((yield* readObject(scan, call, outline)) && (yield* bodyEnds(scan))));
  const closed = whole || (yield* searchBodyEnd(scan)) !== undefined;
  if (whole) call.accept();
  yield* passCloser(scan);
  if (whole) return;
  // The raw message joins the content as any other message would.
  content()('');
  call.reject(start, closed);
}

function* bodyEnds(scan: Scanner): Reading<boolean> {
  yield* scan.space();
  return Boolean(yield* scan.sees(...BODY_ENDS)) || (yield* scan.stopped());
}

function* passCloser(scan: Scanner): Reading<void> {
  scan.pass((yield* scan.sees(...CLOSERS))?.length ?? 0);
}
