import { constraints, createConstraintCompiler } from '@tenon/constraints';
import { otel } from '@tenon/otel';
import { callListReader, jsonCall, namedCall, taggedFormat } from '@tenon/parser-kit';
import { taggedThought } from '@tenon/reasoning';
import { standard } from '@tenon/standard';
import { scriptedModel } from '@tenon/testing';
import { expect, test } from 'vitest';

const tags = { opener: '<a>', closer: '</a>' };

test.each([
  ['revision', () => standard('a/b', { revison: 'main' })],
  ['threads', () => standard('a/b', { thread: 1 })],
  ['limits', () => constraints({ limit: {} })],
  ['depth', () => constraints({ limits: { maxDepth: 1 } })],
  ['limits', () => createConstraintCompiler({ limts: {} })],
  ['tracerProvider', () => otel({ provider: {} })],
  ['contextLength', () => scriptedModel([], { context: 1 })],
  ['anywhere', () => taggedThought({ ...tags, anyWhere: true })],
  ['fences', () => taggedFormat({ ...tags, body: 'json', fence: true })],
  ['beforeName', () => taggedFormat({ ...tags, body: { beforeNames: '' } })],
  ['bareKeys', () => namedCall({ syntax: { bareKey: true } })],
  ['closer', () => callListReader(jsonCall(), { close: ']' })],
])('a slip for %s is refused at once (%#)', (meant, make) => {
  expect(make).toThrow(`Did you mean "${meant}"?`);
});

test('options in the place of the model are refused', () => {
  expect(() => standard({ threads: 1 })).toThrow('a hub id or a path first');
});
