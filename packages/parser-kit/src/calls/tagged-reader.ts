import type { ToolDefinition } from '@tenon/core';
import { readProse } from '../reading/prose.ts';
import { searchOutsideStrings } from '../reading/recovery.ts';
import { type Reply, trialDraft } from '../reading/reply.ts';
import { ahead, matchWords, type Reading, type Scanner, stopsAt, wordsOf } from '../reading/scanner.ts';
import { isNamed } from './body.ts';
import type { CallBody } from './call-body.ts';
import type { TaggedFormat } from './tagged-description.ts';

const ANY_SPACE = /\s*/y;
/** What follows a body that closed too early, as against prose after a call that only lacks its closer. */
const BODY_GOES_ON = /[,:"{}[\]()]/;

/** Each tool's name with the text that follows it, for the places where only a known name opens a call. */
export function headsOf({ body }: TaggedFormat, tools: readonly { name: string }[]): string[] {
  return isNamed(body) ? tools.map(({ name }) => name + (body.beforeArguments ?? '').trim()) : [];
}

/** Whether the name follows the opener directly. */
export function startsWithName({ body }: TaggedFormat): boolean {
  return isNamed(body) && !body.beforeName;
}

/** The texts that start a call to one of these tools although its opener is missing. */
export function strayStartsOf(format: TaggedFormat, body: CallBody, tools: readonly { name: string }[]): string[] {
  const starts = tools.flatMap(({ name }) => body.starts(name).map((start) => start.trimStart()));
  const bare = format.openerOptional && isNamed(format.body) ? format.body.beforeName : undefined;
  return starts.filter((start) => !(bare && start.startsWith(bare)) && (format.closer !== '' || start.includes('<')));
}

/** The header of a call to this tool. */
export function headerOf({ header = '' }: TaggedFormat, name: string): string {
  return header.replaceAll('{{name}}', () => name);
}

/** Makes the step that reads a reply in a tagged format. */
export function taggedReader(
  format: TaggedFormat,
  body: CallBody,
): (scan: Scanner, reply: Reply, tools: readonly ToolDefinition[]) => Reading<void> {
  const { opener, closer, fences } = format;
  const opensBefore = format.opensBefore ? new RegExp(`^(?:${format.opensBefore})$`) : undefined;
  const [blockOpener, blockCloser] = [format.block?.opener.trim(), format.block?.closer.trim()];
  const bareOpener = format.openerOptional && isNamed(format.body) ? format.body.beforeName : undefined;
  const openers = [opener, blockOpener, bareOpener];
  const boundaries = [closer, blockCloser, ...openers].filter(Boolean);
  const boundaryStops = stopsAt(...boundaries);
  const searchBoundary = searchOutsideStrings(body.dialect, ...boundaries);
  const separator = wordsOf(format.separator ?? '');

  return (scan, reply, tools) => {
    const heads = headsOf(format, tools).sort((a, b) => b.length - a.length);
    const strays = new Set(strayStartsOf(format, body, tools));
    const headed = format.header ? tools.map(({ name }) => headerOf(format, name).trimStart() + opener) : [];
    let triedUpTo = -1;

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

    /** With no tag in it, the start of a call may be prose, unless the closer follows or it is all that is said. */
    function* strayOpens(found: string): Reading<boolean> {
      const start = scan.position;
      if (found.includes('<')) return true;
      // A start inside the text of one that was tried is part of that, and trying each would take quadratic time.
      if (start < triedUpTo) return false;
      const whole = yield* body.read(scan, trialDraft(tools));
      triedUpTo = scan.position;
      if (whole && (yield* matchWords(scan, [closer]))) return true;
      return isNamed(format.body) && reply.isBlank;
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
      if (closer === '' || (yield* matchWords(scan, [closer]))) return true;
      const end = scan.position;
      yield* scan.space();
      if (BODY_GOES_ON.test(yield* scan.peek())) return false;
      const next = yield* toBoundary(() => scan.until(boundaryStops));
      scan.rewind(end);
      return next === undefined ? scan.cause === 'stop' : next !== closer;
    }

    function* readCall(found: string): Reading<boolean> {
      const isStray = strays.has(found);
      if (!(yield* ahead(scan, isStray ? strayOpens(found) : opens(found)))) return false;
      const start = scan.position;
      const isBare = isStray || found === bareOpener;
      if (!isBare) scan.pass(found.length);
      if (found === blockOpener) {
        if (blockCloser && (yield* matchWords(scan, [blockCloser]))) return true;
        yield* matchWords(scan, [opener]);
      }
      const call = reply.draft();
      // The name may be only the end of another.
      const isDoubtful = isStray && start > 0 && /^\w[\w.-]/.test(found.charAt(0) + scan.since(start - 1));
      if (!isDoubtful && (yield* body.read(scan, call)) && (found === bareOpener || (yield* closes()))) {
        call.accept();
        if (closer) yield* matchWords(scan, [closer]);
        yield* passBetweenCalls();
        return true;
      }
      if (scan.position === start) scan.pass(1);
      const boundary = yield* toBoundary(() => searchBoundary(scan), isBare ? undefined : bareOpener);
      if (boundary === closer) scan.pass(closer.length);
      if (blockCloser) yield* matchWords(scan, [blockCloser]);
      call.reject(start, boundary !== undefined);
      return true;
    }

    /** The block's closer, and what separates two calls, are syntax. */
    function* passBetweenCalls(): Reading<void> {
      if (blockCloser ? yield* matchWords(scan, [blockCloser]) : separator.length === 0) return;
      const end = scan.position;
      yield* matchWords(scan, separator);
      yield* scan.space();
      if (!(yield* scan.sees(opener, ...headed))) scan.rewind(end);
    }

    return readProse(scan, reply, { openers: [...openers, ...headed, ...strays], fences, readCall });
  };
}
