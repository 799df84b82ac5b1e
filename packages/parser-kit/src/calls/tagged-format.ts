import { type CallRules, checkOptions, type Grammar, type KnownOptions, type Parser, TenonError } from '@tenon/core';
import { choice, fixed, optional, regex, replyGrammar, sequence } from '../grammar.ts';
import { patternOf } from '../patterns.ts';
import { createReader } from '../reading/reply.ts';
import { bodyOf, isNamed } from './body.ts';
import type { CallBody } from './call-body.ts';
import type { TaggedFormat } from './tagged-description.ts';
import { headerOf, headsOf, startsWithName, strayStartsOf, taggedReader } from './tagged-reader.ts';

const KNOWN: KnownOptions<TaggedFormat> = {
  opener: 'string',
  closer: 'string',
  body: true,
  header: 'string',
  single: 'boolean',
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
  const [blockOpener, blockCloser] = [block?.opener.trim() ?? '', block?.closer.trim() ?? ''];
  const markers = format.markers ?? [opener, closer, blockOpener, blockCloser].filter(Boolean);
  const body = bodyOf(format.body, { opener, closer, blockCloser, markers });
  const read = taggedReader(format, body);
  const closing = closer && padding + closer;
  return {
    createReader: ({ tools }) => createReader(tools, (scan, reply) => read(scan, reply, tools)),
    grammar: (rules) => taggedGrammar(format, body, markers, format.single ? { ...rules, maxCalls: 1 } : rules),
    writeCalls(calls) {
      if (format.single && calls.length > 1) {
        throw new TenonError('unsupported', "This model's call format has no form for several calls in one reply.");
      }
      const text = calls
        .map((call, index) => headerOf(format, call.name) + opener + padding + body.write(call, index) + closing)
        .join(separator);
      return block ? block.opener + text + block.closer : text;
    },
  };
}

function taggedGrammar(format: TaggedFormat, body: CallBody, markers: readonly string[], rules: CallRules): Grammar {
  const { opener, closer, padding = '', separator = '', lead, opensBefore, fences, block } = format;
  const spell = (text: string) => fixed(text, markers);
  const inside: Grammar = { type: 'ref', name: 'body' };
  const closing = spell(closer && padding + closer);
  const triggers = [patternOf(opener) + (opensBefore ? `(?:${opensBefore})` : '')];
  if (block) triggers.push(patternOf(block.opener.trim()));
  const bare = format.openerOptional && isNamed(format.body) ? format.body : undefined;
  const namesTool = `${patternOf(...headsOf(format, rules.tools))}\\s*<`;
  if (bare) triggers.push(patternOf(bare.beforeName ?? '') + namesTool);
  if (opensBefore && startsWithName(format)) triggers.push(`${patternOf(opener)}\\s*${namesTool}`);
  const strays = strayStartsOf(format, body, rules.tools);
  if (strays.length > 0) triggers.push(patternOf(...strays));
  // The reader refuses a name that may be only the end of another, and nothing may follow this trigger.
  const named = strays.filter((start) => /^\w/.test(start));
  if (named.length > 0) triggers.push(`[\\w.-]${patternOf(...named)}`);
  const headed = (tool: CallRules['tools'][number]) =>
    sequence(spell(headerOf(format, tool.name) + opener + padding), body.grammar([tool]));
  return replyGrammar(rules, {
    rules: { body: body.grammar(rules.tools) },
    call: sequence(
      format.header ? choice(...rules.tools.map(headed)) : sequence(spell(opener + padding), inside),
      closing,
    ),
    // Whitespace that was written before the trigger fired cannot be taken back, so any is allowed.
    triggered: choice(
      sequence(spell(opener), opensBefore ? regex('\\s*') : padding, inside, closing),
      bare || strays.length > 0 ? sequence(inside, optional(closing)) : undefined,
    ),
    wrap:
      block &&
      ((calls, triggered) => {
        const opening = spell(block.opener);
        return sequence(triggered ? optional(opening) : opening, calls, spell(block.closer));
      }),
    separator: spell(separator),
    lead: lead && spell(lead),
    triggers,
    fences,
  });
}
