import type { MemberSyntax } from '@tenon/core';
import { characterRun } from '../patterns.ts';
import { findHead, longestOf, Markup } from '../reading/drift.ts';
import { matchWords, type Reading, type Scanner, wordsOf } from '../reading/scanner.ts';

/** A member's key, and what the markup around it says. */
export interface MemberHead {
  key: string;
  /** What the syntax itself says of the value, if it says anything. */
  isString?: boolean | undefined;
}

/** The steps over a member's key and the markup around it. Each stays put if it finds none. */
export interface MemberHeads {
  /** Spelled as the syntax says, with any key. */
  exact(scan: Scanner): Reading<MemberHead | undefined>;
  /** A declared key in markup that is partly missing, doubled or misspelt. */
  damaged(scan: Scanner, keys: readonly string[]): Reading<MemberHead | undefined>;
}

/** `end` is the first word after the members. */
export function memberHeads(members: MemberSyntax, end: string): MemberHeads {
  const { before, between, rawStrings, betweenByType = {} } = members;
  const others = [between, ...Object.values(betweenByType)];
  const [opening, beforeOthers] = [wordsOf(before), others.map(wordsOf)];
  const beforeString = rawStrings?.between === undefined ? undefined : wordsOf(rawStrings.between);
  const keyRun = characterRun(`\n${between.trim().charAt(0)}${before ? '<' : '()[],'}`);
  const [lead, middle] = [new Markup(before, 'name='), new Markup(between, rawStrings?.between ?? '', ...others)];

  /** The whitespace between a key's closing tag and the value's opening one. */
  const gap = /^<[^<>]*>(\s+)</.exec(between)?.[1] ?? '';

  function afterKey(rest: string, glued: boolean): number | undefined {
    const [upToCloser = ''] = rest.split(members.after.trim(), 1);
    const length = glued ? undefined : middle.tagsAt(upToCloser);
    if (length === undefined || (length === 0 && !(between.startsWith('>') && rest.startsWith('\n')))) return undefined;
    const value = upToCloser.slice(length);
    // What is left of a tag must not pass for the start of the value, and a key alone is no member.
    const [start = ''] = /^\s*<?[^\s<]*/.exec(value) ?? [];
    if (middle.tracedIn(start) || start.startsWith('>') || value.trimStart().startsWith(end)) return undefined;
    const lacksOpener = rest.slice(0, length).split('<').length === 2;
    return lacksOpener && value.startsWith(gap) ? length + gap.length : length;
  }

  return {
    *exact(scan) {
      const start = scan.position;
      const key = (yield* matchWords(scan, opening)) && (yield* scan.take(keyRun)).trim();
      if (key && beforeString && (yield* matchWords(scan, beforeString))) return { key, isString: true };
      for (const words of key ? beforeOthers : []) {
        if (key && (yield* matchWords(scan, words))) return { key, isString: beforeString && false };
      }
      scan.rewind(start);
      return undefined;
    },
    *damaged(scan, keys) {
      if (!rawStrings || keys.length === 0) return undefined;
      const head = findHead(yield* scan.peek(lead.reach + longestOf(keys) + middle.reach), keys, lead, afterKey);
      if (head) scan.pass(head.length);
      return head && { key: head.name };
    },
  };
}
