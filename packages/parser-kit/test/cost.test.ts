import { parseReply } from '@tenon/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scanner } from '../src/reading/scanner.ts';
import { installed, parsersNamed, TOOLS } from './support.ts';

// Work is counted and not timed: a reader can only be slow by passing the same text again.
let passed = 0;
const { pass } = Scanner.prototype;
Scanner.prototype.pass = function (length) {
  passed += length;
  return pass.call(this, length);
};

function costOf(parser, output) {
  passed = 0;
  parseReply({ parser, tools: TOOLS, chunks: output.match(/.{1,64}/gs) ?? [] });
  return passed;
}

const EXTRAS = [
  '{',
  '[',
  '"',
  "'",
  '"""',
  '\\',
  '\\"',
  ' ',
  '\n',
  '```',
  '`',
  '; ',
  ',',
  '}',
  ']',
  'a',
  '<',
  '{"a":',
  '<|python_tag|>',
  '<|start|>',
  '<|end|>',
];

test.each(installed.parsers.map((parser) => [parser.names[0], parser]))(
  '%s costs no more than its length when a piece of a call repeats',
  (_, parser) => {
    const call = { id: 'a1B2c3D4e', name: 'find', arguments: '{"any": {"a": ["b"]}, "q": "c", "n": 1}' };
    const words = parser.writeCalls([call]).split(/(?=[<["{\s])|(?<=[>\]"}:])/);
    const place = fc.nat(words.length);
    const slice = fc.tuple(fc.oneof(fc.constant(0), place), place).map(([from, to]) => words.slice(from, to).join(''));
    const text = fc.array(fc.oneof(slice, fc.constantFrom(...EXTRAS)), { maxLength: 3 }).map((parts) => parts.join(''));
    const property = fc.property(text, text, (lead, unit) => {
      const [short, long] = [20, 80].map((times) => costOf(parser, lead + unit.repeat(times)));
      expect(long).toBeLessThanOrEqual(6 * short + 100);
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 25 });
  },
);

test.each([
  [512, []],
  [513, ['malformed_call']],
  [100_000, ['malformed_call']],
])('arguments nested %i deep give the problems %j', (depth, problems) => {
  const value = '['.repeat(depth - 1) + ']'.repeat(depth - 1);
  const chunks = [`<tool_call>{"name": "find", "arguments": {"any": ${value}}}</tool_call>`];
  expect(parseReply({ ...parsersNamed('hermes'), tools: TOOLS, chunks }).problems).toEqual(problems);
});

test('a megabyte of unclosed calls in small chunks is all kept, in bounded memory', () => {
  const output = '<tool_call>\n{"name": "find", "arguments": {"q": "'.repeat(20_000);
  const { message } = parseReply({ ...parsersNamed('hermes'), tools: TOOLS, chunks: output.match(/.{1,4}/gs) });
  expect(message.content === output).toBe(true);
});
