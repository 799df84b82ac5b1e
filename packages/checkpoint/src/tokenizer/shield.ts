import type { TokenFinder } from './token-finder.ts';

// Shielding puts a break after the first character of a marker, and the encoder takes it out once it has looked for
// markers. The rest of the text stays in place, so a template's filters treat it as they would the original. Unicode
// reserves these two noncharacters for such internal use: they have no case, are no whitespace, and JSON leaves them be.

/** Keeps the characters on either side of it from being read as one marker. */
export const BREAK = '\uFDD0';
/** Stands before a break or an escape that the text itself held. */
export const ESCAPE = '\uFDD1';

const RESERVED = /[\uFDD0\uFDD1]/g;
const PLACEHOLDER = /\uFDD1([\uFDD0\uFDD1])|\uFDD0/g;

/** Breaks every marker in the text, overlapping ones too, and the start of one that the next text might finish. */
export function shield(original: string, markers: TokenFinder): string {
  const text = original.replace(RESERVED, `${ESCAPE}$&`);
  const trimmedEnd = text.trimEnd().length;
  let shielded = '';
  let copied = 0;
  for (let found = markers.find(text, 0); found; found = markers.find(text, found.start + 1)) {
    const first = String.fromCodePoint(text.codePointAt(found.start) ?? 0);
    // Where a marker starts like a word, an ordinary last letter would count, and templates compare words.
    const unfinished = found.reach >= trimmedEnd && !/[\p{L}\p{N}\s]/u.test(first);
    if (!found.token && !unfinished) continue;
    shielded += text.slice(copied, found.start + first.length) + BREAK;
    copied = found.start + first.length;
  }
  return shielded + text.slice(copied);
}

/** The text as it was before {@link shield}. */
export function unshield(text: string): string {
  return text.replace(PLACEHOLDER, '$1');
}
