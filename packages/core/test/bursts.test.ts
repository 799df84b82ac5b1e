import { setImmediate } from 'node:timers/promises';
import { scriptedModel } from '@tenon/testing';
import { expect, test } from 'vitest';
import { createRuntime } from '../src/index.ts';

test('requests that arrive together are prepared in separate turns of the event loop', async () => {
  const model = scriptedModel(() => 'Hi.');
  const runtime = await createRuntime({ plugins: [model] });
  const replies = [1, 2, 3].map(() => runtime.chat({ messages: [{ role: 'user', content: 'Hello.' }] }).result());
  while (model.requests.length === 0) await setImmediate();
  expect(model.requests).toHaveLength(1);
  await Promise.all(replies);
});
