import { expect, test } from 'vitest';
import { compiler, errorOf } from './support.ts';

/** Checks that a schema in a syntax takes the first texts, and none of the second. */
function expectTexts(schema, syntax, taken, refused) {
  const grammar = { type: 'value', schema, syntax };
  expect([...taken, ...refused].filter((text) => compiler.matches(grammar, text))).toEqual(taken);
}

const OBJECT = { type: 'object', properties: { list: { uniqueItems: true } } };

test('spaces JSON exactly, or not at all', () => {
  expectTexts(OBJECT, { whitespace: 'spaced' }, ['{"a": [1, 2]}'], ['{"a":[1,2]}', '{ "a": 1}']);
  expectTexts(OBJECT, { whitespace: 'none' }, ['{"a":[1,2]}'], ['{"a": 1}']);
});

test('writes delimited strings and bare keys', () => {
  expectTexts(
    OBJECT,
    { markers: ['<q>'], stringDelimiter: '<q>', bareKeys: true, whitespace: 'none' },
    ['{a b:<q>"\n\\<q>,<q>x:y<q>:1}', '{list:[{a:<q>,<q>},{a:true}]}'],
    ['{a:"x"}', '{a:<q>x<q>y<q>}', '{a:1,a:1}', '{ a:1}', '{list:[{a:<q>,<q>},{a:<q>,<q>}]}'],
  );
});

test('writes keyword arguments with the literals and escapes of Python', () => {
  const members = { before: '', between: '=', after: '', separator: ', ', keyPattern: '\\w+' };
  const literals = { true: ['True', 'true'], false: ['False'], null: ['None'] };
  expectTexts(
    OBJECT,
    { escapes: 'python', whitespace: 'spaced', literals, members },
    ['', 'a=True, b={"c": None}', 'a="\\u00e9😀"', 'list=["True", True]'],
    ['a=null', 'a="\\/"', 'a="\\ud83d\\ude00"', 'a=1, a=1', 'list=[True, true]'],
  );
});

const TAGS = {
  before: '<',
  between: '>',
  after: '</>',
  separator: '',
  keyPattern: '[a-z]+',
  rawStrings: { excludes: ['</>'] },
};
const TYPED = { type: 'object', properties: { s: { type: ['string', 'null'], maxLength: 5 }, n: { type: 'integer' } } };

test('writes verbatim strings only where the schema tells them from other values', () => {
  expectTexts(
    TYPED,
    { members: TAGS },
    ['<s>"1"\n</><n>1</>', '<s>null</>', '<x>hello</><y>[1]</>'],
    ['<s>toolong</>', '<n>one</>', '<s>a</>b</>', '<x>[1</>', '<X>1</>'],
  );
  const onlyNull = { properties: { s: { enum: ['null', null], not: { const: null } } }, required: ['s'] };
  expect(errorOf(() => compiler.check({ type: 'value', schema: onlyNull, syntax: { members: TAGS } })).code).toBe(
    'invalid_grammar',
  );
});

test('writes any verbatim string where the syntax marks it', () => {
  const members = { ...TAGS, rawStrings: { excludes: ['</>'], between: ' string>' } };
  expectTexts(TYPED, { members }, ['<s string>null</><x string>[1</>'], ['<s>a</>', '<n string>1</>']);
});
