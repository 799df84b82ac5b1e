import { type CallRules, checkOptions, type Grammar, type KnownOptions, type ValueSyntax } from '@tenon/core';
import { patternOf } from './patterns.ts';
import { SLOT, SLOTS } from './slots.ts';

/** A part of a grammar. A string stands for itself, and an absent part for nothing. */
export type GrammarPart = Grammar | string | undefined;

/** These parts in a row. */
export function sequence(...parts: GrammarPart[]): Grammar {
  const items = parts.flatMap((part): Grammar[] => {
    if (!part) return [];
    return [typeof part === 'string' ? { type: 'literal', text: part } : part];
  });
  return items.length === 1 && items[0] ? items[0] : { type: 'sequence', items };
}

/** One of these. Absent ones are left out. */
export function choice(...parts: GrammarPart[]): Grammar {
  const options = parts.filter((part) => part !== undefined).map((part) => sequence(part));
  return options.length === 1 && options[0] ? options[0] : { type: 'choice', options };
}

/** A part from `min` to `max` times. */
export function repeat(part: GrammarPart, min: number, max = Infinity): Grammar {
  if (max === 0) return sequence();
  return { type: 'repeat', item: sequence(part), min, ...(Number.isFinite(max) && { max }) };
}

/** These parts in a row, or nothing. */
export function optional(...parts: GrammarPart[]): Grammar {
  return repeat(sequence(...parts), 0, 1);
}

/** What a regular expression matches. */
export function regex(pattern: string): Grammar {
  return { type: 'regex', pattern };
}

/** A marker: its token where the vocabulary has one, and else its text. */
export function marker(text: string): Grammar {
  return { type: 'marker', text };
}

/** Fixed text, in which each of these markers is its token, and `{{id}}`, `{{index}}` or `{{number}}` may vary. */
export function fixed(text: string, markers: readonly string[]): Grammar {
  if (SLOT.test(text)) {
    return sequence(
      ...text.split(SLOT).map((piece, at) => (at % 2 ? regex(SLOTS.get(piece) ?? '') : fixed(piece, markers))),
    );
  }
  if (markers.length === 0) return sequence(text);
  const pieces = text.split(new RegExp(`(${patternOf(...markers)})`));
  return sequence(...pieces.map((piece, index): GrammarPart => (index % 2 ? marker(piece) : piece)));
}

/** Any one of these tools: the `head` that names it, and then its arguments in this syntax. */
export function anyTool(tools: CallRules['tools'], head: (name: string) => GrammarPart, syntax?: ValueSyntax): Grammar {
  return choice(...tools.map((tool) => sequence(head(tool.name), { type: 'value', ...tool.arguments, syntax })));
}

/** How a family's calls stand in a reply. */
export interface ReplyShape {
  /** Rules that the parts below share, by name. */
  rules?: Record<string, Grammar>;
  /** One call, spelled as the model was trained. */
  call: Grammar;
  /** What stands between two calls when there is no prose. */
  separator: GrammarPart;
  /** What the model may write before its first call. */
  lead?: GrammarPart;
  /** Regular expressions that match where the reader opens a call. */
  triggers: readonly string[];
  fences?: boolean | undefined;
  /** A call as it starts at a trigger, if that allows more than `call` does. */
  triggered?: Grammar;
  /** Puts all the calls into one list or block, which then ends the reply. */
  wrap?: ((calls: Grammar, triggered: boolean) => Grammar) | undefined;
}

const REPLY_SHAPE: KnownOptions<ReplyShape> = {
  rules: 'object',
  call: 'object',
  separator: true,
  lead: true,
  triggers: 'array',
  fences: 'boolean',
  triggered: 'object',
  wrap: 'function',
};

/** The grammar of a reply under any rules, from the shape of its calls. */
export function replyGrammar({ required, maxCalls, answer }: CallRules, shape: ReplyShape): Grammar {
  checkOptions('replyGrammar()', shape, REPLY_SHAPE);
  const { separator, lead, triggers, fences, wrap, triggered } = shape;
  const call: Grammar = { type: 'ref', name: 'call' };
  const calls = sequence(call, repeat(sequence(separator, call), 0, maxCalls - 1));
  const prose = (next?: Grammar): Grammar => ({ type: 'text', triggers, fences, next });
  const withRules = (root: Grammar): Grammar => ({ type: 'rules', rules: { ...shape.rules, call: shape.call }, root });

  if (required || answer)
    return withRules(choice(answer, sequence(lead && optional(lead), wrap?.(calls, false) ?? calls)));
  if (wrap) return withRules(choice(prose(), prose(wrap(calls, true))));
  const step = prose(triggered ?? call);
  const last = Number.isFinite(maxCalls) ? repeat(step, maxCalls, maxCalls) : undefined;
  return withRules(choice(sequence(repeat(step, 0, maxCalls - 1), prose()), last));
}
