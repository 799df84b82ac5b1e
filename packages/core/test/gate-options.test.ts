import { createGate, fileStore, tool } from '@tenon/core';
import { expect, test } from 'vitest';
import { callText, scripted, spyTool, toolCall } from './support.ts';

const execute = () => {};
const gate = (options) => createGate({ tools: [], ...options });
const rule = (more) => gate({ rules: [{ action: 'allow', ...more }] });
const run = async (options) => (await scripted([callText('note')])).runtime.run('Go', options).result();

class MisspeltHooks {
  calls = [];
  beforeExec() {}
}

test.each([
  ['mean "needsApproval"', () => tool({ name: 'a', execute, needApproval: true })],
  ['mean "needsApproval"', () => gate({ tools: [{ name: 'a', execute, needs_approval: true }] }).tools()],
  ['needsApproval must be true or false', () => tool({ name: 'a', execute, needsApproval: () => true })],
  ['needsApproval must be true or false', () => gate({ tools: [{ name: 'a', execute, needsApproval: null }] }).tools()],
  ['mean "readOnly"', () => tool({ name: 'a', execute, annotations: { readOnlyHint: true } })],
  ['no execute function', () => tool({ name: 'a' })],
  ['mean "rules"', () => gate({ rule: [] })],
  ['rules must be a list', () => gate({ rules: { action: 'deny' } })],
  ['mean "tool"', () => rule({ tools: ['a'] })],
  ['action must be one of', () => rule({ action: 'block' })],
  ['has no action', () => rule({ action: undefined })],
  ['server is undefined', () => rule({ server: undefined })],
  ['when is undefined', () => rule({ when: undefined })],
  ['when must be a function', () => rule({ when: false })],
  ['tool must be a string', () => rule({ tool: null })],
  ['tool is empty', () => rule({ action: 'deny', tool: '' })],
  ['annotations is empty', () => rule({ annotations: {} })],
  ['annotations.readOnly is undefined', () => rule({ annotations: { readOnly: undefined } })],
  ['destructive must be true or false', () => rule({ action: 'deny', annotations: { destructive: 'true' } })],
  ['approvalTimeoutMs must be a number', () => gate({ approvalTimeoutMs: Number.NaN })],
  ['mean "beforeExecute"', () => gate({ hooks: [{ before: execute }] })],
  ['mean "beforeExecute"', () => gate({ hooks: [new MisspeltHooks()] })],
  ['mean "signal"', () => gate().execute([], { abortSignal: undefined })],
  ['path of a folder', () => fileStore({ folder: 'a' })],
  ['mean "maxSteps"', () => run({ max_steps: 1 })],
  ['no method "finish"', () => run({ store: { read: execute, start: execute } })],
  ['mean "tools"', () => run({ prepareStep: () => ({ activeTools: [] }) })],
  ['tools must be a list', () => run({ prepareStep: () => ({ tools: null }) })],
])('a slip is refused with: %s (%#)', async (message, make) => {
  await expect((async () => make())()).rejects.toThrow(message);
});

test('an annotation that is undefined is the worst case', async () => {
  const tools = [spyTool('wipe', { annotations: { destructive: undefined } })];
  const rules = [{ action: 'deny', annotations: { destructive: true } }];
  expect(await createGate({ tools, rules }).execute([toolCall('wipe')])).toMatchObject([{ status: 'denied' }]);
});

test('an approval that carries arguments runs nothing', async () => {
  const note = spyTool('note', { needsApproval: true });
  const slip = { type: 'approve', arguments: { text: 'b' } };
  await createGate({ tools: [note], approve: () => slip }).execute([toolCall('note')]);
  const queue = createGate({ tools: [note], approve: 'queue' });
  const outcomes = queue.execute([toolCall('note')]);
  await expect.poll(() => queue.approvals.list()).toHaveLength(1);
  expect(() => queue.approvals.answer('note', slip)).toThrow('no option "arguments"');
  expect(queue.approvals.answer('note', { type: 'deny' })).toBe(true);
  await outcomes;
  expect(note.ran).toEqual([]);
});
