import { expect, test } from 'vitest';
import { scripted, user } from './support.ts';

test('results reach the prompt in the order of their calls', async () => {
  const { runtime, requests } = await scripted(['Done.']);
  const toolCalls = ['a', 'b', 'c'].map((id) => ({ id, name: 'note', arguments: '{}' }));
  const results = ['c', 'a', 'b'].map((id) => ({ role: 'tool', toolCallId: id, content: `result-${id}` }));
  await runtime.chat({ messages: [...user('Hi'), { role: 'assistant', content: '', toolCalls }, ...results] }).result();
  expect(requests[0].prompt.match(/result-\w/g)).toEqual(['result-a', 'result-b', 'result-c']);
});
