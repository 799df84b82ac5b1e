import { expect, test } from 'vitest';
import { ADDED, errorOf, feed, idOf, idsIn, matcherOf, SPECIAL, seeded, walk } from './support.ts';

const value = (schema, syntax = {}) => ({ type: 'value', schema, syntax });
const literal = (text) => ({ type: 'literal', text });
const marker = (text) => ({ type: 'marker', text });
const sequence = (...items) => ({ type: 'sequence', items });

function after(grammar, text) {
  const matcher = matcherOf(grammar);
  expect(feed(matcher, text)).toBe(true);
  return matcher;
}
const masks = (matcher, ...texts) => texts.map((text) => idsIn(matcher.mask()).includes(idOf(text)));

test('allows tokens that span terminals, and both tokens of the same bytes', () => {
  const matcher = after(value({ properties: { a: { type: 'string' } }, additionalProperties: false }), '{"');
  expect(masks(matcher, 'a', 'a"', 'b":', 'ab')).toEqual([true, true, false, false]);
  expect(idsIn(matcher.mask())).toContain('a'.charCodeAt(0));
  expect(masks(after(value({ type: 'object' }), '{"b":1'), ',"a":1,"a')).toEqual([true]);
  expect(masks(after(value({ type: 'object' }), '{"a":1'), ',"a":1,"a')).toEqual([false]);
});

test('takes a character in pieces, and no bytes that are not UTF-8', () => {
  const matcher = after(value({ type: 'string', maxLength: 1 }), '"');
  expect([0x80, 0xc0, 0xf5].map((byte) => matcher.allows(byte))).toEqual([false, false, false]);
  expect(matcher.accept(idOf([0xf0, 0x9f]))).toBe(true);
  expect(masks(matcher, '"', [0x98, 0x80, 0x22])).toEqual([false, true]);
  expect(feed(after(value({ type: 'string' }), '"'), [0xed, 0xa0])).toBe(false);
});

test('stays put after a refused token, and takes tokens back', () => {
  const matcher = after(value({ type: 'object' }), '{"a":1,"b');
  const before = idsIn(matcher.mask());
  expect([idOf('\n'), idOf(''), -1, 1e6].map((id) => matcher.accept(id))).toEqual([false, false, false, false]);
  feed(matcher, '":2}');
  expect([matcher.mayStop(), matcher.mustStop()]).toEqual([true, true]);
  matcher.rollback(4);
  expect(idsIn(matcher.mask())).toEqual(before);
  matcher.rollback(1);
  expect([feed(matcher, 'c":1,"b":1,"c'), matcher.accept(idOf('"'))]).toEqual([true, false]);
  expect(() => matcher.rollback(100)).toThrow(RangeError);
});

test('reports forced text in whole characters, with markers spelled out', () => {
  const schema = {
    type: 'object',
    properties: { city: { enum: ['Paris', 'Parma'] } },
    required: ['city'],
    additionalProperties: false,
  };
  expect(matcherOf(sequence(marker(ADDED), value(schema, { whitespace: 'spaced' }))).forcedText()).toBe(
    '<t>{"city": "Par',
  );
  expect(matcherOf({ type: 'regex', pattern: 'a[éè]' }).forcedText()).toBe('a');
  expect(after(literal('éa'), [0xc3]).forcedText()).toBe('');
  expect(after({ type: 'regex', pattern: 'a(bc)?' }, 'a').forcedText()).toBe('');
});

test('may stop inside a number, but need not', () => {
  const matcher = after(value({ type: 'integer' }), '12');
  expect([matcher.mayStop(), matcher.mustStop()]).toEqual([true, false]);
});

test('wants the token of a marker where there is one, and else its text', () => {
  expect(idsIn(matcherOf(marker(ADDED)).mask())).toEqual([idOf(ADDED)]);
  expect(idsIn(matcherOf(marker(SPECIAL)).mask())).toEqual([idOf(SPECIAL)]);
  expect(after(marker('<other>'), '<other>').mayStop()).toBe(true);
});

test('keeps special tokens out of values and patterns, but not out of free text', () => {
  expect(masks(after(value({ type: 'string' }), '"'), SPECIAL, ADDED)).toEqual([false, true]);
  expect(masks(after(value({ const: SPECIAL }), '"'), SPECIAL, '<')).toEqual([false, true]);
  expect(masks(matcherOf({ type: 'regex', pattern: '.*' }), SPECIAL)).toEqual([false]);
  expect(masks(matcherOf({ type: 'text', triggers: [] }), SPECIAL)).toEqual([true]);
  expect(masks(matcherOf({ type: 'gbnf', source: `root ::= "${SPECIAL}" | [a-z]` }), SPECIAL)).toEqual([true]);
});

const CALL = { type: 'text', triggers: ['<t>\\s*[{<]'], fences: true, next: sequence(marker(ADDED), literal('{}')) };

test('fires a trigger on bytes, however they were tokenized', () => {
  expect(after(CALL, 'a <t> b <t>{').forcedText()).toBe('}');
  expect(masks(after(CALL, '<t'), '>{', '>\n')).toEqual([true, true]);
  expect(masks(after(CALL, '<t>'), '{}', '{"', '<', 'a')).toEqual([true, false, false, true]);
  expect(after(CALL, '```\n<t>{a\n```\n<t>{}').mustStop()).toBe(true);
});

test('names a dead end, and never calls it a finished reply', () => {
  const matcher = after(value({ const: [true, true], uniqueItems: true }, { whitespace: 'none' }), '[true');
  expect(matcher.mayStop()).toBe(false);
  expect(errorOf(() => matcher.mask()).code).toBe('grammar_dead_end');
});

test.each([
  CALL,
  { type: 'text', triggers: ['ab', 'b"'] },
  { type: 'regex', pattern: '[^"]{1,17}"(a|ab){18,40}' },
  value({ type: 'string', pattern: '^[^b]+b$', maxLength: 19 }),
  value({ type: 'array', items: { type: 'string', maxLength: 17 }, uniqueItems: true, minItems: 3 }),
  value({ type: 'object' }, { markers: [ADDED], stringDelimiter: ADDED, bareKeys: true }),
  { type: 'gbnf', source: 'root ::= root root | "a" | "[" root? "]"' },
])('has masks that agree with allows all through %j', (grammar) => {
  const random = seeded(5);
  for (let count = 0; count < 3; count++) expect(() => walk(matcherOf(grammar), random, true)).not.toThrow();
});
