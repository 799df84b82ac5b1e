import { isDeepStrictEqual } from 'node:util';
import { type CallRules, checkOptions, type KnownOptions, type ValueSyntax } from '@tenon/core';
import { anyTool, fixed, sequence } from '../grammar.ts';
import { characterRun } from '../patterns.ts';
import { matchWords, wordsOf } from '../reading/scanner.ts';
import { dialectOf } from '../values/dialect.ts';
import { membersReader } from '../values/read-members.ts';
import { readObject } from '../values/read-value.ts';
import { inexpressible, writeArguments } from '../values/write-value.ts';
import type { CallBody } from './call-body.ts';
import { SPACED_JSON } from './json-call.ts';

/** A name and then arguments, with fixed text around them. The reader takes any whitespace between the fixed words. */
export interface NamedCall {
  beforeName?: string;
  beforeArguments?: string;
  afterArguments?: string;
  /** How the arguments are spelled. The default is JSON. */
  syntax?: ValueSyntax;
  /** The model sometimes leaves out the tag that closes a verbatim value. */
  closingTagOptional?: boolean;
}

/** The markers around a body, which it must know to tell where it ends and which of its texts are tokens. */
export interface CallFrame {
  closer?: string | undefined;
  markers?: readonly string[] | undefined;
}

const KNOWN: KnownOptions<NamedCall> = {
  beforeName: 'string',
  beforeArguments: 'string',
  afterArguments: 'string',
  syntax: 'object',
  closingTagOptional: 'boolean',
};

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
  checkOptions('the frame of namedCall()', frame, { closer: 'string', markers: 'array' });
  const { closer, markers = [] } = frame;
  const { beforeName = '', beforeArguments = '', afterArguments = '', syntax = SPACED_JSON } = shape;
  const [opening, middle, ending] = [wordsOf(beforeName), wordsOf(beforeArguments), wordsOf(afterArguments)];
  const dialect = dialectOf(syntax);
  const nameRun = characterRun(`\n"<>()[]{}${beforeArguments.trim().charAt(0)}`);
  const onlySchemaTypes = syntax.members?.rawStrings && syntax.members.rawStrings.between === undefined;
  const readMembers =
    syntax.members &&
    membersReader(syntax.members, dialect, {
      word: ending[0] ?? closer ?? '',
      closer: ending[0] && closer,
      closingTagOptional: shape.closingTagOptional ?? false,
    });

  const head = (name: string): string => {
    nameRun.lastIndex = 0;
    if (!name || nameRun.exec(name)?.[0].trim() !== name) throw inexpressible('tool name', name);
    return name + beforeArguments;
  };

  return {
    dialect,
    *read(scan, call) {
      if (!(yield* matchWords(scan, opening))) return false;
      yield* scan.space();
      const name = (yield* scan.take(nameRun)).trim();
      if (!name || !(yield* matchWords(scan, middle))) return false;
      // With nothing after it, the name may be half of one, or a sentence.
      if ((yield* scan.peek()) === '' && (scan.cause === 'length' || /\s/.test(name))) return false;
      const outline = call.start(name);
      const whole = yield* readMembers ? readMembers(scan, call, outline) : readObject(scan, call, outline, dialect);
      return whole && (yield* matchWords(scan, ending));
    },
    grammar: (tools) =>
      sequence(
        fixed(beforeName, markers),
        anyTool(onlySchemaTypes ? tools.map(withAnyText) : tools, (name) => fixed(head(name), markers), syntax),
        fixed(afterArguments, markers),
      ),
    write: (call) => beforeName + head(call.name) + writeArguments(call.arguments, syntax) + afterArguments,
  };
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
