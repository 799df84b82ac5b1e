import { CHAT_OPERATOR, createGate, memorySessions, subAgent, TOOL_HOOKS, tool } from '@tenon/core';
import { readRunState } from '@tenon/core/internal';
import { map } from 'rxjs';
import { expect, test } from 'vitest';
import {
  aborted,
  callText,
  collect,
  memoryStore,
  providing,
  scripted,
  serverTool,
  spyTool,
  toolCall,
  toolMessages,
} from './support.ts';

const note = (text) => callText('note', { text });
const helper = (more = {}) => subAgent({ name: 'helper', description: 'Helps.', tools: ['note'], ...more });
const ask = (name = 'helper') => callText(name, { task: 'Do it' });
const pause = () => ({ type: 'pause' });
const approving = ({ waiting }) => Object.fromEntries(waiting.map(({ id }) => [id, { type: 'approve' }]));

test('a sub-agent has its own prompt and tools, and its events and usage nest', async () => {
  const [spy, wipe] = [spyTool('note'), spyTool('wipe')];
  const script = [ask(), note('a') + callText('wipe', { text: 'a' }), 'Noted.', 'Done.'];
  const { runtime, requests } = await scripted(script, { tools: [spy, wipe, helper({ system: 'You help.' })] });
  const events = await collect(runtime.run('Secret', { system: 'You lead.' }));
  const { result } = events.at(-1);
  expect([result.steps, toolMessages(result), spy.ran, wipe.ran]).toEqual([2, ['Noted.'], [{ text: 'a' }], []]);
  expect(requests[1].prompt).toMatch(/You help.*Do it/s);
  expect(requests[1].prompt).not.toMatch(/Secret|You lead|wipe/);
  expect(result.usage.promptTokens).toBe(requests.reduce((sum, { promptIds }) => sum + promptIds.length, 0));
  expect(events.flatMap((event) => (event.type === 'text' ? event.text : [])).join('')).toBe('Done.');
  const nested = events.filter(({ type }) => type === 'sub-agent');
  expect(nested.find(({ event }) => event.type === 'decision').event.record.agents).toEqual(['helper']);
  expect(nested.at(-1)).toMatchObject({ id: result.messages[3].toolCallId, name: 'helper', event: { type: 'done' } });
});

test('it can have its own model and limits, and a failure says what it had done', async () => {
  const other = await scripted([note('a'), new Error('down'), note('b')]);
  const model = other.runtime.model;
  const tools = [spyTool('note'), helper({ model }), helper({ name: 'brief', model, maxSteps: 1 })];
  const { runtime } = await scripted([ask(), ask('brief'), 'Done.'], { tools, defaults: { maxTokens: 500 } });
  expect(toolMessages(await runtime.run('Go').result())).toEqual([
    expect.stringMatching(/^Error: .*down.*note \{"text":"a"\}: note ran 1$/s),
    expect.stringMatching(/^Error: .*limit of steps.*note ran 2$/s),
  ]);
  expect(other.requests[0].maxTokens).not.toBe(500);
});

test.each([
  ['allow', undefined, 'allow by rule'],
  ['allow', 'ask', 'allow by person'],
  ['allow', 'deny', 'deny by rule'],
  ['ask', undefined, 'allow by person'],
  ['ask', 'deny', 'deny by rule'],
  ['deny', 'ask', 'deny by rule'],
  ['deny', undefined, 'deny by rule'],
])("a parent's %s and a sub-agent's %s give: %s, also a level further down", async (outer, inner, expected) => {
  const records = [];
  const deep = helper({ name: 'deep', tools: [spyTool('note')] });
  const { runtime } = await scripted([ask(), ask('deep'), note('a'), 'A.', 'B.', 'C.'], {
    tools: [helper({ tools: [deep], rules: inner && [{ action: inner, tool: 'note' }] })],
    rules: [{ action: outer, tool: 'note' }],
    approve: () => ({ type: 'approve' }),
    plugins: [providing(TOOL_HOOKS, { audit: (record) => void records.push(record) })],
  });
  await runtime.run('Go').result();
  const { decision, by, agents } = records.at(-1);
  expect([`${decision} by ${by}`, agents]).toEqual([expected, ['helper', 'deep']]);
});

test('a name that is ambiguous for the parent allows nothing more in a sub-agent', async () => {
  const dotted = { ...serverTool('s', 'a.b'), name: 'dotted' };
  const { runtime } = await scripted([ask(), callText('dotted', { text: 'a' }), 'No.', 'No.'], {
    tools: [dotted, serverTool('s', 'a_b'), helper({ tools: ['a.b'] })],
    rules: [{ action: 'allow', tool: 's__a_b' }],
  });
  await runtime.run('Go').result();
  expect(dotted.ran).toEqual([]);
});

test('its questions are in the same queue, and cancelling reaches its tools', async () => {
  let stopped;
  const slow = tool({ name: 'note', needsApproval: true, execute: (_, { signal }) => (stopped = aborted(signal)) });
  const { runtime, requests } = await scripted([ask(), note('a')], { tools: [slow, helper()], approve: 'queue' });
  for await (const { type, request, event } of runtime.run('Go')) {
    if (type === 'approval-request') {
      expect(runtime.approvals.list()).toMatchObject([{ name: 'note', agents: ['helper'] }]);
      runtime.approvals.answer(request.id, { type: 'approve' });
    }
    if (event?.type === 'tool-start') break;
  }
  expect((await stopped).type).toBe('abort');
  await new Promise(setImmediate);
  expect(requests).toHaveLength(2);
});

test('a pause two levels down is resumed elsewhere, and a second resume runs nothing', async () => {
  const spy = spyTool('note', { needsApproval: true });
  const tools = [spy, helper({ tools: ['note', helper({ name: 'deep' })] })];
  const first = await scripted([ask(), ask('deep'), note('a')], { tools, approve: pause });
  const paused = await first.runtime.run('Go').result();
  expect(paused.waiting).toMatchObject([{ name: 'note', agents: ['helper', 'deep'] }]);
  const saved = JSON.stringify(paused.state);
  expect(() => readRunState(JSON.parse(saved.replace('"shown":{"text":"a"}', '"shown":{"text":"b"}')))).toThrow(
    'changed',
  );

  const hooks = { afterExecute: ({ name }, { content }) => ({ content: `${name}(${content})` }) };
  const plugins = [providing(TOOL_HOOKS, hooks)];
  const { runtime, requests } = await scripted(['A', 'B', 'C', 'C'], { tools, plugins });
  const store = memoryStore();
  const resume = (decisions) => runtime.resume(JSON.parse(saved), decisions, { store }).result();
  expect((await resume({})).waiting).toEqual(paused.waiting);
  const results = [await resume(approving(paused)), await resume(approving(paused))];
  expect([spy.ran, ...results.map(toolMessages)]).toEqual([[{ text: 'a' }], ['helper(B)'], ['helper(B)']]);
  const all = [...first.requests, ...requests.slice(0, 3)];
  expect(results[0].usage.promptTokens).toBe(all.reduce((sum, { promptIds }) => sum + promptIds.length, 0));
});

test('agents side by side get distinct ids, and one bad decision runs nothing in either', async () => {
  const spy = spyTool('note', { needsApproval: true });
  const oneId = () => map((event) => (event.type === 'call' ? { ...event, call: { ...event.call, id: 'x' } } : event));
  const { runtime } = await scripted([ask() + ask(), note('a'), note('a')], {
    tools: [spy, helper({ annotations: { readOnly: true } })],
    plugins: [providing(CHAT_OPERATOR, oneId)],
  });
  const { state, waiting } = await runtime.run('Go', { approve: pause }).result();
  const decisions = { [waiting[0].id]: { type: 'approve' }, [waiting[1].id]: { type: 'edit', arguments: {} } };
  await expect(runtime.resume(state, decisions, { store: memoryStore() }).result()).rejects.toThrow('is not valid');
  await expect(runtime.resume(state, { x: { type: 'approve' } }, { store: memoryStore() }).result()).rejects.toThrow(
    'No call',
  );
  expect([Object.keys(decisions).length, spy.ran]).toEqual([2, []]);
});

test("a call after a sub-agent keeps its turn through the sub-agent's pause", async () => {
  const spy = spyTool('note');
  const { runtime } = await scripted([ask() + note('second'), note('first'), 'A.', 'B.'], {
    tools: [spy, helper({ rules: [{ action: 'ask' }] })],
  });
  const session = runtime.session();
  const { waiting } = await session.run('Go', { approve: pause }).result();
  await session.resume({ [waiting[0].id]: { type: 'approve' } }).result();
  expect(spy.ran).toEqual([{ text: 'first' }, { text: 'second' }]);
});

test('a session that is stopped inside a sub-agent tells what it had done, and does not repeat it', async () => {
  const spy = spyTool('note');
  const stop = new AbortController();
  const script = [ask(), note('a'), undefined, callText('helper', { task: 'Again' }), note('a'), 'A.', 'B.'];
  const { runtime } = await scripted((_, index) => script[index] ?? (stop.abort() || ''), { tools: [spy, helper()] });
  const session = runtime.session({ store: memorySessions() });
  await expect(session.run('Go', { signal: stop.signal }).result()).rejects.toMatchObject({ code: 'aborted' });
  const result = await session.resume().result();
  expect(toolMessages(result)).toEqual([expect.stringContaining('note {"text":"a"}: note ran 1'), 'A.']);
  expect(spy.ran).toHaveLength(1);
});

test('a session does not go back to the pause of a sub-agent that has gone on', async () => {
  const spy = spyTool('note');
  const stop = new AbortController();
  const script = [ask(), note('a'), note('b'), undefined, 'Done.'];
  const { runtime } = await scripted((_, index) => script[index] ?? (stop.abort() || ''), {
    tools: [spy, helper({ rules: [{ action: 'ask', when: ({ text }) => text === 'a' }] })],
  });
  const session = runtime.session();
  const paused = await session.run('Go', { approve: pause }).result();
  await expect(session.resume(approving(paused), { signal: stop.signal }).result()).rejects.toThrow('aborted');
  expect((await session.read()).status).toBe('unfinished');
  expect(toolMessages(await session.resume().result())).toEqual([expect.stringMatching(/note ran 1.*note ran 2/s)]);
});

test.each([
  [undefined, 3],
  [1, 1],
])('with a maxDepth of %s, an agent that calls itself stops at %i', async (maxDepth, depth) => {
  const script = ({ prompt }) =>
    prompt.includes('"name":"helper"') && !prompt.includes('<tool_response>') ? ask() : 'End.';
  const { runtime, requests } = await scripted(script, { tools: [helper({ tools: ['*'] })] });
  expect((await runtime.run('Go', { maxDepth }).result()).status).toBe('done');
  expect(requests).toHaveLength(2 * depth + 1);
});

test('a sub-agent that is put together wrongly says so', async () => {
  expect(() => helper({ rules: [{ action: 'allow' }] })).toThrow('can only deny or ask');
  expect(() => helper({ approve: pause })).toThrow('has no option "approve"');
  expect(() => helper({ model: {} })).toThrow('not a ChatModel');
  expect(() => helper({ maxSteps: 0 })).toThrow('maxSteps');
  await expect(scripted([], { tools: [{ ...helper(), execute() {} }] })).rejects.toThrow('never be called');
  const [outcome] = await createGate({ tools: [helper()] }).execute([toolCall('helper', { task: 'a' })]);
  expect(outcome.content).toContain('only in a run');
  const { runtime } = await scripted([ask(), 'A.', 'B.'], { tools: [helper()] });
  expect((await collect(runtime.run('Go'))).filter(({ warning }) => warning?.code === 'tool_unmatched')).toHaveLength(
    1,
  );
});
