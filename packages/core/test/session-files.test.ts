import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { fileSessions, readSession } from '@tenon/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch, scripted, spyTool } from './support.ts';

const FIXTURE = readFileSync(new URL('fixtures/session-format-1.jsonl', import.meta.url), 'utf8');
const { signal } = new AbortController();
const entry = (at) => ({ format: 1, at, time: '', type: 'step', added: [{ role: 'user', content: `é${at}` }] });
const lines = (count) => Array.from({ length: count }, (_, at) => `${JSON.stringify(entry(at))}\n`).join('');

function stored(text) {
  const folder = scratch();
  const path = join(folder, 'a.jsonl');
  writeFileSync(path, text);
  return { path, store: fileSessions(folder) };
}

test.each([
  ['as it was written', FIXTURE],
  ['with a BOM, CRLF and blank lines', `\ufeff${FIXTURE.replaceAll('\n', '\r\n\r\n')}`],
  ['with no last newline', FIXTURE.trimEnd()],
])('a session of format 1 opens %s, and goes on', async (_, text) => {
  const { store } = stored(text);
  const note = spyTool('note', { needsApproval: true });
  const { runtime } = await scripted(['Done.'], { tools: [note] });
  const session = runtime.session({ name: 'a', store });
  const { waiting } = await session.read();
  await session.resume({ [waiting[0].id]: { type: 'approve' } }).result();
  expect(note.ran).toEqual([{ text: 'b' }]);
  expect(await session.read()).toMatchObject({ status: 'idle', messages: { length: 9 } });
});

test('a write that is cut off at any byte loses only itself', async () => {
  const [whole, next] = [Buffer.from(lines(2)), Buffer.from(JSON.stringify(entry(2)))];
  const { store, path } = stored('');
  for (let cut = 0; cut < next.length; cut++) {
    writeFileSync(path, Buffer.concat([whole, next.subarray(0, cut)]));
    expect(await store.read('a', 0)).toHaveLength(2);
    const writer = await store.open('a', signal);
    await writer.append(entry(2)).finally(writer.close);
    expect(readFileSync(path, 'utf8')).toBe(lines(3));
  }
});

test.each([
  ['a broken line', lines(3).replace('"at":1', 'oops'), 'is not an entry'],
  ['a missing line', lines(3).replace(`${JSON.stringify(entry(1))}\n`, ''), 'damaged at entry 1'],
  ['a message with no role', lines(3).replace('"role":"user",', ''), 'damaged at entry 0'],
  ['a later format', lines(1).replace('"format":1', '"format":2'), 'Upgrade Tenon'],
  ['something else in it', 'my notes', 'is not an entry'],
])('a file with %s is refused and left as it is', async (_, text, fault) => {
  const { store, path } = stored(text);
  const { runtime } = await scripted([]);
  await expect(runtime.session({ name: 'a', store }).run('Go').result()).rejects.toThrow(fault);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('any name is a private file of its own inside the folder', async () => {
  const folder = join(scratch(), 'sessions');
  const store = fileSessions(folder);
  const names = ['a', 'A', '../a', '.', '..', '%41', 'a/b', 'a\\b', 'con', 'ana@example.com', '😀'.repeat(20)];
  for (const name of names) {
    const writer = await store.open(name, signal);
    await writer.append(entry(0)).finally(writer.close);
  }
  const files = readdirSync(folder);
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(names.length);
  expect([statSync(folder).mode & 0o777, statSync(join(folder, files[0])).mode & 0o777]).toEqual([0o700, 0o600]);
  writeFileSync(join(folder, '100% other.txt'), 'x');
  expect((await store.list()).map(({ name }) => name).sort()).toEqual(names.sort());
});

test('a writer that has lost its lock to another writes no more', async () => {
  const { store, path } = stored(lines(1));
  const first = await store.open('a', signal);
  rmSync(`${path}.lock`, { recursive: true });
  const second = await store.open('a', signal);
  await second.append(entry(1));
  await expect(first.append(entry(1))).rejects.toMatchObject({ code: 'busy' });
  await Promise.all([first.close(), second.close()]);
  expect(readFileSync(path, 'utf8')).toBe(lines(2));
});

test('a turn after 10,000 messages reads and writes no more than one after 1,000', async () => {
  const { runtime } = await scripted(() => 'Yes.');
  const handle = await open(new URL(import.meta.url));
  const read = vi.spyOn(Object.getPrototypeOf(handle), 'read');
  onTestFinished(() => handle.close().finally(() => read.mockRestore()));
  const costs = [];
  for (const count of [1000, 10_000]) {
    const { store, path } = stored(lines(count));
    appendFileSync(path, `${JSON.stringify({ ...entry(count), added: [], context: [] })}\n`);
    const session = runtime.session({ name: 'a', store });
    await session.run('One').result();
    const { size } = statSync(path);
    read.mockClear();
    await session.run('Two').result();
    costs.push([read.mock.calls.reduce((sum, [buffer]) => sum + buffer.length, 0), statSync(path).size - size]);
    expect((await readSession(store, 'a')).messages).toHaveLength(count + 4);
  }
  // Each of the turn's two entries has one more digit.
  expect(costs[1]).toEqual([costs[0][0], costs[0][1] + 2]);
});
