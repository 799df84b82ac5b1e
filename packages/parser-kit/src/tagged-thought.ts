import { checkOptions, type Grammar, type KnownOptions, type ReasoningParser, type ReplyReader } from '@tenon/core';
import { fixed, optional, regex, sequence } from './grammar.ts';
import { patternOf } from './patterns.ts';
import { createReader, type Reply } from './reading/reply.ts';
import { matchWords, type Reading, type Scanner, stopsAt } from './reading/scanner.ts';

/** Thought that stands between two markers. */
export interface ThoughtTags {
  opener: string;
  /** Plain text after the opener that belongs to it. */
  label?: string;
  closer: string;
  /** A thought may open anywhere outside a call, and more than once. By default it opens only at the start. */
  anywhere?: boolean;
  /** Text around the answer, which is no part of it. */
  answer?: { opener: string; closer: string };
  /** Markers of the reply's structure, which are dropped wherever they stand outside a thought or a call. */
  frames?: readonly string[];
  /** The texts of the format that are single tokens. The default is the openers and the closers. */
  markers?: readonly string[];
}

/** All of a reasoning parser but its names and how it is recognised. */
export type ThoughtFormat = Pick<ReasoningParser, 'startsInside' | 'createReader' | 'wrapGrammar' | 'closer'>;

const KNOWN: KnownOptions<ThoughtTags> = {
  opener: 'string',
  label: 'string',
  closer: 'string',
  anywhere: 'boolean',
  answer: 'object',
  frames: 'array',
  markers: 'array',
};
const NEWLINES = /\n*/y;

/** The reader and the grammar of thought between two markers. */
export function taggedThought(tags: ThoughtTags): ThoughtFormat {
  checkOptions('taggedThought()', tags, KNOWN);
  checkOptions('the answer of taggedThought()', tags.answer, { opener: 'string', closer: 'string' });
  const { opener, label = '', closer, answer: frame } = tags;
  const markers =
    tags.markers ??
    [opener, closer, frame?.opener ?? '', frame?.closer ?? ''].map((text) => text.trim()).filter(Boolean);
  const spell = (text: string) => fixed(text, markers);
  const framed = (answer: Grammar) =>
    frame
      ? sequence(frame.opener && optional(spell(frame.opener)), answer, frame.closer && optional(spell(frame.closer)))
      : answer;
  const startsInside = (prompt: string) => prompt.trimEnd().endsWith((opener + label).trimEnd());
  return {
    closer,
    startsInside,
    createReader: (answer, inside) => createReader([], (scan, reply) => readReply(scan, reply, tags, answer, inside)),
    wrapGrammar(answer, prompt) {
      const thought: Grammar = { type: 'text', triggers: [patternOf(closer)], next: spell(closer) };
      const gap = tags.anywhere ? undefined : regex('\\n{0,2}');
      if (startsInside(prompt)) return sequence(thought, gap, framed(answer));
      const unmistakable = framed(withBarredStart(answer, `[ \\t\\r\\n]*${patternOf(opener.trimStart() + label)}`));
      // A prompt that ends in a closed thought has turned thinking off.
      if (prompt.trimEnd().endsWith(closer)) return unmistakable;
      return sequence(optional(gap, spell(opener), label, thought, gap), unmistakable);
    },
  };
}

/**
 * Keeps a thought from also passing for the answer's prose. A code fence left open in it would then seem to cover the
 * calls after it, which the reader still reads.
 */
function withBarredStart(grammar: Grammar, barredStart: string): Grammar {
  const inner = (part: Grammar) => withBarredStart(part, barredStart);
  switch (grammar.type) {
    case 'text':
      return grammar.fences ? { barredStart, ...grammar } : grammar;
    case 'sequence':
      return { ...grammar, items: grammar.items.map(inner) };
    case 'choice':
      return { ...grammar, options: grammar.options.map(inner) };
    case 'repeat':
      return { ...grammar, item: inner(grammar.item) };
    case 'rules':
      return { ...grammar, root: inner(grammar.root) };
    default:
      return grammar;
  }
}

function* readReply(
  scan: Scanner,
  reply: Reply,
  tags: ThoughtTags,
  answer: ReplyReader,
  inside: boolean,
): Reading<void> {
  const opener = tags.opener.trimStart() + (tags.label ?? '');
  const closers = stopsAt(tags.closer, `\n${tags.closer}`);
  const always = [tags.anywhere ? opener : undefined, ...(tags.frames ?? [])];
  let stops = stopsAt(...always, tags.answer?.closer);
  const toAnswer = (text: string) => reply.forward(answer.push(text));

  /** The newlines that frame a thought are layout. They are kept only between one thought and the next. */
  let gap: string | undefined;
  function* readThought(): Reading<void> {
    const lead = yield* scan.take(NEWLINES);
    if (gap !== undefined) reply.reasoning(gap + lead);
    const closer = (yield* scan.until(closers, reply.reasoning)) ?? '';
    gap = scan.pass(closer.length).slice(0, -tags.closer.length);
    if (!tags.anywhere) yield* scan.take(NEWLINES);
  }

  if ((yield* matchWords(scan, [opener])) || inside) yield* readThought();
  if (tags.answer?.opener && (yield* matchWords(scan, [tags.answer.opener.trim()]))) yield* scan.take(NEWLINES);
  for (let found = yield* scan.until(stops, toAnswer); found; found = yield* scan.until(stops, toAnswer)) {
    scan.pass(found.length);
    if (answer.insideCall) toAnswer(found);
    else if (found === opener) yield* readThought();
    else if (found === tags.answer?.closer) stops = stopsAt(...always);
  }
  reply.forward(answer.end(scan.cause ?? 'stop'));
}
