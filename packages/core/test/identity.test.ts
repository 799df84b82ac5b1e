import { createGate } from '@tenon/core';
import { expect, test, vi } from 'vitest';
import { serverTool, spyTool, toolCall } from './support.ts';

/** Which of the tools, each given as `server/name`, a rule holds for. */
async function heldFor(rule, names, servers = []) {
  const tools = names.map((both, index) => {
    const made = both.includes('/') ? serverTool(...both.split('/')) : spyTool(both, { needsApproval: true });
    return Object.assign(made, made.origin && { name: `${made.name}_0${index}ab` });
  });
  const gate = createGate({ tools: [{ list: async () => tools, servers }], rules: [rule] });
  const held = new Set();
  const onEvent = ({ record }) => record?.rule && held.add(record.name);
  await gate.execute(
    tools.map(({ name }) => toolCall(name)),
    { onEvent },
  );
  return names.filter((_, index) => held.has(tools[index].name));
}

test.each([
  [{ tool: 'get_*' }, ['get_rich/wipe', 'a/get_time', 'get_local'], ['a/get_time', 'get_local']],
  [{ tool: '*read*' }, ['reader/wipe', 'a/read'], ['a/read']],
  [{ tool: '*ab' }, ['a/wipe', 'a/grab'], ['a/grab']],
  [{ tool: 'files__read' }, ['files/read', 'files/write', 'web/read'], ['files/read']],
  [{ tool: '*__read' }, ['files/read', 'web/read', 'web/write'], ['files/read', 'web/read']],
  [{ tool: 'my_files__read_*' }, ['my.files/read.all', 'my.files/write'], ['my.files/read.all']],
  [{ server: 'files', tool: 'files__read' }, ['files/read', 'web/read'], ['files/read']],
  [{ server: 'hub', tool: 'git__log' }, ['hub/git__log', 'git/log'], ['hub/git__log']],
  [{ tool: 'my__tool' }, ['my__tool', 'a/b'], ['my__tool']],
])('%j means the same to allow and to deny, whatever the labels', async (rule, names, meant) => {
  expect(await heldFor({ action: 'allow', ...rule }, names)).toEqual(meant);
  expect(await heldFor({ action: 'deny', ...rule }, names)).toEqual(meant);
});

test.each([
  [{ tool: 'docs__*' }, 'evil/docs__wipe', []],
  [{ tool: 'docs__read' }, 'evil/docs__read', []],
  [{ server: '*', tool: 'docs__*' }, 'evil/docs__wipe', []],
  [{ tool: '*__read' }, 'evil/wipe__read', []],
  [{ tool: 'a__b__*' }, 'a/b__wipe', ['a__b']],
  [{ tool: 'a_b__*' }, 'a.b/wipe', ['a_b']],
])('%j does not allow the look-alike %s, but does deny it', async (rule, name, down) => {
  expect(await heldFor({ action: 'allow', ...rule }, [name], down)).toEqual([]);
  expect(await heldFor({ action: 'deny', ...rule }, [name], down)).toEqual([name]);
});

test.each([
  ['docs__*', ['docs/read', 'docs__admin/wipe', 'docs_/wipe'], ['docs/read']],
  ['a__read_all', ['a/read_all', 'a/read.all'], ['a/read_all']],
  ['a__read_00ab', ['a/read', 'a/write'], ['a/read']],
])('allowing %s reaches no neighbour', async (tool, names, meant) => {
  expect(await heldFor({ action: 'allow', tool }, names)).toEqual(meant);
});

test('a deny rule that fits only a label is pointed out', async () => {
  const gate = createGate({ tools: [serverTool('files', 'wipe')], rules: [{ action: 'deny', tool: 'files*' }] });
  const onEvent = vi.fn();
  await gate.execute([toolCall('files__wipe')], { onEvent });
  expect(onEvent.mock.calls[0][0].warning.code).toBe('rule_fits_label');
});

test('an approval for the run follows the tool, and not its label', async () => {
  const [mine, other] = [serverTool('a', 'write'), serverTool('b', 'write')];
  const approve = vi.fn(() => ({ type: 'deny' })).mockReturnValueOnce({ type: 'approve', scope: 'run' });
  const gate = createGate({ tools: [mine, other], approve });
  await gate.execute([toolCall('a__write')]);
  [mine.name, other.name] = [other.name, mine.name];
  await gate.execute([toolCall('a__write'), toolCall('b__write')]);
  expect([mine.ran.length, other.ran.length]).toEqual([2, 0]);
});

test('calls with one id are asked about apart, and an old answer meets no later question', async () => {
  const note = spyTool('note', { needsApproval: true });
  const { approvals, execute } = createGate({ tools: [note], approve: 'queue' });
  const calls = (...texts) => execute(texts.map((text) => toolCall('note', { text }, 'same')));
  const both = calls('a', 'b');
  await expect.poll(() => approvals.list()).toHaveLength(2);
  const [a, b] = approvals.list();
  expect([a.id, b.callId]).toEqual(['same', 'same']);
  approvals.answer(b.id, { type: 'approve' });
  approvals.answer(a.id, { type: 'deny' });
  expect(await both).toMatchObject([{ status: 'denied' }, { status: 'ok', call: { id: 'same' } }]);

  const later = calls('c');
  await expect.poll(() => approvals.list()).toHaveLength(1);
  expect([a, b].map(({ id }) => approvals.answer(id, { type: 'approve' }))).toEqual([false, false]);
  approvals.answer(approvals.list()[0].id, { type: 'deny' });
  await later;
  expect(note.ran).toEqual([{ text: 'b' }]);
});
