import { describe, expect, test } from 'vitest';
import { compiler, errorOf, fits, matcherOf, seeded, validatorOf, walk } from './support.ts';

const TREE = {
  type: 'object',
  properties: { kids: { type: 'array', items: { $ref: '#' } } },
  additionalProperties: false,
};
const CASES = {
  recursion: [TREE, [{}, { kids: [{ kids: [] }, {}] }], [{ kids: [1] }, { kids: [{ x: 1 }] }]],
  anchors: [{ $ref: '#n', $defs: { n: { $anchor: 'n', type: 'null' } } }, [null], [0]],
  allOf: [{ allOf: [{ required: ['a'] }, { properties: { a: { minimum: 2 } } }] }, [{ a: 2 }, 1], [{}, { a: 1 }]],
  'overlapping oneOf': [{ oneOf: [{ multipleOf: 2 }, { multipleOf: 3 }] }, [2, 9], [6, 5, 'a']],
  'oneOf of keys': [{ oneOf: [{ required: ['a'] }, { required: ['b'] }] }, [{ a: 1 }, { b: 1 }], [{}, { a: 1, b: 1 }]],
  const: [{ const: { a: [1, 'é'], b: null } }, [{ b: null, a: [1, 'é'] }], [{ a: [1, 'é'] }, { a: ['é', 1], b: null }]],
  'unanchored pattern': [{ type: 'string', pattern: 'b\\d' }, ['ab1c'], ['b', 'B1']],
  'look-ahead': [{ type: 'string', pattern: '^(?=.*\\d)(?!x)\\w+\\b$' }, ['a1'], ['x1', 'ab']],
  'length in characters': [{ type: 'string', minLength: 2, maxLength: 3 }, ['😀😀', '\n"é'], ['😀', 'abcd']],
  'pattern with a length': [
    { type: 'string', pattern: '^(\\S+ ){0,20}\\S+$', maxLength: 24 },
    ['a b'],
    ['a '.repeat(12) + 1],
  ],
  date: [{ type: 'string', format: 'date' }, ['2024-02-29'], ['2023-02-29', '2024-13-01']],
  iri: [{ type: 'string', format: 'iri' }, ['https://例え.jp/é'], ['no scheme', 'a:b c']],
  'unknown format': [{ type: 'string', format: 'colour' }, ['anything'], [1]],
  bounds: [{ type: 'number', exclusiveMinimum: -1.5, maximum: 1e21 }, [-1.49, 0, 1e21, 1e-7], [-1.5, 2e21]],
  multipleOf: [{ type: 'number', multipleOf: 0.25, maximum: 100 }, [0.75, -3], [0.3, 100.25]],
  'large multipleOf': [{ type: 'integer', multipleOf: 86_400 }, [0, -172_800], [86_401]],
  'bounded multipleOf': [
    { type: 'integer', multipleOf: 3600, exclusiveMinimum: 0, maximum: 1e7 },
    [3600, 9_997_200],
    [0, 60, 10_000_800],
  ],
  'oneOf by a constant': [
    {
      oneOf: [
        { properties: { k: { const: 'a' } }, required: ['k'] },
        { properties: { k: { enum: ['b', 1] } } },
        { properties: { k: { const: 1 } }, required: ['k'] },
      ],
    },
    [{ k: 'a' }, { k: 'b' }, {}],
    [{ k: 1 }, { k: 'c' }],
  ],
  tuple: [{ prefixItems: [{ type: 'string' }], items: { type: 'null' }, minItems: 1 }, [['a', null]], [[], ['a', 'b']]],
  contains: [{ contains: { const: 1 }, minContains: 2, maxContains: 2 }, [[1, 0, 1]], [[1], [1, 1, 1]]],
  uniqueItems: [
    { type: 'array', uniqueItems: true },
    [[1, '1', [1], { a: 1 }]],
    [
      ['a', 'a'],
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
    ],
  ],
  'unique items that run out': [
    { type: 'array', items: { enum: ['a', 'b'] }, uniqueItems: true },
    [['b', 'a']],
    [['a', 'a']],
  ],
  patternProperties: [
    { patternProperties: { '^a': { type: 'integer' }, b$: { minimum: 1 } }, additionalProperties: false },
    [{ ab: 1, b: 'x' }],
    [{ ab: 0 }, { c: 1 }],
  ],
  'counts of members': [{ type: 'object', minProperties: 1, maxProperties: 2 }, [{ a: 1 }], [{}, { a: 1, b: 1, c: 1 }]],
  if: [{ if: { properties: { a: { const: 1 } } }, else: { required: ['b'] } }, [{ a: 1 }, { b: 0, a: 2 }], [{ a: 2 }]],
  dependencies: [
    { dependencies: { a: ['b'], b: { maxProperties: 2 } } },
    [{ a: 1, b: 1 }],
    [{ a: 1 }, { b: 1, c: 1, d: 1 }],
  ],
  unevaluatedProperties: [
    { anyOf: [{ properties: { a: { type: 'null' } } }, { properties: { b: true } }], unevaluatedProperties: false },
    [{ a: null, b: 1 }],
    [{ a: 1, b: 1 }, { c: 1 }],
  ],
  unevaluatedItems: [{ allOf: [{ prefixItems: [true] }], unevaluatedItems: false }, [[1]], [[1, 2]]],
};

describe.each(Object.entries(CASES))('%s', (_, [schema, valid, invalid]) => {
  test('accepts what is valid and nothing else', () => {
    expect(valid.filter((value) => !fits(schema, value))).toEqual([]);
    expect(invalid.filter((value) => fits(schema, value))).toEqual([]);
  });

  test('leads random walks to values that ajv accepts', () => {
    const random = seeded(1);
    const texts = [0, 1, 2, 3].flatMap((turn) => walk(matcherOf({ type: 'value', schema }), random, turn === 0) ?? []);
    const validate = validatorOf(schema);
    expect(texts.length).toBeGreaterThan(0);
    expect(texts.filter((text) => !validate(JSON.parse(text)))).toEqual([]);
  });
});

const FORMATS = `date time date-time duration uri uri-reference uri-template email hostname ipv4 ipv6 uuid regex byte
  json-pointer relative-json-pointer`.split(/\s+/);

test.each(FORMATS)('writes only what ajv takes for the format %s', (format) => {
  const [schema, random] = [{ type: 'string', format }, seeded(2)];
  const texts = Array.from({ length: 10 }, () => walk(matcherOf({ type: 'value', schema }), random) ?? []).flat();
  const validate = validatorOf(schema);
  expect(texts.length).toBeGreaterThan(0);
  expect(texts.filter((text) => !validate(JSON.parse(text)))).toEqual([]);
});

const matches = (schema, text, rule = {}) => compiler.matches({ type: 'value', schema, ...rule }, text);

test("reads draft 4's exclusive bounds and tuples", () => {
  const schema = { items: [{ minimum: 1, exclusiveMinimum: true }], additionalItems: false };
  expect([[2], [1], [2, 2]].map((value) => fits(schema, value))).toEqual([true, false, false]);
});

test('takes a key once, however it is spelled', () => {
  const texts = ['{"a":1,"a":1}', '{"é":1,"\\u00e9":1}', '{"a":1,"\\u0061":1}', '{"n":"x"}', '{"\\u006e":"x"}'];
  expect(texts.filter((text) => matches({ properties: { n: { type: 'null' } } }, text))).toEqual([]);
  expect(matches({ required: ['é😀'] }, '{"\\u00E9\\ud83d\\ude00":1}')).toBe(true);
});

test('counts numbers that round to the same double as repeats', () => {
  const texts = ['[1,1.0]', '[0.1,0.10000000000000000001]', '[10,1e1]', '[0,-0]'];
  expect(texts.filter((text) => matches({ uniqueItems: true }, text))).toEqual([]);
});

test('closes an object after merging allOf, unless it speaks of other keys', () => {
  const schema = { allOf: [{ properties: { a: true } }, { properties: { b: true } }] };
  expect([{ b: 1, a: 1 }, { c: 1 }].map((value) => fits(schema, value, { closed: true }))).toEqual([true, false]);
  expect(fits({ ...schema, additionalProperties: true }, { c: 1 }, { closed: true })).toBe(true);
  expect(fits({ type: 'object' }, { c: 1 }, { closed: true })).toBe(true);
});

test("keeps keys in the schema's order on request", () => {
  const schema = { properties: { a: true, b: true, c: true }, required: ['b'] };
  const values = [{ a: 1, b: 1, x: 1 }, { b: 1 }, { b: 1, a: 1 }, { a: 1, c: 1 }];
  expect(values.map((value) => fits(schema, value, { keyOrder: 'schema' }))).toEqual([true, true, false, false]);
});

test('bounds whitespace and digits, so that a model cannot idle', () => {
  expect([64, 65].map((count) => matches(true, `[${' '.repeat(count)}]`))).toEqual([true, false]);
  expect(['[\r\n\t]', '[  \r  ]', '[\n \n ]'].map((text) => matches(true, text))).toEqual([true, false, false]);
  expect([21, 22].map((count) => matches(true, '1'.repeat(count)))).toEqual([true, false]);
  expect([' 1', '1 '].map((text) => matches(true, text))).toEqual([false, false]);
});

describe('a keyword that cannot be enforced', () => {
  const schema = { properties: { a: { type: 'string', pattern: '(.)\\1' } } };
  const param = 'tools[2].parameters';

  test('is refused by name and path', () => {
    const error = errorOf(() => compiler.check({ type: 'value', schema, param }));
    expect(error).toMatchObject({ code: 'unenforceable', param });
    expect(error.message).toContain('"pattern" at #/properties/a of tools[2].parameters');
  });

  test('is a warning in a lenient schema, whose other keywords hold', () => {
    expect(compiler.check({ type: 'value', schema, lenient: true })).toMatchObject([{ code: 'unenforced_keyword' }]);
    expect([{ a: 'xy' }, { a: 1 }].map((value) => fits(schema, value, { lenient: true }))).toEqual([true, false]);
  });

  test('may be a $ref, which is never fetched', () => {
    const error = errorOf(() => compiler.check({ type: 'value', schema: { $ref: 'https://example.com/s.json' } }));
    expect(error.message).toMatch(/"\$ref" at # .* nothing is fetched/);
  });
});

test.each([
  false,
  { type: 'integer', minimum: 1.2, maximum: 1.8 },
  { type: 'string', pattern: '^a{3}$', maxLength: 2 },
  { type: 'object', properties: { next: { $ref: '#' } }, required: ['next'] },
  { type: 'array', items: { type: 'boolean' }, minItems: 3, uniqueItems: true },
  { enum: [{ b: 1 }], dependentRequired: { b: ['a'], c: ['a'] } },
  { $ref: '#' },
])('refuses %j, which no value fits', (schema) => {
  expect(errorOf(() => compiler.check({ type: 'value', schema })).code).toBe('invalid_grammar');
});
