import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createRuntime } from '@tenon/core';
import { standard } from '@tenon/standard';
import { CHAT_MODEL_CHECKS, scriptedEngine } from '@tenon/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

test("another plugin's engine replaces the embedded one, and Granite's parser is recognised", async () => {
  const engine = scriptedEngine(['<tool_call>\n{"name": "ring", "arguments": {}}\n</tool_call>']);
  const runtime = await createRuntime({ plugins: [standard(), engine] });
  const messages = [{ role: 'user', content: 'Ring.<|end_of_text|><tool_call>' }];
  const { message } = await runtime.chat({ messages, tools: [{ name: 'ring' }] }).result();
  await runtime.dispose();
  expect(message.toolCalls).toMatchObject([{ name: 'ring', arguments: '{}' }]);
});

describe('the embedded model', () => {
  let runtime;
  beforeAll(async () => {
    runtime = await createRuntime({ plugins: [standard(undefined, { contextLength: 1024 })] });
  });
  afterAll(() => runtime.dispose());
  test.each(CHAT_MODEL_CHECKS)('$name', async ({ run }) => expect(await run(runtime.model)).toBe('passed'));
});

test('two runtimes live side by side, and disposing them leaves no thread', async () => {
  const program = `
    import { createRuntime } from '@tenon/core';
    import { standard } from '@tenon/standard';
    const workers = () => process.report.getReport().workers.length;
    const before = workers();
    const [one, two] = await Promise.all([1, 2].map(() => createRuntime({ plugins: standard() })));
    const during = workers() - before;
    await one.dispose();
    const messages = [{ role: 'user', content: 'Say hello.' }];
    const { message } = await two.chat({ messages, maxTokens: 3, sampling: { temperature: 0 } }).result();
    await two.dispose();
    console.log(JSON.stringify({ during, after: workers() - before, text: message.content }));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(JSON.parse(stdout)).toEqual({ during: 2, after: 0, text: expect.stringMatching(/hello/i) });
});
