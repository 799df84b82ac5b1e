import { checkOptions, type Grammar, type ReasoningParser, type ReplyReader } from '@tenon/core';
import {
  createReader,
  marker,
  matchWords,
  optional,
  patternOf,
  type Reading,
  type Reply,
  regex,
  type Scanner,
  sequence,
  stopsAt,
} from '@tenon/parser-kit';

/** Thought that stands between two markers. */
export interface ThoughtTags {
  opener: string;
  /** Plain text after the opener that belongs to it. */
  label?: string;
  closer: string;
  /** A thought may open anywhere outside a call, and more than once. By default it opens only at the start. */
  anywhere?: boolean;
}

/** All of a reasoning parser but its names and how it is recognised. */
export type ThoughtFormat = Pick<ReasoningParser, 'startsInside' | 'createReader' | 'wrapGrammar' | 'closer'>;

const NEWLINES = /\n*/y;

/** The reader and the grammar of thought between two markers. */
export function taggedThought(tags: ThoughtTags): ThoughtFormat {
  checkOptions('taggedThought()', tags, { opener: 'string', label: 'string', closer: 'string', anywhere: 'boolean' });
  const { opener, label = '', closer } = tags;
  const startsInside = (prompt: string) => prompt.trimEnd().endsWith((opener + label).trimEnd());
  return {
    closer,
    startsInside,
    createReader: (answer, inside) => createReader([], (scan, reply) => readReply(scan, reply, tags, answer, inside)),
    wrapGrammar(answer, prompt) {
      const thought: Grammar = { type: 'text', triggers: [patternOf(closer)], next: marker(closer) };
      const gap = tags.anywhere ? undefined : regex('\\n{0,2}');
      if (startsInside(prompt)) return sequence(thought, gap, answer);
      const unmistakable = withBarredStart(answer, `[ \\t\\r\\n]*${patternOf(opener + label)}`);
      // A prompt that ends in a closed thought has turned thinking off.
      if (prompt.trimEnd().endsWith(closer)) return unmistakable;
      return sequence(optional(gap, marker(opener), label, thought, gap), unmistakable);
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
  const opener = tags.opener + (tags.label ?? '');
  const closers = stopsAt(tags.closer, `\n${tags.closer}`);
  const openers = stopsAt(tags.anywhere ? opener : undefined);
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
  while (yield* scan.until(openers, toAnswer)) {
    scan.pass(opener.length);
    if (answer.insideCall) toAnswer(opener);
    else yield* readThought();
  }
  reply.forward(answer.end(scan.cause ?? 'stop'));
}
