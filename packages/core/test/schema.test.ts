import { createValidator, outlineOf } from '@tenon/core';
import { referencesOf } from '@tenon/core/internal';
import { expect, test } from 'vitest';

const typesOf = (outline) => outline.types && [...outline.types].sort();

test('references resolve by pointer, id and anchor, and never outside the document', () => {
  const inner = { $id: 'inner.json', $defs: { x: { const: 2 } }, $anchor: 'here' };
  const root = { $id: 'https://example.com/root.json', $defs: { x: { const: 1 }, 'a/b c': false, inner } };
  const { resolve } = referencesOf(root);
  expect(resolve('#', root)).toBe(root);
  expect(resolve('#/$defs/a~1b%20c', root)).toBe(false);
  expect([resolve('#/$defs/x', root), resolve('#/$defs/x', inner)]).toEqual([{ const: 1 }, { const: 2 }]);
  expect(resolve('inner.json#here', root)).toBe(inner);
  for (const ref of ['other.json', '#/constructor', '#/$defs/y', '#%']) expect(resolve(ref, root)).toBeUndefined();
});

test.each([
  [{}, undefined],
  [{ type: ['string', 'null'] }, ['null', 'string']],
  [{ type: 'dict' }, ['object']],
  [{ enum: [1, 'a'] }, ['integer', 'string']],
  [{ anyOf: [{ type: 'boolean' }, {}] }, undefined],
  [{ allOf: [{ type: 'number' }, { type: ['integer', 'string'] }] }, ['integer']],
  [{ anyOf: [{ $ref: '#' }, { $ref: '#/$defs/a' }], $defs: { a: { type: 'array' } } }, ['array']],
])('the types of %j', (schema, types) => {
  expect(typesOf(outlineOf(schema))).toEqual(types);
});

test('an outline steps into properties and items through recursion', () => {
  const children = { type: 'array', prefixItems: [{ type: 'string' }], items: { $ref: '#' } };
  const outline = outlineOf({ type: 'object', properties: { children }, additionalProperties: { type: 'boolean' } });
  const list = outline.property('children').item(5).property('children');
  expect([list.item(0), list.item(1), outline.property('constructor')].map(typesOf)).toEqual([
    ['string'],
    ['object'],
    ['boolean'],
  ]);
});

test('an outline takes a very wide choice', () => {
  const anyOf = Array.from({ length: 200_000 }, () => ({}));
  expect(typesOf(outlineOf({ anyOf, items: { type: 'string' } }).item(3))).toEqual(['string']);
});

test.each([
  ["Python's type names", { type: 'str', properties: { a: { type: ['dict', 'None'] } } }],
  ['nullable with no type', { nullable: true, anyOf: [{ type: 'string' }] }],
  ["draft 3's required", { type: 'string', required: true }],
  ['an id given twice', { allOf: [{ $id: 'urn:x:a', type: 'string' }, { $id: 'urn:x:a' }] }],
  [
    'keywords beside a $ref in draft 7',
    {
      $schema: 'http://json-schema.org/draft-07/schema#',
      $ref: '#/$defs/a',
      maxLength: 0,
      $defs: { a: { type: 'string' } },
    },
  ],
])('a schema with %s validates', (_, schema) => {
  expect(['a', 1].map(createValidator(schema))).toEqual([undefined, expect.stringContaining('must be string')]);
});

test.each(['^\\s$', '^\\S$', '^[\\s.]$', '^[^\\S\\n]$', '^.$', '^\\.$', '^[^]$', '^\\ud83d\\ude00$', '^(?!a).$'])(
  'the pattern %s means what it does in JavaScript',
  (pattern) => {
    const texts = [...'a.\\ \t\v\r\n\x1c\x85\xa0\u1680\u2000\u200a\u200b\u2028\u202f\u205f\u3000\ufeff😀'];
    const [validate, native] = [createValidator({ pattern }), new RegExp(pattern, 'u')];
    expect(texts.filter((text) => !validate(text))).toEqual(texts.filter((text) => native.test(text)));
  },
);

test('a schema may have 10,000 subschemas', () => {
  const withParts = (count) => ({
    $defs: Object.fromEntries(Array.from({ length: count - 1 }, (_, key) => [key, {}])),
  });
  expect(createValidator(withParts(10_000))(1)).toBeUndefined();
  expect(() => createValidator(withParts(10_001))).toThrow('10000 subschemas');
});

test('patternProperties works beside a branch that is not taken', () => {
  const schema = {
    dependentSchemas: { a: { properties: { b: {} } } },
    anyOf: [{ properties: { c: { const: 1 } } }, {}],
  };
  const validate = createValidator({ ...schema, patternProperties: { '^x': { type: 'string' } } });
  expect(
    [
      { c: 2, x: '' },
      { c: 2, x: 1 },
    ].map(validate),
  ).toEqual([undefined, 'x must be string']);
});
