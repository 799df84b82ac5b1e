import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileStore } from '@tenon/core';
import { beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { callText, collect, memoryStore, scripted, serverTool, spyTool, toolMessages } from './support.ts';

let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tenon-store-'));
  return () => rm(folder, { recursive: true });
});

const APPROVE = { type: 'approve' };
const edit = (args) => ({ type: 'edit', arguments: args });
const texts = ({ ran }) => ran.map(({ text }) => text);

async function pause(tools, reply) {
  const { runtime } = await scripted([reply], { tools, approve: () => ({ type: 'pause' }) });
  const { state, waiting } = await runtime.run('Go').result();
  return { state: JSON.parse(JSON.stringify(state)), waiting };
}

/** Resumes in a new runtime, with decisions in the order of the calls. */
async function resume(state, decisions, tools, { script = ['Done.'], ...options } = {}) {
  const { runtime } = await scripted(script, { tools });
  const byId = decisions.flatMap((decision, index) => (decision ? [[state.pending[index].call.id, decision]] : []));
  const run = runtime.resume(state, Object.fromEntries(byId), { store: fileStore(folder), ...options });
  const warnings = (await collect(run)).flatMap(({ warning }) => warning?.code ?? []);
  return { ...(await run.result()), warnings };
}

describe.each([
  ['the file store', () => fileStore(folder)],
  ["a user's store", memoryStore],
])('with %s', (_, makeStore) => {
  const two = callText('a__write', { text: 'one' }) + callText('a__write', { text: 'two' });

  test.each([
    ['a denial outlasts an approval', [{ type: 'deny' }], [APPROVE, APPROVE], ['one']],
    ['a denial outlasts an edit', [{ type: 'deny' }], [APPROVE, edit({ text: 'new' })], ['one']],
    ['an edit outlasts an approval', [edit({ text: 'new' })], [APPROVE, APPROVE], ['one', 'new']],
    ['an edit replaces an edit', [edit({ text: 'old' }), edit({ text: 'new' })], [APPROVE], ['one', 'new']],
    ['an approval is kept', [APPROVE], [APPROVE], ['one', 'two']],
    ['a denial takes an approval back', [APPROVE, { type: 'deny' }], [APPROVE, APPROVE], ['one']],
  ])('%s', async (_, onSecond, last, ran) => {
    const [write, store] = [serverTool('a', 'write'), makeStore()];
    const { state } = await pause([write], two);
    for (const decision of onSecond) await resume(state, [undefined, decision], [write], { store });
    expect(write.ran).toEqual([]);
    expect([(await resume(state, last, [write], { store })).status, texts(write)]).toEqual(['done', ran]);
  });

  test('a denial at a question is final too, and a later approval is told so', async () => {
    const [write, store] = [serverTool('a', 'write'), makeStore()];
    const { state } = await pause([write], callText('a__write', { text: 'one' }));
    await resume(state, [], [write], { store, approve: () => ({ type: 'deny', reason: 'Never.' }) });
    const again = await resume(state, [APPROVE], [write], { store });
    expect([write.ran, again.warnings, toolMessages(again)]).toEqual([
      [],
      ['already_decided'],
      [expect.stringContaining('Never.')],
    ]);
  });

  test('decisions are stored before an open question is asked', async () => {
    const [write, store, stop] = [serverTool('a', 'write'), makeStore(), new AbortController()];
    const { state } = await pause([write], two);
    const options = { store, signal: stop.signal, approve: () => new Promise(() => stop.abort()) };
    await expect(resume(state, [undefined, edit({ text: 'new' })], [write], options)).rejects.toThrow('aborted');
    await resume(state, [APPROVE, APPROVE], [write], { store });
    expect(texts(write)).toEqual(['one', 'new']);
  });
});

test('an edit that the store lost half way keeps the original from running', async () => {
  const [write, store] = [serverTool('a', 'write'), memoryStore()];
  const { state } = await pause([write], callText('a__write', { text: 'one' }));
  const full = { ...store, finish: () => Promise.reject(new Error('Full.')) };
  await expect(resume(state, [edit({ text: 'new' })], [write], { store: full })).rejects.toThrow('Full.');
  expect([(await resume(state, [APPROVE], [write], { store })).status, write.ran]).toEqual(['paused', []]);
});

test('what was shown before a pause is what runs, though defaults differ by then', async () => {
  let tick = 0;
  const parameters = z.object({
    cents: z.number().transform((dollars) => dollars * 100),
    at: z
      .number()
      .default(() => tick++)
      .transform((time) => new Date(time)),
    id: z.number().default(() => tick++),
  });
  const make = () => spyTool('pay', { parameters, needsApproval: true });
  const { state, waiting } = await pause([make()], callText('pay', { cents: 5 }));
  const pay = make();
  await resume(state, [APPROVE], [pay]);
  expect(pay.ran).toEqual([{ ...waiting[0].arguments, cents: 500, at: new Date(waiting[0].arguments.at) }]);
});

test('a call follows its tool when its label has come to mean another', async () => {
  const [mine, other] = [serverTool('a.b', 'write'), serverTool('a_b', 'write')];
  const { state } = await pause([mine], callText('a_b__write', { text: 'one' }));
  await expect(resume(state, [APPROVE], [other])).rejects.toThrow('"write" of the server "a.b"');
  await resume(state, [APPROVE], [Object.assign(mine, { name: 'a_b__write_1234' }), other]);
  expect([texts(mine), other.ran]).toEqual([['one'], []]);
});

// Written by release 0.1.0. The step before approved `list` for the run, and its call never reported back. Of the five
// waiting calls, that release then ran the first and died in the second; the third was edited, and the last is open.
describe('format 1 with the tools of a server', () => {
  const fixture = (name) => readFile(new URL(`fixtures/${name}-format-1-servers.json`, import.meta.url), 'utf8');
  const parameters = { type: 'object', properties: { text: { type: 'string', default: 'x' } } };
  const toolsOf = (server) => ['write', 'list'].map((name) => serverTool(server, name, { parameters }));
  const firstAndLast = [APPROVE, undefined, undefined, undefined, APPROVE];

  test('keeps every approval, edit and doubt, and repeats no call that was started', async () => {
    const state = JSON.parse(await fixture('state'));
    await writeFile(join(folder, `${state.runId}.json`), await fixture('store'));
    const [write, list] = toolsOf('my.files');
    const script = [callText('my_files__list', { text: 'new' }), callText('my_files__list', { text: 'lost' })];
    const result = await resume(state, firstAndLast, [write, list], { script, approve: () => ({ type: 'pause' }) });
    expect(toolMessages(result).slice(1, 3)).toEqual(['old write ran', expect.stringContaining('Outcome unknown')]);
    expect([texts(write), texts(list)]).toEqual([
      ['edited', 'open'],
      ['behind', 'new'],
    ]);
    expect(result).toMatchObject({ state: { format: 2 }, waiting: [{ arguments: { text: 'lost' } }] });
  });

  test('runs nothing in a tool that has taken the label', async () => {
    const tools = toolsOf('my_files');
    const { status } = await resume(JSON.parse(await fixture('state')), firstAndLast, tools);
    expect([status, tools.flatMap(texts)]).toEqual(['paused', []]);
  });
});
