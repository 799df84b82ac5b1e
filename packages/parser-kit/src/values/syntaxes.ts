import { checkOptions, type KnownOptions, type MemberSyntax, type ValueSyntax } from '@tenon/core';

/** Python's keyword arguments: `city="Paris", days=2`. */
export const PYTHON_ARGUMENTS: ValueSyntax = {
  escapes: 'python',
  whitespace: 'spaced',
  literals: { true: ['True', 'true'], false: ['False', 'false'], null: ['None', 'null'] },
  // Wider than Python's identifiers, since tools have parameters such as `x-ref`.
  members: { before: '', between: '=', after: '', separator: ', ', keyPattern: '[^\\s=()\\[\\],]+' },
};

/** Each argument as `before` key `between` value `after`, with strings verbatim and other values as JSON. */
export interface MemberTags {
  before: string;
  between: string;
  after: string;
  /** Stands in place of `between` before a string. */
  beforeString?: string;
  /** What the model spells as Python does: a member's own `True` or `False`, or all that is inside its value too. */
  python?: 'booleans' | 'values' | undefined;
  /** The tags that are single tokens. */
  markers?: readonly string[];
}

const KNOWN: KnownOptions<MemberTags> = {
  before: 'string',
  between: 'string',
  after: 'string',
  beforeString: 'string',
  python: ['booleans', 'values'],
  markers: 'array',
};

/** The syntax of arguments that are tagged keys and values. */
export function taggedMembers(tags: MemberTags): ValueSyntax & { members: MemberSyntax } {
  checkOptions('taggedMembers()', tags, KNOWN);
  const { before, between, after, beforeString, python, markers } = tags;
  const keyEnd = `<${between
    .trim()
    .charAt(0)
    .replace(/[\\\]^-]/, '\\$&')}`;
  return {
    whitespace: 'spaced',
    ...(markers && { markers }),
    ...(python === 'values' && { escapes: 'python', literals: PYTHON_ARGUMENTS.literals }),
    members: {
      before,
      between,
      after,
      separator: '',
      keyPattern: `[^\\s${keyEnd}](?:[^\\n${keyEnd}]*[^\\s${keyEnd}])?`,
      rawStrings: { excludes: [], ...(beforeString !== undefined && { between: beforeString }) },
      // `None` would be a string wherever the schema allows one.
      ...(python && { literals: { true: ['true', 'True'], false: ['false', 'False'], null: ['null'] } }),
    },
  };
}
