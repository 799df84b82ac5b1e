import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHAT_MODEL, createRuntime } from '@tenon/core';
import { CHAT_MODEL_CHECKS, record, replay } from '@tenon/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { conformingScript } from '../../../support/conforming-script.ts';
import { callText, plugin, scripted, spyTool } from '../../core/test/support.ts';

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-recording-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'agent.jsonl');
}

async function recordedRun({ engine = {}, execute = () => 'Kept.' } = {}) {
  const file = newFile();
  const options = { plugins: [record(file)], tools: [spyTool('note', { execute })], engine };
  const { runtime } = await scripted([callText('note', { text: 'a' }), 'Noted.'], options);
  return { file, result: await runtime.run('Take a note.').result() };
}

async function replayedRun(plugins, execute = () => 'Kept.') {
  const runtime = await createRuntime({ plugins, tools: [spyTool('note', { execute })] });
  onTestFinished(runtime.dispose);
  return runtime.run('Take a note.').result();
}

test('a run is replayed with its tools run for real, and its model never started', async () => {
  const { file, result } = await recordedRun();
  const [start, execute] = [vi.fn(), vi.fn(() => 'Kept.')];
  const real = plugin('real', (host) => host.provide(CHAT_MODEL, start));
  expect(await replayedRun([real, replay(file)], execute)).toEqual(result);
  expect([start.mock.calls.length, execute.mock.calls.length]).toEqual([0, 1]);
});

test('a run that was shortened to fit is replayed alike', async () => {
  const execute = () => 'long '.repeat(1000);
  const { file, result } = await recordedRun({ engine: { contextLength: 2000 }, execute });
  expect(result.messages[2].content.length).toBeLessThan(2000);
  expect(await replayedRun([replay(file)], execute)).toEqual(result);
});

test('a request that was not recorded says where it differs, unless replies go by order', async () => {
  const { file } = await recordedRun();
  await expect(replayedRun([replay(file)], () => 'Lost.')).rejects.toThrow('differs from the next one in messages[2]');
  expect((await replayedRun([replay(file, { match: 'order' })], () => 'Lost.')).text).toBe('Noted.');
});

test('a recording that was saved on Windows gives the same run', async () => {
  const { file, result } = await recordedRun();
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}\r\n`);
  expect(await replayedRun([replay(file)])).toEqual(result);
});

test('a file that is no recording is neither replayed nor written over', async () => {
  const file = newFile();
  writeFileSync(file, '{"name": "mine"}');
  await expect(replayedRun([replay(file)])).rejects.toMatchObject({ code: 'damaged_file' });
  await expect(scripted([], { plugins: [record(file)] })).rejects.toThrow('record() did not write it');
  expect(readFileSync(file, 'utf8')).toBe('{"name": "mine"}');
});

test('recording and replaying are sound ChatModels', async () => {
  const file = newFile();
  const { runtime } = await scripted(conformingScript, { plugins: [record(file)] });
  for (const { name, run } of CHAT_MODEL_CHECKS) expect(await run(runtime.model), name).toBe('passed');
  const host = await createRuntime({ plugins: [replay(file)] });
  for (const { name, run } of CHAT_MODEL_CHECKS) expect(await run(host.model), name).toBe('passed');
});
