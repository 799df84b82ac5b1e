import type { Reply } from './reply.ts';
import { type Reading, type Scanner, stopsAt } from './scanner.ts';

/** Where calls may stand in free text. */
export interface ProseRules {
  /** Texts at which a call may open. */
  openers: readonly (string | undefined)[];
  /** Whether a Markdown code fence holds no calls. */
  fences?: boolean | undefined;
  /**
   * Reads from the opener at the cursor. Returns false if no call opens there: the opener, or else all that the step
   * moved past, is then text.
   */
  readCall(opener: string): Reading<boolean>;
}

const FENCE = '```';
const FENCE_LINE = `\n${FENCE}`;
const FENCE_END = stopsAt(FENCE_LINE);

/** Reads a reply of free text with calls in it. */
export function* readProse(scan: Scanner, reply: Reply, { openers, fences, readCall }: ProseRules): Reading<void> {
  const stops = stopsAt(...openers, fences ? FENCE_LINE : undefined);
  let fresh: boolean = true;
  for (;;) {
    const fenceAtStart: string | undefined = fresh && fences ? yield* scan.sees(FENCE) : undefined;
    const found: string | undefined = fenceAtStart ?? (yield* scan.until(stops, reply.text));
    if (found === undefined) return;
    const start = scan.position;
    if (found === FENCE || found === FENCE_LINE) {
      reply.text(scan.pass(found.length));
      if (yield* scan.until(FENCE_END, reply.text)) reply.text(scan.pass(FENCE_LINE.length));
      fresh = false;
    } else {
      fresh = yield* readCall(found);
      if (!fresh) reply.text(scan.since(start) || scan.pass(found.length));
    }
  }
}
