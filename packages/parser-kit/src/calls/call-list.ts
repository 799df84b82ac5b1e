import { checkOptions } from '@tenon/core';
import { searchOutsideStrings } from '../reading/recovery.ts';
import type { Reply } from '../reading/reply.ts';
import { matchWords, type Reading, type Scanner } from '../reading/scanner.ts';
import type { CallBody } from './call-body.ts';

/**
 * Makes the step that reads the calls of a list, from after its `[` to after its `]`. A broken call runs to the comma
 * that ends it, and keeps the list's own text on either side, from `start`, if it is the first or the last.
 */
export function callListReader(
  body: Pick<CallBody, 'read' | 'dialect'>,
  markers: { opener?: string; closer?: string } = {},
): (scan: Scanner, reply: Reply, start: number) => Reading<void> {
  checkOptions('callListReader()', markers, { opener: 'string', closer: 'string' });
  const { opener, closer } = markers;
  const search = searchOutsideStrings(body.dialect, ...'()[]{},', opener);

  /** Brackets are counted from the call's start, but it cannot end before the fault, or text would be read twice. */
  function* skipBroken(scan: Scanner, itemStart: number): Reading<string | undefined> {
    const fault = scan.position;
    scan.rewind(itemStart);
    let [squares, others] = [0, 0];
    for (let found = yield* search(scan); found; found = yield* search(scan)) {
      const ends = found === opener || (squares <= 0 && (found === ']' || (found === ',' && others <= 0)));
      if (ends && scan.position >= fault) return found;
      if (found === '[' || found === ']') squares += found === '[' ? 1 : -1;
      else if (found !== ',' && found !== opener) others += '({'.includes(found) ? 1 : -1;
      scan.pass(found.length);
    }
    return undefined;
  }

  return function* (scan, reply, listStart) {
    for (let start = listStart; ; start = scan.position) {
      const itemStart = scan.position;
      const call = reply.draft();
      let whole = yield* body.read(scan, call);
      if (whole) yield* scan.space();
      whole &&= Boolean(yield* scan.sees(',', ']')) || (yield* scan.stopped());
      const next = whole ? yield* scan.peek() : yield* skipBroken(scan, itemStart);
      if (whole) call.accept();
      else if (next === ',') call.reject(start, true);

      const goesOn = next === ',' && (yield* scan.match(','));
      const closed = yield* matchWords(scan, [']']);
      if (closed && closer) yield* matchWords(scan, [closer]);
      if (!whole && next !== ',') call.reject(start, next !== undefined);
      if (closed || !goesOn) return;
      yield* scan.space();
      if ((yield* scan.peek()) === '') return;
    }
  };
}
