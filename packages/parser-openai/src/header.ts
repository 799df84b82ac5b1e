import { ahead, matchWords, type Reading, type Scanner } from '@tenon/parser-kit';

export const START = '<|start|>';
export const CHANNEL = '<|channel|>';
export const CONSTRAIN = '<|constrain|>';
export const MESSAGE = '<|message|>';
export const END = '<|end|>';
export const CALL = '<|call|>';
export const RETURN = '<|return|>';
const RECIPIENT = 'to=';
const FIELDS = [MESSAGE, CHANNEL, CONSTRAIN, RECIPIENT];
const CHANNELS = ['analysis', 'commentary', 'final'];

/** A word of a header. It also ends at a brace, where a body starts whose marker is missing. */
const WORD = /[^\s<{]*/y;

/** What a message's header says. */
export interface Header {
  channel?: string;
  recipient?: string;
  /** Whether `<|message|>` ended it. */
  closed: boolean;
}

/** Reads a header, however garbled, and leaves the cursor at the body. With no header it stays put. */
export function* readHeader(scan: Scanner): Reading<Header> {
  const header: Header = { closed: false };
  let opened = yield* matchWords(scan, [START]);
  if (opened) yield* matchWords(scan, ['assistant']);
  let stray = false;
  for (;;) {
    const end = scan.position;
    yield* scan.space();
    // A word before another field is a role or a content type. Any other starts the body.
    if (opened && !(yield* scan.sees(...FIELDS))) yield* scan.take(WORD);
    const field = yield* nextField(scan);
    if (!field) {
      scan.rewind(end);
      return header;
    }
    opened = true;
    scan.pass(field.length);
    if (field === MESSAGE) return { ...header, closed: true };
    if (field === CHANNEL) {
      const channel = yield* readChannel(scan);
      if (stray || header.channel === undefined) header.channel = channel;
      continue;
    }
    const word = yield* scan.take(WORD);
    // The 20b model sometimes writes `<|channel|>commentary to=assistant` before the real header.
    stray = field === RECIPIENT && word === 'assistant';
    if (field === RECIPIENT && !stray) header.recipient ??= word;
  }
}

function* nextField(scan: Scanner): Reading<string | undefined> {
  yield* scan.space();
  return yield* scan.sees(...FIELDS);
}

/** Where the message marker is missing, the body may follow a known channel's name with no space. */
function* readChannel(scan: Scanner): Reading<string> {
  yield* scan.space();
  const start = scan.position;
  const word = yield* scan.take(WORD);
  const known = CHANNELS.find((channel) => word.startsWith(channel));
  if (!known || known === word || (yield* ahead(scan, nextField(scan)))) return word;
  scan.rewind(start + known.length);
  return known;
}
