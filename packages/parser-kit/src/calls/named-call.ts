import { isDeepStrictEqual } from 'node:util';
import { type CallRules, checkOptions, type KnownOptions, type ValueSyntax } from '@tenon/core';
import { anyTool, fixed, sequence } from '../grammar.ts';
import { characterRun } from '../patterns.ts';
import { findHead, longestOf, Markup } from '../reading/drift.ts';
import { ahead, matchWords, type Reading, type Scanner, wordsOf } from '../reading/scanner.ts';
import { fillSlots, SLOT } from '../slots.ts';
import { dialectOf } from '../values/dialect.ts';
import { membersReader } from '../values/read-members.ts';
import { readObject } from '../values/read-value.ts';
import { type MembersFrame, markupOf } from '../values/verbatim.ts';
import { inexpressible, writeArguments } from '../values/write-value.ts';
import type { CallBody } from './call-body.ts';
import { SPACED_JSON } from './json-call.ts';

/**
 * A name and then arguments, with fixed text around them. The reader takes any whitespace between the fixed words.
 * In that text `{{id}}` stands for an id, and `{{index}}` or `{{number}}` for the call's place from 0 or from 1.
 */
export interface NamedCall {
  beforeName?: string;
  beforeArguments?: string;
  afterArguments?: string;
  /** How the arguments are spelled. The default is JSON. */
  syntax?: ValueSyntax;
}

/** The markers around a body, which it must know to tell where it ends and which of its texts are tokens. */
export interface CallFrame {
  opener?: string | undefined;
  closer?: string | undefined;
  blockCloser?: string | undefined;
  markers?: readonly string[] | undefined;
}

const KNOWN: KnownOptions<NamedCall> = {
  beforeName: 'string',
  beforeArguments: 'string',
  afterArguments: 'string',
  syntax: 'object',
};

const FRAME: KnownOptions<CallFrame> = { opener: 'string', closer: 'string', blockCloser: 'string', markers: 'array' };

const SYNTAX: KnownOptions<ValueSyntax> = {
  markers: 'array',
  stringDelimiter: 'string',
  escapes: ['json', 'python'],
  bareKeys: 'boolean',
  literals: 'object',
  whitespace: ['bounded', 'spaced', 'none'],
  members: 'object',
};

/** The body of a call that starts with its name. */
export function namedCall(shape: NamedCall, frame: CallFrame = {}): CallBody {
  checkOptions('namedCall()', shape, KNOWN);
  checkOptions('the syntax of namedCall()', shape.syntax, SYNTAX);
  checkOptions('the frame of namedCall()', frame, FRAME);
  const { opener = '', closer, blockCloser, markers = [] } = frame;
  const { beforeName = '', beforeArguments = '', afterArguments = '' } = shape;
  const [opening, middle, ending] = [wordsOf(beforeName), wordsOf(beforeArguments), wordsOf(afterArguments)];
  const [last] = afterArguments.trim().split(/\s/);
  const [end = '', ...closers] = [last, closer, blockCloser].filter((text): text is string => Boolean(text));
  const around: MembersFrame = { end, closers, opening: opener ? [opener, ...opening] : [] };
  const syntax = withoutMarkup(shape.syntax ?? SPACED_JSON, around);
  const { members } = syntax;
  const dialect = dialectOf(syntax);
  const nameRun = characterRun(`\n"<>()[]{}${beforeArguments.trim().charAt(0)}`);
  const onlySchemaTypes = members?.rawStrings && members.rawStrings.between === undefined;
  const readMembers = members && membersReader(members, dialect, around);
  const [lead, trail, endTag] = [
    new Markup(beforeName, opener, 'name='),
    new Markup(beforeArguments),
    new Markup(afterArguments),
  ];

  const isName = (name: string): boolean => {
    nameRun.lastIndex = 0;
    return name !== '' && nameRun.exec(name)?.[0].trim() === name;
  };
  const checked = (name: string): string => {
    if (!isName(name)) throw inexpressible('tool name', name);
    return name;
  };

  function* exactHead(scan: Scanner): Reading<string | undefined> {
    if (!(yield* matchWords(scan, opening))) return undefined;
    yield* scan.space();
    const name = (yield* scan.take(nameRun)).trim();
    if (!name || !(yield* matchWords(scan, middle))) return undefined;
    // With nothing after it, the name may be half of one, or a sentence.
    return (yield* scan.peek()) === '' && (scan.cause === 'length' || /\s/.test(name)) ? undefined : name;
  }

  function afterName(rest: string, glued: boolean): number | undefined {
    if (!members) {
      const brace = rest.indexOf('{');
      return brace >= 0 && !/^[\w.-]/.test(rest) && trail.covers(rest.slice(0, brace)) ? brace : undefined;
    }
    if (!members.rawStrings) return undefined;
    if (!glued) return /^[\s"']*$/.test(rest) ? undefined : trail.tagsAt(rest);
    // With no tag before the first key, the name runs on into it.
    return beforeArguments === '' && rest.replace(/^[\w.-]+/, '').startsWith(wordsOf(members.between)[0] ?? '\0')
      ? 0
      : undefined;
  }

  function* readName(scan: Scanner, tools: readonly string[]): Reading<string | undefined> {
    const start = scan.position;
    const name = yield* exactHead(scan);
    if (name && tools.includes(name) && (members || (yield* ahead(scan, matchWords(scan, ['{']))))) return name;
    const fault = scan.position;
    scan.rewind(start);
    const text = yield* scan.peek(lead.reach + longestOf(tools) + trail.reach + (members ? 40 : 0));
    const head = findHead(text, tools, lead, afterName);
    scan.pass(head?.length ?? fault - start);
    return head?.name ?? name;
  }

  /** After tagged members, the markers that follow show the end too. */
  function* endsLoosely(scan: Scanner): Reading<boolean> {
    if (!members?.rawStrings) return Boolean(closer) && (yield* ahead(scan, matchWords(scan, [closer ?? ''])));
    const damaged = endTag.tagsAt(yield* scan.peek(endTag.reach)) ?? 0;
    scan.pass(damaged);
    return damaged > 0 || Boolean(yield* scan.sees(...closers, ...around.opening.slice(0, 1)));
  }

  return {
    dialect,
    *read(scan, call) {
      const name = yield* readName(scan, call.tools);
      if (!name) return false;
      const outline = call.start(name);
      const reading = readMembers
        ? readMembers(scan, call, outline, call.tools)
        : readObject(scan, call, outline, dialect);
      if (!(yield* reading)) return false;
      if (!(yield* matchWords(scan, ending))) return yield* endsLoosely(scan);
      if (members?.rawStrings) yield* matchWords(scan, ending);
      return true;
    },
    grammar: (tools) =>
      sequence(
        fixed(beforeName, markers),
        anyTool(
          onlySchemaTypes ? tools.map(withAnyText) : tools,
          (name) => sequence(checked(name), fixed(beforeArguments, markers)),
          syntax,
        ),
        fixed(afterArguments, markers),
      ),
    write(call, index = 0) {
      const fill = (text: string) => fillSlots(text, call, index);
      const head = fill(beforeName) + checked(call.name) + fill(beforeArguments);
      return head + writeArguments(call.arguments, syntax) + fill(afterArguments);
    },
    starts(name) {
      if (!isName(name) || SLOT.test(beforeName)) return [];
      const [fixedPart = '', slot] = beforeArguments.split(SLOT);
      const next = slot ? [''] : members ? [wordsOf(members.before)[0] ?? '', end] : ['{'];
      // Where a tag follows the name, that is enough to know a call by.
      return next.flatMap((text) => {
        const rest = name + fixedPart + text;
        return beforeName && rest.includes('<') ? [beforeName + rest, rest] : [beforeName + rest];
      });
    },
  };
}

/** The syntax with all that the reader takes for markup kept out of its verbatim strings. */
function withoutMarkup(syntax: ValueSyntax, frame: MembersFrame): ValueSyntax {
  const { members } = syntax;
  if (!members?.rawStrings) return syntax;
  const all = [...new Set([...members.rawStrings.excludes, ...markupOf(members, frame)])];
  const excludes = all.filter((text) => !all.some((other) => other !== text && text.includes(other)));
  return { ...syntax, members: { ...members, rawStrings: { ...members.rawStrings, excludes } } };
}

type Tool = CallRules['tools'][number];

/**
 * Where strings have no quotes, arguments that are not pinned may be any text. Taken for values of any type, a string
 * could not hold a JSON file in the model's own layout.
 */
function withAnyText(tool: Tool): Tool {
  if (!isDeepStrictEqual(tool.arguments.schema, { type: 'object' })) return tool;
  const schema = { type: 'object', additionalProperties: { type: 'string' } };
  return { ...tool, arguments: { ...tool.arguments, schema } };
}
