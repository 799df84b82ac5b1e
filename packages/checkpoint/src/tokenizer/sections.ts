import { BREAK } from './shield.ts';
import type { TokenFinder } from './token-finder.ts';
import type { AddedToken } from './tokenizer-json.ts';

/** Text, which may be empty, and the added token that ends it. */
export interface Section {
  text: string;
  /** Whether nothing came before. */
  first: boolean;
  token: AddedToken | undefined;
}

const WORD = /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}]/u;
const SPACE = /\p{White_Space}/u;

/** Cuts text at its added tokens, leftmost and longest first. No merge crosses one, so sections encode apart. */
export function* sectionsOf(text: string, finder: TokenFinder): Generator<Section> {
  let position = 0;
  for (let found = finder.find(text, 0); found; found = finder.find(text, Math.max(position, found.start + 1))) {
    let { token, start, end } = found;
    // A token of one character has no inside, so its break follows it.
    if (!token || (text[end] === BREAK && [...token.content].length === 1)) continue;
    if (token.single_word && WORD.test(text.charAt(start - 1) + text.charAt(end))) continue;
    while (token.lstrip && start > position && SPACE.test(text.charAt(start - 1))) start--;
    while (token.rstrip && SPACE.test(text.charAt(end))) end++;
    yield { text: text.slice(position, start), first: position === 0, token };
    position = end;
  }
  yield { text: text.slice(position), first: position === 0, token: undefined };
}
