import { type CallRules, checkOptions, type Grammar, type KnownOptions, type Parser } from '@tenon/core';
import { choice, fixed, optional, regex, replyGrammar, sequence } from '../grammar.ts';
import { patternOf } from '../patterns.ts';
import { createReader } from '../reading/reply.ts';
import type { CallBody } from './call-body.ts';
import { jsonCall } from './json-call.ts';
import { type NamedCall, namedCall } from './named-call.ts';
import { headsOf, startsWithName, taggedReader } from './tagged-reader.ts';

/** A format whose calls each stand between two markers. */
export interface TaggedFormat {
  opener: string;
  closer: string;
  /** What stands between the markers: `{"name": ..., "arguments": ...}`, or a name and then arguments. */
  body: 'json' | NamedCall;
  /** Whitespace that the model writes inside each marker. */
  padding?: string;
  /** Whitespace that the model writes between two calls. */
  separator?: string;
  /** Whitespace that the model may write before its first call. */
  lead?: string;
  /**
   * A regular expression for any whitespace and then one character. The opener opens a call only before a match or
   * a tool's name and a tag, and is prose elsewhere. Without it the opener always opens a call.
   */
  opensBefore?: string;
  /** Markdown's code fences and inline code hold no calls. */
  fences?: boolean;
  /** A named body with no opener is a call too, if it names a tool and a tag follows. */
  openerOptional?: boolean;
  /** Text around all the calls of a reply. */
  block?: { opener: string; closer: string };
  /** The texts of the format that are single tokens. The default is the openers and the closers. */
  markers?: readonly string[];
}

const KNOWN: KnownOptions<TaggedFormat> = {
  opener: 'string',
  closer: 'string',
  body: true,
  padding: 'string',
  separator: 'string',
  lead: 'string',
  opensBefore: 'string',
  fences: 'boolean',
  openerOptional: 'boolean',
  block: 'object',
  markers: 'array',
};

/** A parser's reader, grammar and writer. */
export type CallFormat = Required<Pick<Parser, 'createReader' | 'grammar' | 'writeCalls'>>;

/** The reader, the grammar and the writer of a tagged format. */
export function taggedFormat(format: TaggedFormat): CallFormat {
  checkOptions('taggedFormat()', format, KNOWN);
  checkOptions('the block of taggedFormat()', format.block, { opener: 'string', closer: 'string' });
  const { opener, closer, padding = '', separator = '', block } = format;
  const markers = format.markers ?? [opener, closer, ...(block ? [block.opener.trim(), block.closer.trim()] : [])];
  const body = format.body === 'json' ? jsonCall() : namedCall(format.body, { closer, markers });
  const read = taggedReader(format, body);
  return {
    createReader: ({ tools }) => createReader(tools, (scan, reply) => read(scan, reply, tools)),
    grammar: (rules) => taggedGrammar(format, body, markers, rules),
    writeCalls(calls) {
      const text = calls.map((call) => opener + padding + body.write(call) + padding + closer).join(separator);
      return block ? block.opener + text + block.closer : text;
    },
  };
}

function taggedGrammar(format: TaggedFormat, body: CallBody, markers: readonly string[], rules: CallRules): Grammar {
  const { opener, closer, padding = '', separator, lead, opensBefore, fences, block } = format;
  const inside: Grammar = { type: 'ref', name: 'body' };
  const closing = fixed(padding + closer, markers);
  const triggers = [patternOf(opener) + (opensBefore ? `(?:${opensBefore})` : '')];
  if (block) triggers.push(patternOf(block.opener.trim()));
  const bare = format.openerOptional && format.body !== 'json' ? format.body : undefined;
  const namesTool = `${patternOf(...headsOf(format, rules.tools))}\\s*<`;
  if (bare) triggers.push(patternOf(bare.beforeName ?? '') + namesTool);
  if (opensBefore && startsWithName(format)) triggers.push(`${patternOf(opener)}\\s*${namesTool}`);
  return replyGrammar(rules, {
    rules: { body: body.grammar(rules.tools) },
    call: sequence(fixed(opener + padding, markers), inside, closing),
    // Whitespace that was written before the trigger fired cannot be taken back, so any is allowed.
    triggered: choice(
      sequence(fixed(opener, markers), opensBefore ? regex('\\s*') : padding, inside, closing),
      bare && sequence(inside, optional(closing)),
    ),
    wrap:
      block &&
      ((calls, triggered) => {
        const opening = fixed(block.opener, markers);
        return sequence(triggered ? optional(opening) : opening, calls, fixed(block.closer, markers));
      }),
    separator,
    lead,
    triggers,
    fences,
  });
}
