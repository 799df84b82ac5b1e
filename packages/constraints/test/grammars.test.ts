import { describe, expect, test } from 'vitest';
import { compiler, errorOf } from './support.ts';

const gbnf = (source) => ({ type: 'gbnf', source });
const tagged = (format) => ({ type: 'structural-tag', tag: { type: 'structural_tag', format } });
const tag = (begin, content, end) => ({ type: 'tag', begin, content, end });
const INTEGER = { type: 'json_schema', json_schema: { type: 'integer' } };
const TAGS = [tag('<f=a>', INTEGER, '</f>'), tag('<f=b>', { type: 'any_text' }, ['</f>', '!'])];

const CASES = {
  'a regular expression': [{ type: 'regex', pattern: '\\p{Lu}\\d{2,}|-' }, ['É12', '-'], ['É1', 'x-']],
  'a long count': [
    { type: 'regex', pattern: 'a{600,1700}' },
    [600, 1099, 1100, 1700].map((n) => 'a'.repeat(n)),
    [599, 1701].map((n) => 'a'.repeat(n)),
  ],
  'GBNF over several lines': [
    gbnf('\ufeff# sums\r\nroot ::= term\r\n  | root "+" term # on the left\r\nterm ::= [0-9]{1,2} | "(" root ")"\r\n'),
    ['1', '1+(22+3)+4'],
    ['', '1+', '123', '(1'],
  ],
  'escapes in GBNF': [gbnf(String.raw`root ::= "\x41\u00e9\"\\" [^\]a-c-] .`), ['Aé"\\d\n'], ['Aé"\\]a', 'Aé"\\-a']],
  'rules that can be empty': [gbnf('root ::= a a "!"\na ::= | a "x" | "(" a ")"'), ['!', 'x()xx!'], ['(!']],
  'free text with fences': [
    { type: 'text', triggers: ['<t>'], fences: true, next: { type: 'literal', text: '<t>!' } },
    ['<t>!', 'a\n```\n<t>\n``` <t>!'],
    ['a', '<t><t>!', '```\n<t>!'],
  ],
  'free text with a barred start': [
    { type: 'text', triggers: ['<t>'], barredStart: '\\s*<th>', next: { type: 'literal', text: '<t>!' } },
    ['<t>!', ' <t>!', '<th <t>!', 'a<th><t>!'],
    ['<th><t>!', ' \n<th>a<t>!'],
  ],
  'the old structural tag': [
    {
      type: 'structural-tag',
      tag: { triggers: ['<f='], structures: [{ begin: '<f=a>', schema: { type: 'null' }, end: '</f>' }] },
    },
    ['', 'x <f=a>null</f> y <f=a>null</f>'],
    ['<f=b>', '<f=a>1</f>', '<f=a>null'],
  ],
  triggered_tags: [
    tagged({ type: 'triggered_tags', triggers: ['<f='], tags: TAGS, excludes: ['no'] }),
    ['x<f=a>1</f><f=b><f=c></f>y', '<f=b>x!'],
    ['no', '<f=c>', '<f=b>x'],
  ],
  'exactly one triggered tag': [
    tagged({ type: 'triggered_tags', triggers: ['<f='], tags: TAGS, at_least_one: true, stop_after_first: true }),
    ['<f=a>1</f>'],
    ['', 'x<f=a>1</f>', '<f=a>1</f>x'],
  ],
  tags_with_separator: [
    tagged({ type: 'tags_with_separator', tags: TAGS, separator: ',' }),
    ['', '<f=a>1</f>,<f=b>!'],
    ['x', '<f=a>1</f><f=b>!'],
  ],
  'formats inside formats': [
    tagged({
      type: 'sequence',
      elements: [
        { type: 'optional', content: { type: 'const_string', value: '-' } },
        {
          type: 'repeat',
          min: 1,
          max: -1,
          content: {
            type: 'or',
            elements: [
              { type: 'regex', pattern: 'a' },
              { type: 'grammar', grammar: 'root ::= "b"' },
            ],
          },
        },
        {
          type: 'json_schema',
          style: 'qwen_xml',
          json_schema: { properties: { s: { type: 'string' } }, required: ['s'] },
        },
      ],
    }),
    ['-ab<parameter=s>\nx\n</parameter>\n'],
    ['-<parameter=s>\nx\n</parameter>\n', 'a'],
  ],
  'a schema': [
    {
      type: 'value',
      schema: {
        properties: { 'a"': { minimum: 1.5 }, b: { pattern: '^\\s+$', maxLength: 2 }, c: { items: { $ref: '#' } } },
        required: ['b'],
      },
    },
    ['{"a\\"": 2, "b": "\\n ", "c": [{"b": " "}], "d": "\\u0027"}'],
    ['{"a\\"": 1, "b": " "}', '{"b": "   "}', '{"b": " ", "c": [{}]}', '{"b": " ", "b": 1}'],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, [grammar, taken, refused]) => {
  const matching = (each) => [...taken, ...refused].filter((text) => compiler.matches(each, text));
  test('matches just what it describes', () => expect(matching(grammar)).toEqual(taken));
  test('matches the same once exported as GBNF', () =>
    expect(matching(gbnf(compiler.toGbnf(grammar).source))).toEqual(taken));
});

test.each([
  [gbnf('start ::= "a"'), 'invalid_grammar', 'no rule "root"'],
  [gbnf('root ::= a\na ::= "x" b'), 'invalid_grammar', 'Line 2, column 11 of the GBNF grammar: there is no rule "b"'],
  [gbnf('root ::= "a'), 'invalid_grammar', 'never closed'],
  [gbnf('root ::= "a" root'), 'invalid_grammar', 'The rule "root" can never end'],
  [gbnf('root ::= <[12]>'), 'unenforceable', 'token terminals'],
  [gbnf('start: "a"'), 'invalid_grammar', 'expected a rule'],
  [{ type: 'regex', pattern: '(a' }, 'invalid_grammar', 'malformed'],
  [{ type: 'regex', pattern: '(a)\\1' }, 'unenforceable', 'backreference'],
  [{ type: 'choice', options: [] }, 'invalid_grammar', 'No text fits'],
  [{ type: 'ref', name: 'constructor' }, 'invalid_grammar', 'no rule'],
  [tagged({ type: 'tag', begin: 1 }), 'invalid_grammar', 'structural_tag.format.begin must be a string'],
  [tagged({ type: 'token', token: 1 }), 'unenforceable', 'the type "token"'],
])('refuses %j', (grammar, code, message) => {
  expect(errorOf(() => compiler.check(grammar))).toMatchObject({ code, message: expect.stringContaining(message) });
});

test.each([{ uniqueItems: true }, { minProperties: 2 }, { multipleOf: 9973 }, { format: 'uri', maxLength: 2000 }])(
  'names the keyword of %j that GBNF cannot express',
  (schema) => {
    const message = expect.stringContaining(`"${Object.keys(schema).at(-1)}" at #`);
    expect(errorOf(() => compiler.toGbnf({ type: 'value', schema }))).toMatchObject({ code: 'unenforceable', message });
    expect(compiler.toGbnf({ type: 'value', schema, lenient: true }).warnings).toEqual([
      { code: 'unenforced_keyword', message },
    ]);
  },
);

test('lets the caller spell markers in GBNF', () => {
  const grammar = { type: 'sequence', items: ['<a>', '<b>'].map((text) => ({ type: 'marker', text })) };
  expect(compiler.toGbnf(grammar, { marker: (text) => (text === '<a>' ? '<[7]>' : undefined) }).source).toBe(
    'root ::= <[7]> "<b>"\n',
  );
});
