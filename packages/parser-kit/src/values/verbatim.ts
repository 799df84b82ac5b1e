import type { MemberSyntax } from '@tenon/core';
import { longestOf, Markup } from '../reading/drift.ts';
import { ahead, matchWords, type Reading, type Scanner, stopsAt, wordsOf } from '../reading/scanner.ts';
import type { MemberHeads } from './member-head.ts';

/** What stands around the members of a call. */
export interface MembersFrame {
  /** The first word after the members. */
  end: string;
  /** The words that may follow it: the closers of the call and of its block. */
  closers: readonly string[];
  /** The words from a call's opener up to its name. */
  opening: readonly string[];
}

/** The steps over one verbatim value. Each leaves the cursor after the value's closing tag, if it has one. */
export interface Verbatim {
  /** Hands on the value as it comes. If it ended, returns the end of what was handed on that was markup after all. */
  read(sink: (text: string) => void): Reading<string | undefined>;
  /** Whether the value's closing tag is next, after any whitespace. */
  close(): Reading<boolean>;
}

/** The markup that opens a value, where it is more than punctuation, so that it can be told if it is doubled. */
export function valueOpeners({ between, betweenByType = {}, rawStrings }: MemberSyntax): string[] {
  const typed = rawStrings?.between === undefined ? [] : [rawStrings.between, between, ...Object.values(betweenByType)];
  return [...typed.map((text) => text.trim()), ...(/<[\w|][^<>]*>$/.exec(between.trim()) ?? [])];
}

/** The first marker of a closing tag that is made of several, which a model may write twice. */
function stutterOf({ after }: MemberSyntax): string | undefined {
  return /^<[^<>]+>(?=\S)/.exec(after.trim())?.[0];
}

/** The texts that {@link verbatimReader} could take for markup, so that no grammar or writer may put one in a value. */
export function markupOf(members: MemberSyntax, { end, opening }: MembersFrame): string[] {
  const wrapper = members.rawStrings?.wrapper;
  const texts = [
    members.after.trim(),
    wordsOf(members.before)[0],
    ...valueOpeners(members),
    stutterOf(members),
    wrapper?.opener,
    wrapper?.closer,
  ];
  // The end counts only before a closer or the next call. Where a tag follows the opener, the opener alone is harmless.
  const call = opening.findLast((word) => word.startsWith('<')) ?? opening[0];
  return [...texts, end, call].filter((text): text is string => Boolean(text));
}

export function verbatimReader(members: MemberSyntax, frame: MembersFrame, heads: MemberHeads) {
  const { end, closers, opening } = frame;
  const { wrapper } = members.rawStrings ?? {};
  const [before, separator] = [wordsOf(members.before), wordsOf(members.separator)];
  const closing = members.after.trim();
  const [trimsStart, trimsEnd] = [members.between.endsWith('\n'), members.after.startsWith('\n')];
  const stopsFor = (...tags: (string | undefined)[]) =>
    stopsAt(...tags.flatMap((tag) => (tag && trimsEnd ? [tag, `\n${tag}`] : [tag])));
  const stutter = stutterOf(members);
  const stops = stopsFor(closing, before[0], end, opening[0], stutter && stutter + closing);
  const wrapperEnd = stopsAt(wrapper?.closer);
  const [closingTag, endTag] = [new Markup(closing, members.between), new Markup(end)];
  const enders = [end, ...closers, opening[0] ?? ''].filter(Boolean);
  const keyEnd = members.between.trim().charAt(0);

  return (scan: Scanner, keys: readonly string[], tools: readonly string[]): Verbatim => {
    function* membersGoOn(): Reading<boolean> {
      yield* matchWords(scan, separator);
      yield* scan.space();
      if ((yield* scan.sees(...enders)) || (yield* scan.stopped()) || (yield* matchWords(scan, before))) return true;
      return Boolean((yield* heads.damaged(scan, keys)) ?? endTag.tagsAt(yield* scan.peek(endTag.reach)));
    }

    function* close(): Reading<boolean> {
      const start = scan.position;
      if (yield* matchWords(scan, [closing])) {
        if (yield* ahead(scan, membersGoOn())) return true;
        if ((yield* matchWords(scan, [closing])) && (yield* ahead(scan, membersGoOn()))) return true;
      }
      scan.rewind(start);
      return false;
    }

    /** After a closing tag that would be data: whether a declared key follows, in markup beyond recognition. */
    function* hidesMember(): Reading<boolean> {
      yield* matchWords(scan, [closing]);
      yield* scan.space();
      const reach = members.before.length + 4;
      const line = (yield* scan.peek(reach + longestOf(keys) + 1)).split('\n', 1)[0] ?? '';
      return keys.some((key) => line.slice(0, reach + key.length + 1).includes(key + keyEnd));
    }

    /** Whether the value ends here although its closing tag has not come. */
    function* endsUnclosed(tag: string): Reading<boolean> {
      if (tag === before[0]) return keys.includes((yield* heads.exact(scan))?.key ?? '');
      if (tag !== end || !(yield* matchWords(scan, [end]))) return false;
      yield* scan.space();
      return (yield* scan.stopped()) || Boolean(yield* scan.sees(...enders.slice(1)));
    }

    function* opensCall(): Reading<boolean> {
      if (!(yield* matchWords(scan, opening))) return false;
      yield* scan.space();
      return Boolean(yield* scan.sees(...tools));
    }

    /** What must be taken back of an unclosed value, or nothing if it may end in part of a tag. */
    function damagedCloser(start: number): string | undefined {
      const tail = scan.since(Math.max(start, scan.position - closingTag.reach));
      const layout = members.after.endsWith('\n') && !trimsEnd && tail.endsWith('\n') ? 1 : 0;
      const length = closingTag.tagEnding(tail);
      if (length > 0) return tail.slice(-length - (trimsEnd && tail.at(-length - 1) === '\n' ? 1 : 0));
      const [last = ''] = /\S*\s*$/.exec(tail) ?? [];
      // A blank line may be the value's own, or what is left of the closing tag's.
      if (trimsEnd && tail.endsWith('\n')) return undefined;
      return closingTag.tracedIn(last) && /[<>/]/.test(last) ? undefined : tail.slice(tail.length - layout);
    }

    function* readWrapped(closer: string, sink: (text: string) => void): Reading<string | undefined> {
      while (yield* scan.until(wrapperEnd, sink)) {
        scan.pass(closer.length);
        if (yield* close()) return '';
        if (yield* ahead(scan, membersGoOn())) return '';
        sink(closer);
      }
      return undefined;
    }

    function* read(sink: (text: string) => void): Reading<string | undefined> {
      if (wrapper && (yield* scan.match(wrapper.opener))) return yield* readWrapped(wrapper.closer, sink);
      // The first newline stays in view, as it may also be the one that starts a closing line.
      let skip = trimsStart && (yield* scan.peek()) === '\n' ? 1 : 0;
      const start = scan.position + skip;
      const add = (text: string) => {
        sink(skip ? text.slice(1) : text);
        skip = 0;
      };
      for (let found = yield* scan.until(stops, add); found; found = yield* scan.until(stops, add)) {
        const tag = found.trimStart();
        if (stutter && tag === stutter + closing) {
          scan.pass(stutter.length);
          continue;
        }
        if (tag === closing) {
          if (yield* close()) return '';
          if (yield* ahead(scan, hidesMember())) return undefined;
        } else if (yield* ahead(scan, endsUnclosed(tag))) return scan.position < start ? '' : damagedCloser(start);
        else if (tag === opening[0] && (yield* ahead(scan, opensCall()))) return undefined;
        add(scan.pass(found.length));
      }
      return undefined;
    }
    return { read, close };
  };
}
