import { setImmediate } from 'node:timers/promises';
import { createGate, createRuntime, tool } from '@tenon/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { callText, plugin, scripted, spyTool } from './support.ts';

const CALL = { id: '1', name: 'note', arguments: '{"text": "a"}' };
const never = () => new Promise(() => {});

test.each([
  ['a tool', { tools: [{ name: 'note', execute: async () => {} }] }, 'the tool returned'],
  ['a hook', { tools: [spyTool('note')], hooks: [{ afterExecute: () => 'redacted' }] }, 'withheld: a hook returned'],
])('%s that returns no result gives an error result', async (_, options, message) => {
  expect(await createGate(options).execute([CALL])).toMatchObject([
    { status: 'error', content: expect.stringContaining(message) },
  ]);
});

test("a tool's own check that hangs denies", async () => {
  const gate = createGate({ tools: [{ ...spyTool('note'), validate: never }], hookTimeoutMs: 5 });
  expect(await gate.execute([CALL])).toMatchObject([{ status: 'denied' }]);
});

test.each([
  ['tool', (hang) => tool({ name: 'note', execute: hang })],
  ['source', (hang) => ({ list: hang })],
])('cancelling does not wait for a %s that ignores it', async (_, make) => {
  const controller = new AbortController();
  const gate = createGate({ tools: [make(() => controller.abort() ?? never())] });
  await expect(gate.execute([CALL], { signal: controller.signal })).rejects.toMatchObject({ code: 'aborted' });
});

test('many questions at once make Node print no warning', async () => {
  const warned = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warned.mockRestore());
  const options = { tools: [spyTool('note', { needsApproval: true })], approve: 'queue', approvalTimeoutMs: 1 };
  const { runtime } = await scripted([callText('note', { text: 'a' }).repeat(16), 'Done.'], options);
  await runtime.run('Go').result();
  await createGate(options).execute(Array(16).fill(CALL), { signal: new AbortController().signal });
  expect(warned).not.toHaveBeenCalled();
});

test('an edited call that may have run is not repeated on a rule alone', async () => {
  const execute = async () => ({ content: 'The server died.', outcomeUnknown: true });
  const approve = vi.fn(() => ({ type: 'deny' })).mockReturnValueOnce({ type: 'edit', arguments: { text: 'b' } });
  const gate = createGate({
    tools: [{ name: 'note', execute }],
    rules: [{ action: 'ask', when: ({ text }) => text === 'a' }],
    approve,
  });
  await gate.execute([CALL]);
  expect(await gate.execute([{ ...CALL, arguments: '{"text": "b"}' }])).toMatchObject([{ status: 'denied' }]);
});

test("a run's misspelt rule is refused before the model is asked", async () => {
  const { runtime, requests } = await scripted(['Done.']);
  await expect(runtime.run('Go', { rules: [{ action: 'allow', tools: ['a'] }] }).result()).rejects.toThrow('"tools"');
  expect(requests).toEqual([]);
});

test.each([
  [{ approve: true }, 'approve must be a function'],
  [{ tools: [{ name: 'note' }] }, 'no execute function'],
  [{ tools: [spyTool('note'), spyTool('note')] }, 'the same name'],
])('bad options %# are refused before any plugin is set up', async (options, message) => {
  const setup = vi.fn();
  await expect(createRuntime({ plugins: [plugin('model', setup)], ...options })).rejects.toThrow(message);
  expect(setup).not.toHaveBeenCalled();
});

test('a typed answer is never rounded', async () => {
  const { runtime, requests } = await scripted(['{"id": 12345678901234567891}', '{"id": "12345678901234567891"}']);
  const { answer } = await runtime.run('Go', { answer: { type: 'object' } }).result();
  expect([answer.id, requests[1].prompt]).toEqual(['12345678901234567891', expect.stringContaining('exactly')]);
});

test('a setup that throws ends what the plugins before it started', async () => {
  const cleanUp = vi.fn();
  const broken = plugin('broken', () => JSON.parse(''));
  await expect(
    createRuntime({ plugins: [plugin('first', (host) => host.onDispose(cleanUp)), broken] }),
  ).rejects.toThrow();
  await setImmediate();
  expect(cleanUp).toHaveBeenCalledOnce();
});
