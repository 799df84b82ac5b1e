import type { Dialect } from '../values/dialect.ts';
import { type Quote, wordRunsOn } from '../values/strings.ts';
import { type Reading, type Scanner, stopsAt } from './scanner.ts';

/**
 * Makes the step that looks for the end of a broken call. It moves up to the next of these texts that stands outside
 * a string, and returns it. A quote that never closes, or whose partner opens another string, is taken for a stray.
 */
export function searchOutsideStrings(
  { quotes }: Dialect,
  ...texts: (string | undefined)[]
): (scan: Scanner) => Reading<string | undefined> {
  // A triple quote is three plain ones here, which keeps the search linear.
  const plain = quotes.filter(({ mark, escapes }) => escapes === 'none' || mark.length === 1);
  const escaped = plain.filter(({ escapes }) => escapes !== 'none').map(({ mark }) => `\\${mark}`);
  const stops = stopsAt(...texts, ...plain.map(({ mark }) => mark), ...escaped, '\\\\');
  return function* (scan) {
    for (;;) {
      const found = yield* scan.until(stops);
      if (found === undefined || texts.includes(found)) return found;
      scan.pass(found.length);
      const inside = scan.position;
      const quote = plain.find(({ mark }) => mark === found);
      if (quote && !(yield* skipString(scan, quote))) scan.rewind(inside);
    }
  };
}

function* skipString(scan: Scanner, { stops, mark }: Quote): Reading<boolean> {
  for (let found = yield* scan.until(stops); found; found = yield* scan.until(stops)) {
    if (found === mark) {
      scan.pass(mark.length);
      return !(yield* wordRunsOn(scan));
    }
    scan.pass((yield* scan.peek(2)).length);
  }
  return false;
}
