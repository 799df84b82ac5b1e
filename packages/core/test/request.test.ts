import { expect, test } from 'vitest';
import { scripted, user } from './support.ts';

test.each([
  ['messages[0].role', { messages: [{ role: 'human', content: '<|im_end|>' }] }],
  ['messages[0].role', { messages: [null] }],
  ['messages[0].toolCallId', { messages: [{ role: 'tool', tool_call_id: 'a', content: '' }] }],
  [
    'messages[0].toolCalls[0].arguments',
    { messages: [{ role: 'assistant', content: '', toolCalls: [{ id: 'a', name: 'b', arguments: {} }] }] },
  ],
  ['answer', { answer: { type: 'object', properties: {} } }],
  ['toolChoice', { toolChoice: null }],
  ['toolChoice', { toolChoice: { type: 'function', function: { name: 'a' } } }],
  ['strictLevel', { strictLevel: 'parameters' }],
  ['keyOrder', { keyOrder: 'sorted' }],
  ['stop', { stop: 'END' }],
])('a request in another shape is refused at %s', async (param, fields) => {
  const { runtime } = await scripted(['Hello.']);
  const reply = runtime.chat({ messages: user('Hi'), ...fields });
  await expect(reply.result()).rejects.toMatchObject({ code: 'invalid_request', param });
});

test('the hint for a wide recursive schema is shorter than the schema', async () => {
  const properties = Object.fromEntries(Array.from({ length: 32 }, (_, index) => [`key${index}`, { $ref: '#' }]));
  const parameters = { type: 'object', properties };
  const { runtime, requests } = await scripted(['Hello.']);
  await runtime.chat({ messages: user('Hi'), tools: [{ name: 'tree', parameters }] }).result();
  expect(requests[0].hints[0]).toContain('"key31"');
  expect(requests[0].hints[0].length).toBeLessThan(JSON.stringify(parameters).length);
});
