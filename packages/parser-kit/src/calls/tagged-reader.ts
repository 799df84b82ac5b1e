import type { ToolDefinition } from '@tenon/core';
import { readProse } from '../reading/prose.ts';
import { searchOutsideStrings } from '../reading/recovery.ts';
import type { Reply } from '../reading/reply.ts';
import { ahead, matchWords, type Reading, type Scanner, stopsAt } from '../reading/scanner.ts';
import type { CallBody } from './call-body.ts';
import type { TaggedFormat } from './tagged-format.ts';

const ANY_SPACE = /\s*/y;
/** What follows a body that closed too early, as against prose after a call that only lacks its closer. */
const BODY_GOES_ON = /[,:"{}[\]()]/;

/** Each tool's name with the text that follows it, for the places where only a known name opens a call. */
export function headsOf({ body }: TaggedFormat, tools: readonly { name: string }[]): string[] {
  return body === 'json' ? [] : tools.map(({ name }) => name + (body.beforeArguments ?? '').trim());
}

/** Whether the name follows the opener directly. */
export function startsWithName({ body }: TaggedFormat): boolean {
  return body !== 'json' && !body.beforeName;
}

/** Makes the step that reads a reply in a tagged format. */
export function taggedReader(
  format: TaggedFormat,
  body: CallBody,
): (scan: Scanner, reply: Reply, tools: readonly ToolDefinition[]) => Reading<void> {
  const { opener, closer, fences } = format;
  const opensBefore = format.opensBefore ? new RegExp(`^(?:${format.opensBefore})$`) : undefined;
  const [blockOpener, blockCloser] = [format.block?.opener.trim(), format.block?.closer.trim()];
  const bare = format.openerOptional && format.body !== 'json' ? format.body : undefined;
  const bareOpener = bare?.beforeName;
  const openers = [opener, blockOpener, bareOpener];
  const boundaries = [closer, blockCloser, ...openers];
  const boundaryStops = stopsAt(...boundaries);
  const searchBoundary = searchOutsideStrings(body.dialect, ...boundaries);

  return (scan, reply, tools) => {
    const heads = headsOf(format, tools).sort((a, b) => b.length - a.length);

    function* namesTool(): Reading<boolean> {
      const head = yield* scan.sees(...heads);
      if (!head) return false;
      scan.pass(head.length);
      yield* scan.take(ANY_SPACE);
      const next = yield* scan.peek();
      return next === '<' || (next === '' && scan.cause === 'length');
    }

    function* opens(found: string): Reading<boolean> {
      scan.pass(found.length);
      if (found === bareOpener) return yield* namesTool();
      if (found !== opener || !opensBefore) return true;
      const space = yield* scan.take(ANY_SPACE);
      return opensBefore.test(space + (yield* scan.peek())) || (startsWithName(format) && (yield* namesTool()));
    }

    /** Moves up to the next closer, or opener that opens a call, and returns it. */
    function* toBoundary(search: () => Reading<string | undefined>, skipped?: string): Reading<string | undefined> {
      for (;;) {
        const found = yield* search();
        if (!found || (found !== skipped && (yield* ahead(scan, opens(found))))) return found;
        scan.pass(found.length);
      }
    }

    /** After a whole body: moves past the closer, or finds that the model went on without one. */
    function* closes(): Reading<boolean> {
      if (yield* matchWords(scan, [closer])) return true;
      const end = scan.position;
      yield* scan.space();
      if (BODY_GOES_ON.test(yield* scan.peek())) return false;
      const next = yield* toBoundary(() => scan.until(boundaryStops));
      scan.rewind(end);
      return next === undefined ? scan.cause === 'stop' : next !== closer;
    }

    function* readCall(found: string): Reading<boolean> {
      if (!(yield* ahead(scan, opens(found)))) return false;
      const start = scan.position;
      const call = reply.draft();
      const isBare = found === bareOpener;
      if (!isBare) scan.pass(found.length);
      const opened = found !== blockOpener || (yield* matchWords(scan, [opener]));
      const whole = opened && (yield* body.read(scan, call)) && (isBare || (yield* closes()));
      if (whole) {
        call.accept();
        if (isBare) yield* matchWords(scan, [closer]);
        yield* passBlockText();
        return true;
      }
      const boundary = yield* toBoundary(() => searchBoundary(scan), isBare ? undefined : bareOpener);
      if (boundary === closer) scan.pass(closer.length);
      if (blockCloser) yield* matchWords(scan, [blockCloser]);
      call.reject(start, boundary !== undefined);
      return true;
    }

    /** The block's closer, and whitespace between its calls, are syntax. */
    function* passBlockText(): Reading<void> {
      if (!blockCloser || (yield* matchWords(scan, [blockCloser]))) return;
      if (yield* ahead(scan, matchWords(scan, [opener]))) yield* scan.space();
    }

    return readProse(scan, reply, { openers, fences, readCall });
  };
}
