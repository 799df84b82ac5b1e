import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileStore } from '@tenon/core';
import { beforeEach, expect, test } from 'vitest';
import { aborted, callText, collect, scripted, spyTool, toolMessages } from './support.ts';

let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tenon-store-'));
  return () => rm(folder, { recursive: true });
});

const APPROVE = { type: 'approve' };
const newTools = (more) => [spyTool('read'), spyTool('write', { needsApproval: true, ...more })];

async function paused() {
  const reply = callText('read', { text: 'a' }) + callText('write', { text: 'b' });
  const { runtime } = await scripted([reply], { tools: newTools(), approve: () => ({ type: 'pause' }) });
  const { state, waiting } = await runtime.run('Copy it').result();
  return { state: JSON.parse(JSON.stringify(state)), waiting, id: waiting[0].id };
}

async function resumed(state, decisions, { tools = newTools(), script = ['Done.'], ...options } = {}) {
  const { runtime } = await scripted(script, { tools });
  return {
    run: runtime.resume(state, decisions, { store: fileStore(folder), ...options }),
    read: tools[0],
    write: tools[1],
  };
}

test('a paused run resumes in another runtime, and no finished call runs again', async () => {
  const { state, waiting, id } = await paused();
  expect(waiting).toMatchObject([{ name: 'write', arguments: { text: 'b' } }]);
  const { run, read, write } = await resumed(state, { [id]: APPROVE });
  const result = await run.result();
  expect(result).toMatchObject({ status: 'done', steps: 2 });
  expect(toolMessages(result)).toEqual(['read ran 1', 'write ran 1']);
  expect([read.ran, write.ran]).toEqual([[], [{ text: 'b' }]]);
});

test('format 1 opens', async () => {
  const state = JSON.parse(await readFile(new URL('fixtures/state-format-1.json', import.meta.url), 'utf8'));
  const { run, write } = await resumed(state, { [state.pending[1].call.id]: APPROVE });
  expect(toolMessages(await run.result())).toEqual(['read ran 1', 'write ran 1']);
  expect(write.ran).toEqual([{ text: 'b' }]);
});

test("format 1 of the store's file opens", async () => {
  const fixture = (name) => readFile(new URL(`fixtures/${name}-format-1.json`, import.meta.url), 'utf8');
  const state = JSON.parse(await fixture('state'));
  await writeFile(join(folder, `${state.runId}.json`), await fixture('store'));
  const { run, write } = await resumed(state, { [state.pending[1].call.id]: APPROVE });
  expect([toolMessages(await run.result())[1], write.ran]).toEqual(['write ran 1', []]);
});

test('a second or simultaneous resume does not repeat the call, nor the calls after it', async () => {
  const { state, id } = await paused();
  const tools = newTools();
  const options = { tools, script: [callText('write', { text: 'c' }), 'Done.'], rules: [{ action: 'allow' }] };
  const resume = async () => (await resumed(state, { [id]: APPROVE }, options)).run.result();
  await Promise.all([resume(), resume(), resume()]);
  expect(
    toolMessages(await resume())
      .slice(1)
      .sort(),
  ).toEqual(['write ran 1', 'write ran 2']);
  expect(tools[1].ran).toHaveLength(2);
});

test('a call that was stopped half way is reported as outcome unknown', async () => {
  const { state, id } = await paused();
  const hang = (_, { signal }) => aborted(signal).then(() => signal.throwIfAborted());
  const first = await resumed(state, { [id]: APPROVE }, { tools: newTools({ execute: hang }) });
  for await (const event of first.run) if (event.type === 'tool-start') break;
  const { run, write } = await resumed(state, { [id]: APPROVE });
  expect((await collect(run)).find(({ type }) => type === 'tool-result').status).toBe('unknown');
  expect(write.ran).toEqual([]);
});

test('a denial beats a rule that allows, and no decision pauses again', async () => {
  const { state, id } = await paused();
  expect(await (await resumed(state, {})).run.result()).toMatchObject({ status: 'paused', state });
  const denied = await resumed(state, { [id]: { type: 'deny', reason: 'No.' } }, { rules: [{ action: 'allow' }] });
  expect([toolMessages(await denied.run.result())[1], denied.write.ran]).toEqual([expect.stringContaining('No.'), []]);
});

test('a decision does not hold for a tool whose definition has changed', async () => {
  const { state, id } = await paused();
  const { run, write } = await resumed(state, { [id]: APPROVE }, { tools: newTools({ description: 'Deletes.' }) });
  expect((await collect(run))[0].warning.code).toBe('tool_changed');
  expect([(await run.result()).status, write.ran]).toEqual(['paused', []]);
});

test('a call that depends on a paused one waits with it', async () => {
  const tools = [spyTool('write', { needsApproval: true, annotations: { readOnly: false } }), spyTool('read')];
  const reply = callText('write', { text: 'a' }) + callText('read', { text: 'a' });
  const { runtime } = await scripted([reply], { tools, approve: () => ({ type: 'pause' }) });
  const { waiting } = await runtime.run('Go').result();
  expect([waiting.map(({ name }) => name), tools[1].ran]).toEqual([['write', 'read'], []]);
});

test.each([
  ['changed arguments', (state) => JSON.parse(JSON.stringify(state).replaceAll('\\"b\\"', '\\"x\\"')), 'has changed'],
  ['a later format', (state) => ({ ...state, format: 3 }), 'has format 3'],
  ['a missing part', (state) => ({ ...state, usage: undefined }), 'usage'],
  ['a path as its id', (state) => ({ ...state, runId: '../x' }), 'runId'],
  ['no state in it', () => [], 'not the state'],
])('a state with %s is refused', async (_, damage, message) => {
  const { state, id } = await paused();
  await expect(resumed(damage(state), { [id]: APPROVE })).rejects.toMatchObject({
    code: 'invalid_state',
    message: expect.stringContaining(message),
  });
});

test('a wrong id, a bad edit or a missing tool is refused, and the state can still be used', async () => {
  const { state, id } = await paused();
  const failure = async (decisions, options) => (await resumed(state, decisions, options)).run.result();
  await expect(failure({ other: APPROVE })).rejects.toThrow(`Waiting: ${id}`);
  await expect(failure({ [id]: 'approve' })).rejects.toThrow('must be one of "approve"');
  await expect(failure({ [id]: { type: 'edit', arguments: {} } })).rejects.toThrow('is not valid');
  await expect(failure({ [id]: APPROVE }, { tools: [] })).rejects.toThrow('no such tool now');
  expect(await readdir(folder)).toEqual([]);
});

test('a damaged store lets nothing run', async () => {
  const { state, id } = await paused();
  await writeFile(join(folder, `${state.runId}.json`), '{"format": 1, "ca');
  const { run, write } = await resumed(state, { [id]: APPROVE });
  await expect(run.result()).rejects.toMatchObject({ code: 'damaged_file' });
  expect(write.ran).toEqual([]);
});

test('a call that a rule sent to a person still waits when resumed without that rule', async () => {
  const tools = [spyTool('read'), spyTool('write')];
  const { runtime } = await scripted([callText('write', { text: 'b' })], { tools });
  const { state } = await runtime
    .run('Go', { rules: [{ action: 'ask' }], approve: () => ({ type: 'pause' }) })
    .result();
  const { run, write } = await resumed(state, {}, { tools });
  expect([(await run.result()).status, write.ran]).toEqual(['paused', []]);
});

test.each([
  ['no second decision', () => ({})],
  ['all approved', (id) => ({ [id]: APPROVE })],
])('what was allowed or edited behind a paused call runs in its turn, with %s', async (_, more) => {
  const tools = newTools({ annotations: { readOnly: false } });
  const reply = ['a', 'b', 'c'].map((text) => callText('write', { text })).join('') + callText('read', { text: 'd' });
  const answers = { a: { type: 'pause' }, b: { type: 'edit', arguments: { text: 'edited' } }, c: APPROVE };
  const { runtime } = await scripted([reply], { tools, approve: (call) => answers[call.arguments.text] });
  const { state, waiting } = await runtime.run('Go').result();
  expect(waiting.map((call) => call.arguments.text)).toEqual(['a', 'edited', 'c', 'd']);
  await expect(resumed(JSON.parse(JSON.stringify(state).replace('edited', 'forged')), {})).rejects.toThrow(
    'has changed',
  );
  const { run, read, write } = await resumed(state, { [waiting[0].id]: APPROVE, ...more(waiting[1].id) }, { tools });
  await run.result();
  expect([...write.ran, ...read.ran].map(({ text }) => text)).toEqual(['a', 'edited', 'c', 'd']);
});

test('a result that the store cannot keep still reaches the model, and the call is not repeated', async () => {
  const { state, id } = await paused();
  const options = {
    tools: newTools(),
    store: { ...fileStore(folder), finish: () => Promise.reject(new Error('Full.')) },
  };
  const { run, write } = await resumed(state, { [id]: APPROVE }, options);
  expect((await collect(run)).find(({ type }) => type === 'warning').warning.code).toBe('result_not_recorded');
  expect(toolMessages(await run.result())[1]).toBe('write ran 1');
  await (await resumed(state, { [id]: APPROVE }, options)).run.result();
  expect(write.ran).toHaveLength(1);
});
