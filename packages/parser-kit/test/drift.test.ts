import { isDeepStrictEqual } from 'node:util';
import { parseReply } from '@tenon/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installed, MALFORMED, PROSE, parsersNamed, TOOLS, testReading } from './support.ts';

/** A tag, or the part of one before or after a name. */
const MARKUP = /\]<\]minimax\[>\[|<\|"\|>|<[^<>]*?(?:="|=)(?=\w)|"[^<>"]*(?:"\w*")?>|<[^<>"]+>|\[[A-Z_]+\]|call:/g;
const TEXTS = ['Emma', 'Bleak House', '1984', 'a < b', 'one\ntwo', '<b>bold</b>', ''];

const calls = fc.array(
  fc
    .record(
      {
        q: fc.constantFrom(...TEXTS),
        n: fc.nat(2000),
        note: fc.constantFrom('Austen', null),
        tags: fc.constant(['x', 'y z']),
        on: fc.boolean(),
      },
      { requiredKeys: [], noNullPrototype: true },
    )
    .map((args) => ({
      id: 'a1B2c3D4e',
      name: Object.keys(args).length > 0 ? 'find' : 'clock',
      arguments: JSON.stringify(args),
    })),
  { minLength: 1, maxLength: 2 },
);

const DAMAGE = {
  deleted: () => '',
  // Doubled punctuation, such as `">`, is a valid start of a value.
  doubled: (piece) => (/\w|\|/.test(piece) ? piece + piece : piece),
  'short of a character': (piece, at) => piece.slice(0, at) + piece.slice(at + 1),
  'with a wrong character': (piece, at) => `${piece.slice(0, at)}z${piece.slice(at + 1)}`,
  'cut short': (piece) => piece.replace(/(\w{5})\w+(\W*)$/, '$1$2'),
};

/** Formats in which a call has one marker or none are prose without it. */
const UNTAGGED = [
  'llama3_json',
  'pythonic',
  'openai',
  'granite',
  'granite-20b-fc',
  'phi4_mini_json',
  'firefunction',
  'gigachat3',
];
const tagged = installed.parsers.filter(({ names, generic }) => !generic && !UNTAGGED.includes(names[0]));

test.each(tagged.map((parser) => [parser.names[0], parser]))(
  '%s gives the right calls or a problem when one piece of markup is damaged',
  (_, parser) => {
    const property = fc.property(
      calls,
      fc.nat(),
      fc.constantFrom(...Object.values(DAMAGE)),
      fc.nat(),
      (given, place, damage, at) => {
        const written = takesSeveral(parser) ? given : given.slice(0, 1);
        const valid = parser.writeCalls(written);
        const pieces = [...valid.matchAll(MARKUP)].filter(([piece]) => !/^<\/?b>$|^< /.test(piece));
        fc.pre(pieces.length > 1);
        const { 0: piece, index } = pieces[place % pieces.length];
        const output = valid.slice(0, index) + damage(piece, at % piece.length) + valid.slice(index + piece.length);
        const { message, problems } = parseReply({ parser, tools: TOOLS, chunks: [output] });
        const valuesOf = (list = []) => list.map((call) => [call.name, JSON.parse(call.arguments)]);
        const [found, wanted] = [valuesOf(message.toolCalls), valuesOf(written)];
        const isFlagged = problems.includes('unknown_tool') || problems.includes('malformed_arguments');
        const right = found.filter((call) => wanted.some((one) => isDeepStrictEqual(call, one)));
        if (problems.length === 0) expect({ output, found }).toEqual({ output, found: wanted });
        else if (!isFlagged) expect({ output, found }).toEqual({ output, found: right });
      },
    );
    fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) });
  },
);

function takesSeveral(parser) {
  try {
    const call = { id: 'a', name: 'clock', arguments: '{}' };
    return Boolean(parser.writeCalls([call, call]));
  } catch {
    return false;
  }
}

const EMMA = { calls: [['find', { q: 'Emma', n: 2 }]] };
const dsml = (inside) =>
  `<｜DSML｜tool_calls>\n<｜DSML｜invoke name="find">\n${inside}\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>`;
const N = '<｜DSML｜parameter name="n" string="false">2</｜DSML｜parameter>';

describe('deepseek_v4', () =>
  testReading(parsersNamed('deepseek_v4'), [
    [
      'a closer that is cut short is no part of the value',
      dsml(`<｜DSML｜parameter name="q" string="true">Emma</｜DSML｜param>\n${N}`),
      EMMA,
    ],
    [
      'an attribute may be misspelt',
      dsml(`<｜DSML｜parameter name="q" strng="true">Emma</｜DSML｜parameter>\n${N}`),
      EMMA,
    ],
    ['an empty block is syntax', 'Done.<｜DSML｜tool_calls>\n</｜DSML｜tool_calls>', { content: 'Done.' }],
  ]));

describe('qwen3_xml', () => {
  const call = (head) =>
    `<tool_call>\n${head}\nEmma\n</parameter>\n<parameter=n>\n2\n</parameter>\n</function>\n</tool_call>`;
  testReading(parsersNamed('qwen3_xml'), [
    ['a key may lack its bracket', call('<function=find>\n<parameter=q'), EMMA],
    ['a key may be an attribute', call('<function=find>\n<parameter name="q">'), EMMA],
    ['the name may be quoted', call('<function="find">\n<parameter=q>'), EMMA],
    ['the name may lack its bracket', call('<function=find\n<parameter=q>'), EMMA],
    ['a tag may be doubled', call('<function=find>\n<parameter=q>\n<parameter=q>'), EMMA],
    ['an undeclared key is not mended', call('<function=find>\n<parameter=query'), MALFORMED],
  ]);
});

describe('glm47', () => {
  const rest = '<arg_value>Emma</arg_value><arg_key>n</arg_key><arg_value>2</arg_value></tool_call>';
  testReading(parsersNamed('glm47'), [
    ['the first key may lack its opener', `<tool_call>findq</arg_key>${rest}`, EMMA],
    ['a later key may lack its opener', `<tool_call>find<arg_key>q</arg_key>${rest.replace('<arg_key>', '')}`, EMMA],
    ['a key may be closed twice', `<tool_call>find<arg_key>q</arg_key></arg_key>${rest}`, EMMA],
    ['the call may lack its opener', `find<arg_key>q</arg_key>${rest}`, EMMA],
    [
      'the last value may lack its closer',
      '<tool_call>find<arg_key>q</arg_key><arg_value><b>x</b></tool_call>',
      { calls: [['find', { q: '<b>x</b>' }]] },
    ],
  ]);
});

describe('gemma4', () =>
  testReading(parsersNamed('gemma4', 'gemma4'), [
    [
      'a call straight after a thought needs no marker',
      '<|channel>thought\nHm.<channel|>call:find{q:<|"|>Emma<|"|>,n:2}',
      { ...EMMA, reasoning: 'Hm.' },
    ],
    ['in a sentence it needs one', 'I would write call:find{n:2} here.', PROSE],
  ]));

describe('hermes', () =>
  testReading(parsersNamed('hermes'), [
    ['a call may lack its opener', '{"name": "find", "arguments": {"q": "Emma", "n": 2}}\n</tool_call>', EMMA],
    ['with neither marker it is prose', '{"name": "find", "arguments": {"q": "Emma", "n": 2}}', PROSE],
    [
      'the key of the arguments may be misspelt',
      '<tool_call>{"name": "find", "args": {"q": "Emma", "n": 2}}</tool_call>',
      EMMA,
    ],
    [
      'a lone parameter may wrap the others',
      '<tool_call>{"name": "find", "arguments": {"input": {"q": "Emma", "n": "2"}}}</tool_call>',
      EMMA,
    ],
  ]));
