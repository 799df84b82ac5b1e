import { outlineOf, referencesOf } from '@tenon/core';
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
