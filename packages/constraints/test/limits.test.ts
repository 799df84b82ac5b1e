import { expect, test } from 'vitest';
import { createConstraintCompiler } from '../src/index.ts';
import { compiler, errorOf, feed, fits, matcherOf, vocabulary } from './support.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nest = (depth, wrap, core) => times(depth, () => wrap).reduce((inner) => wrap(inner), core);
const value = (schema) => ({ type: 'value', schema });
const gbnf = (source) => ({ type: 'gbnf', source });
const exceeding = (limit) => ({ code: 'limit_exceeded', message: expect.stringContaining(`"${limit}"`) });

test.each([
  ['size', 999_900, 1_000_001, (length) => value({ description: 'x'.repeat(length) })],
  ['size', 1_000_000, 1_000_001, (length) => gbnf('root ::= "a"'.padEnd(length))],
  ['depth', 200, 201, (depth) => value(nest(depth - 1, (items) => ({ items, minItems: 1, type: 'array' }), {}))],
  ['depth', 200, 201, (depth) => gbnf(`root ::= ${nest(depth, (inner) => `(${inner})`, '"a"')}`)],
  ['depth', 200, 201, (depth) => ({ type: 'regex', pattern: nest(depth, (inner) => `(${inner})`, 'a') })],
  ['depth', 200, 201, (depth) => nest(depth, (item) => ({ type: 'sequence', items: [item] }), gbnf('root ::= "a"'))],
  ['patternLength', 20_000, 20_001, (length) => ({ type: 'regex', pattern: 'a'.repeat(length) })],
])('holds the limit %s between %i and %i', (limit, under, over, grammarOf) => {
  expect(matcherOf(grammarOf(under)).mask().some(Boolean)).toBe(true);
  expect(errorOf(() => compiler.check(grammarOf(over)))).toMatchObject(exceeding(limit));
});

test.each(
  [
    value(nest(100_000, (not) => ({ not }), {})),
    { type: 'regex', pattern: nest(9000, (inner) => `(${inner})`, 'a') },
    nest(100_000, (item) => ({ type: 'repeat', item, min: 0 }), gbnf('')),
  ].map((grammar) => [grammar.type, grammar]),
)('refuses a %s that is too deep for the stack', (_, grammar) => {
  expect(errorOf(() => compiler.check(grammar))).toMatchObject(exceeding('depth'));
});

test.each([
  ['an empty intersection', { type: 'string', pattern: 'a.{30}$', not: { pattern: '[ab].{30}$' } }],
  ['a huge oneOf', { oneOf: times(3000, (index) => ({ required: [`k${index}`] })) }],
  [
    'overlapping patterns',
    {
      type: 'object',
      minProperties: 1,
      patternProperties: Object.fromEntries(times(40, (index) => [`x${index}y`, true])),
    },
  ],
])('gives up on %s by counting work', (_, schema) => {
  expect(errorOf(() => createConstraintCompiler().check(value(schema)))).toMatchObject(exceeding('work'));
});

test('holds the limit on readings', () => {
  const limited = createConstraintCompiler({ limits: { readings: 10 } });
  const markers = (count) => ({
    type: 'choice',
    options: times(count, (index) => ({ type: 'marker', text: `m${index}` })),
  });
  expect(limited.matches(markers(10), 'm9')).toBe(true);
  expect(errorOf(() => limited.matches(markers(11), 'm9'))).toMatchObject(exceeding('readings'));
});

test('takes in its stride what only looks explosive', () => {
  expect(compiler.matches({ type: 'regex', pattern: '(a+)+b' }, 'a'.repeat(50_000))).toBe(false);
  expect(compiler.matches({ type: 'regex', pattern: '[ab]*a[ab]{40}' }, 'ab'.repeat(100).concat('b'))).toBe(true);
  expect(compiler.matches(gbnf('root ::= "a" root | ""'), 'a'.repeat(20_000))).toBe(true);
  expect(compiler.matches(gbnf('root ::= root root | "a"'), 'a'.repeat(60))).toBe(true);
  expect(
    compiler.matches(
      gbnf(`root ::= r0\n${times(5000, (n) => `r${n} ::= "a" r${n + 1}\n`).join('')}r5000 ::= ""`),
      'a'.repeat(5000),
    ),
  ).toBe(true);
  expect(compiler.matches(value(true), '['.repeat(20_000) + ']'.repeat(20_000))).toBe(true);
  const doubling = times(50, (n) => [
    n,
    {
      type: 'object',
      properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } },
      required: ['a', 'b'],
    },
  ]);
  expect(
    feed(matcherOf(value({ $ref: '#/$defs/0', $defs: { ...Object.fromEntries(doubling), 50: true } })), '{"b":{"a":'),
  ).toBe(true);
  expect(fits({ maxLength: 2 ** 31, maxItems: 2 ** 31 }, ['a'])).toBe(true);
});

test('copes with ten times the usual sizes', () => {
  const keys = times(500, (index) => `key${index}`);
  const schema = { properties: Object.fromEntries(keys.map((key) => [key, { type: 'integer' }])) };
  expect(fits(schema, Object.fromEntries(keys.toReversed().map((key) => [key, 1])))).toBe(true);
  expect(fits({ enum: times(20_000, (index) => `v${index}`) }, 'v19999')).toBe(true);
  expect(fits({ uniqueItems: true }, [...keys, ...times(300, (index) => index)])).toBe(true);
  const options = times(200, (kind) => ({ type: 'object', properties: { kind: { const: kind } }, required: ['kind'] }));
  expect([199, 200].map((kind) => fits({ oneOf: options }, { other: 1, kind }))).toEqual([true, false]);
  const rows = times(60, (id) => ({ id }));
  expect([rows, [...rows, { id: 0 }]].map((list) => fits({ uniqueItems: true }, list))).toEqual([true, false]);
  expect(fits({ type: 'string' }, 'line\n'.repeat(40_000))).toBe(true);
});

test('drops a full cache, while replies and compiled grammars go on', () => {
  const small = createConstraintCompiler({ limits: { cache: 1 } });
  const compiled = small.compile(value({ const: 'first' }), vocabulary);
  const matcher = compiled.createMatcher();
  feed(matcher, '"fi');
  small.check(value({ const: 'second' }));
  expect([matcher.forcedText(), compiled.createMatcher().forcedText()]).toEqual(['rst"', '"first"']);
});

test('refuses a limit that is misspelled or not a whole number', () => {
  for (const limits of [{ wrok: 1 }, { work: -1 }]) {
    expect(errorOf(() => createConstraintCompiler({ limits })).code).toBe('invalid_config');
  }
});
