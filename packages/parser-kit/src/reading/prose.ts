import { Quotes } from './quotes.ts';
import type { Reply } from './reply.ts';
import { ahead, type Reading, type Scanner, stopsAt } from './scanner.ts';

/** Where calls may stand in free text. */
export interface ProseRules {
  /** Texts at which a call may open. */
  openers: readonly (string | undefined)[];
  /** Whether Markdown's code fences and inline code hold no calls. */
  fences?: boolean | undefined;
  /**
   * Reads from the opener at the cursor. Returns false if no call opens there: the opener, or else all that the step
   * moved past, is then text.
   */
  readCall(opener: string): Reading<boolean>;
}

/** Reads a reply of free text with calls in it. */
export function* readProse(scan: Scanner, reply: Reply, { openers, fences, readCall }: ProseRules): Reading<void> {
  const stops = stopsAt(...openers);
  let quotes = fences ? new Quotes() : undefined;
  const text = (piece: string) => {
    quotes?.add(piece);
    reply.text(piece);
  };
  function* next(): Reading<string> {
    return scan.pass((yield* scan.peek()).length);
  }
  const wasCutOff = () => scan.cause === 'length';

  for (;;) {
    const found = yield* scan.until(stops, text);
    if (found === undefined) return;
    const start = scan.position;
    const quoted = quotes ? yield* ahead(scan, quotes.ahead(next, wasCutOff)) : 0;
    if (quoted > 0) text(scan.pass(quoted));
    else if (yield* readCall(found)) quotes &&= new Quotes();
    else text(scan.since(start) || scan.pass(found.length));
  }
}
