import leven from 'leven';
import { SLOT } from '../slots.ts';

const WORD = /[\p{L}\p{N}_]+/gu;
const IN_NAME = /[\p{L}\p{N}_.-]/u;
const REST_OF_TAG = /^[^<>\n]*(?:>|(?=[<\n]))/;
const TAG = /^\s*<[^<>\n]+(?:>|(?=[<\n]))/;
/** How much longer than its spelling a piece of damaged markup may be, beyond being doubled. */
const SLACK = 12;

/** Whether a word is another one, misspelt or cut short. */
function resembles(word: string, proper: string): boolean {
  if (word.length >= 4 && proper.startsWith(word)) return true;
  const allowed = proper.length >= 7 ? 2 : proper.length >= 3 ? 1 : 0;
  if (Math.abs(word.length - proper.length) > allowed) return false;
  return (
    leven(word.toLowerCase(), proper.toLowerCase()) <= allowed || [...word].sort().join() === [...proper].sort().join()
  );
}

/** A piece of a format's fixed text, and what a model may make of it. Only text that failed to match comes here. */
export class Markup {
  /** How far damaged text can reach. */
  readonly reach: number;
  readonly #text: string;
  readonly #words: readonly string[];
  readonly #signs: ReadonlySet<string>;
  readonly #hasSlot: boolean;

  /** `variants` are other spellings, whose words belong to it too. */
  constructor(text: string, ...variants: string[]) {
    const all = [text, ...variants].join(' ').replace(new RegExp(SLOT, 'g'), ' ');
    this.#text = text.trim();
    this.#words = all.match(WORD) ?? [];
    this.#signs = new Set([...all.replace(WORD, ''), ...'"\'/ \t\r\n']);
    this.#hasSlot = SLOT.test(text);
    this.reach = 2 * text.length + SLACK;
  }

  /** Whether a text holds only this markup's words and signs, however many and in any order. */
  covers(text: string): boolean {
    if (![...text.replace(WORD, '')].every((sign) => this.#signs.has(sign))) return false;
    return (text.match(WORD) ?? []).every((word) => this.#isOwn(word) || (this.#hasSlot && /\d/.test(word)));
  }

  /** Whether a text holds a trace of one of this markup's longer words. */
  tracedIn(text: string): boolean {
    const long = this.#words.filter((word) => word.length >= 4);
    return (text.match(WORD) ?? []).some((word) => long.some((own) => word.includes(own) || resembles(word, own)));
  }

  /** The length of the tags at the start of a text that stand for this markup, which may begin inside a tag. */
  tagsAt(text: string): number | undefined {
    let length = 0;
    if (/^[^<]*>/.test(this.#text)) {
      const rest = REST_OF_TAG.exec(text)?.[0];
      if (rest === undefined || !this.covers(rest)) return undefined;
      length = rest.length;
    } else if (/^["']/.test(text)) length = 1;
    for (let tag = this.#tagAt(text.slice(length)); tag; tag = this.#tagAt(text.slice(length))) length += tag.length;
    return length;
  }

  /** The length of the damaged tag at the end of a text that stands for this markup, or 0. */
  tagEnding(text: string): number {
    for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
      const tag = text.slice(at);
      if (this.tracedIn(tag) && this.covers(tag)) return tag.length;
    }
    return 0;
  }

  #tagAt(text: string): string | undefined {
    const tag = TAG.exec(text)?.[0];
    return tag && this.covers(tag) && this.tracedIn(tag) ? tag : undefined;
  }

  #isOwn(word: string): boolean {
    // Two words may have lost the space between them.
    const joined = (own: string) => word.startsWith(own) && this.#words.includes(word.slice(own.length));
    return this.#words.some((own) => resembles(word, own) || joined(own));
  }
}

/** A declared name, and the length of the text up to the end of the markup after it. */
export interface Head {
  name: string;
  length: number;
}

/**
 * Finds which declared name a text starts with, between damaged markup. `after` gives the length of the markup behind
 * a name, if it is there. With two readings there is none.
 */
export function findHead(
  text: string,
  names: readonly string[],
  before: Markup,
  after: (rest: string, glued: boolean) => number | undefined,
): Head | undefined {
  const heads: Head[] = [];
  for (const name of names.filter(Boolean)) {
    for (let at = text.indexOf(name); at >= 0 && at <= before.reach; at = text.indexOf(name, at + 1)) {
      const lead = text.slice(0, at);
      if (/[\p{L}\p{N}_]$/u.test(lead) && !before.tracedIn(lead)) continue;
      const rest = text.slice(at + name.length);
      const length = before.covers(lead) ? after(rest, IN_NAME.test(rest.charAt(0))) : undefined;
      if (length !== undefined) heads.push({ name, length: at + name.length + length });
    }
  }
  return heads.every(({ name }) => name === heads[0]?.name) ? heads.at(-1) : undefined;
}

/** The length of the longest name, for sizing a look ahead. */
export function longestOf(names: readonly string[]): number {
  return names.reduce((longest, name) => Math.max(longest, name.length), 0);
}
