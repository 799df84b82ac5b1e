import { createGate, readRules } from '@tenon/core';
import { expect, test } from 'vitest';
import { serverTool, toolCall } from './support.ts';

const text = (schema) => ({ properties: { text: schema }, required: ['text'] });

async function statusesOf(rules, ...texts) {
  const gate = createGate({ tools: [serverTool('a', 'note')], rules: readRules(rules) });
  const outcomes = await gate.execute(texts.map((each, id) => toolCall('a__note', { text: each }, `${id}`)));
  return outcomes.map(({ status, content }) => (status === 'ok' ? status : content.replace(/^.*?run\. /, '')));
}

test('a schema stands in for when, and the first rule that holds decides', async () => {
  const rules = [
    { action: 'deny', tool: 'note', when: text({ pattern: 'secret' }), reason: 'No secrets.' },
    {
      action: 'allow',
      server: 'a',
      when: { $schema: 'http://json-schema.org/draft-07/schema#', ...text({ maxLength: 6 }) },
    },
  ];
  const expected = ['ok', 'No secrets.', 'It needs approval, and there is nobody to ask.'];
  expect(await statusesOf(rules, 'hello', 'secret', 'a long text')).toEqual(expected);
  expect(await statusesOf({ format: 1, rules }, 'hello', 'secret', 'a long text')).toEqual(expected);
});

test('a denial that cannot be checked in time is not passed over', async () => {
  const rules = [{ action: 'deny', when: text({ pattern: '^(?=(a+)+$)|!' }) }, { action: 'allow' }];
  expect(await statusesOf(rules, `${'a'.repeat(60)}!`)).toEqual([expect.stringContaining('too costly')]);
});

test.each([
  [{ text: { const: 'a' } }, 'says nothing of the arguments'],
  [{ pattern: '^a' }, 'says nothing of the arguments'],
  [text({ patern: '^a' }), 'unknown keyword: "patern"'],
  [text({ format: 'emial' }), 'unknown format "emial"'],
  [text({ pattern: '(' }), 'cannot be used'],
  [text('a'), 'must be object,boolean'],
  [{ type: 'string', required: ['a'] }, 'must describe an object'],
  [{}, 'is empty'],
  [null, 'must be an object'],
  ['args.text === "a"', 'must be an object'],
])('when: %j is refused', (when, message) => {
  expect(() => readRules([{ action: 'allow', when }])).toThrow(message);
});

test.each([
  [{ rule: [] }, 'Did you mean "rules"?'],
  [{ format: 2, rules: [] }, 'format must be one of 1'],
  [null, 'no list of rules'],
  [[{ action: 'allow', tools: 'a' }], 'Did you mean "tool"?'],
  [[{ action: 'allow', tool: null }], 'tool must be a string'],
  [[null], 'takes an object'],
])('%j is refused', (value, message) => {
  expect(() => readRules(value)).toThrow(message);
});

test('an allowance that a missing argument would satisfy gets a warning', () => {
  const warnings = [];
  const loose = { properties: { path: { const: 'a' }, force: false } };
  const rules = ['deny', 'allow'].map((action) => ({ action, when: loose }));
  readRules([...rules, { action: 'allow', when: text({ const: 'a' }) }], ({ message }) => warnings.push(message));
  expect(warnings).toEqual([expect.stringContaining('rules[1] also allows a call that has no "path"')]);
});
