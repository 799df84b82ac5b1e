import { RawJson } from '@tenon/core';
import { expect, test } from 'vitest';
import { parsersNamed } from './support.ts';

const call = (id, json = '{"n": 1}') => ({
  id,
  type: 'function',
  function: { name: 'find', arguments: new RawJson(json) },
});
const result = (id) => ({ role: 'tool', tool_call_id: id, content: `result ${id}` });
const user = (content) => ({ role: 'user', content });
const PARALLEL = [
  user('Hi'),
  { role: 'assistant', content: 'Looking.', reasoning: 'Hm.', tool_calls: [call('a'), call('b')] },
  result('b'),
  result('a'),
];

function reshape(name, template, messages, tools = []) {
  return parsersNamed(name, undefined, template).parser.reshapeHistory({ messages, tools, variables: {} }).messages;
}

test('llama3_json gives each call a turn and its own result, whatever order the results came in', () => {
  expect(reshape('llama3_json', '', PARALLEL).slice(1)).toMatchObject([
    { content: 'Looking.', tool_calls: [{ id: 'a' }] },
    result('a'),
    { content: '', tool_calls: [{ id: 'b' }] },
    result('b'),
  ]);
});

test('openai puts text beside a call into its thinking, since the template refuses both', () => {
  expect(reshape('openai', '', PARALLEL)[1]).toMatchObject({ content: '', thinking: 'Hm.\n\nLooking.' });
});

test('gemma4 leaves out text beside a call', () => {
  expect(reshape('gemma4', '<|tool_call>', PARALLEL)[1]).toMatchObject({ content: '', reasoning: 'Hm.' });
});

test('gemma4 has a turn opened for calls that follow text', () => {
  const messages = PARALLEL.toSpliced(1, 0, { role: 'assistant', content: 'Looking.' });
  const roles = (template) => reshape('gemma4', template, messages).map(({ role }) => role);
  expect(roles('<|tool_call>')).toEqual(['user', 'model', 'assistant', 'tool', 'tool']);
  expect(roles('<|tool_call> continues_into_next')[1]).toBe('assistant');
});

test('mistral gives a call and its result the same id of nine characters', () => {
  const [, { tool_calls: calls }, ...results] = reshape('mistral', '[ARGS]', PARALLEL);
  expect(calls.map(({ id }) => id).join()).toMatch(/^[a-zA-Z0-9]{9},[a-zA-Z0-9]{9}$/);
  expect(results).toMatchObject([
    { tool_call_id: calls[1].id, content: 'result b' },
    { tool_call_id: calls[0].id, content: 'result a' },
  ]);
  expect(parsersNamed('mistral').parser.createCallId()).toMatch(/^[a-zA-Z0-9]{9}$/);
});

test('pythonic writes past calls into the content, and leaves one that it cannot spell to the template', () => {
  const odd = { role: 'assistant', content: '', tool_calls: [call('c', '{"two words": 1}')] };
  const turns = reshape('pythonic', '', [...PARALLEL, odd]);
  expect(turns[1]).toEqual({ role: 'assistant', reasoning: 'Hm.', content: 'Looking.\n[find(n=1), find(n=1)]' });
  expect(turns.at(-1)).toEqual(odd);
});

test('deepseek describes the tools to a template that never lists them', () => {
  const tools = [{ type: 'function', function: { name: 'find', description: 'Finds.', parameters: {} } }];
  const [system] = reshape('deepseek_v31', '<｜tool▁calls▁begin｜>', [user('Hi')], tools);
  expect(system).toMatchObject({ role: 'system', content: expect.stringContaining('### find\nDescription: Finds.') });
});
