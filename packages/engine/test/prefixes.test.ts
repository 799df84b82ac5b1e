import { readdirSync, readFileSync, renameSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { someTokens } from '../../../support/logits.ts';
import { clearPrefixCache, describePrefixCache } from '../src/index.ts';
import { PrefixStore } from '../src/prefixes/prefix-store.ts';
import { scratch, tinyDecoder } from './tiny-checkpoint.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';
import { toyEngine } from './toy-model.ts';

const TOOLS = 'x'.repeat(300);

/** One reply from an engine of its own, as from a new process. */
async function replyOnce(cacheDir, { tools = TOOLS, question = 'a secret?', limit = 1e6, reach = Infinity } = {}) {
  const { engine, forward, reply } = await toyEngine({ reach, store: new PrefixStore({ cacheDir }, limit) });
  const { text, usage } = await reply(tools + question, { sharedPrefix: tools.length });
  await engine.close();
  return { text, cached: usage.cachedTokens, read: forward.tokensRun };
}

const entriesIn = (cacheDir) => readdirSync(join(cacheDir, 'prefixes')).map((name) => join(cacheDir, 'prefixes', name));

test.each([Infinity, 0])('a second process reads only the conversation, and replies the same (%d)', async (reach) => {
  const cacheDir = scratch();
  const first = await replyOnce(cacheDir, { reach });
  expect(first.cached).toBe(0);
  expect(await replyOnce(cacheDir, { reach })).toMatchObject({ text: first.text, cached: TOOLS.length });
  expect((await replyOnce(cacheDir, { reach, question: 'another' })).read).toBeLessThan(100);
  expect((await replyOnce(cacheDir, { reach, tools: `${TOOLS.slice(1)}y` })).cached).toBe(0);
});

test('an entry holds nothing of the conversation, and only its owner can read it', async () => {
  const cacheDir = scratch();
  await replyOnce(cacheDir);
  const [entry] = entriesIn(cacheDir);
  expect(JSON.parse(/\[[\d,]+\]/.exec(readFileSync(entry, 'latin1'))[0])).toEqual([...Buffer.from(TOOLS)]);
  expect([entry, join(entry, '..')].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});

test.each([
  ['cut short', (entry) => truncateSync(entry, 100)],
  ['empty', (entry) => truncateSync(entry)],
  ['altered', (entry) => writeFileSync(entry, readFileSync(entry, 'latin1').replace('120', '121'), 'latin1')],
  ["another's", (entry, other) => renameSync(other, entry)],
])('an entry that is %s is dropped and written again', async (_, damage) => {
  const [cacheDir, elsewhere] = [scratch(), scratch()];
  const first = await replyOnce(cacheDir);
  await replyOnce(elsewhere, { tools: 'y'.repeat(300) });
  damage(entriesIn(cacheDir)[0], entriesIn(elsewhere)[0]);
  expect(await replyOnce(cacheDir)).toEqual(first);
  expect((await replyOnce(cacheDir)).cached).toBe(TOOLS.length);
});

test('a cache that cannot be written, or that two write at once, does no harm', async () => {
  const [cacheDir, file] = [scratch(), join(scratch(), 'file')];
  writeFileSync(file, '');
  const replies = await Promise.all([replyOnce(file), replyOnce(cacheDir), replyOnce(cacheDir)]);
  expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
  expect(entriesIn(cacheDir)).toHaveLength(1);
});

test('the least recently used entry gives way, and clearing leaves other files', async () => {
  const cacheDir = scratch();
  const cached = async (letter) => (await replyOnce(cacheDir, { tools: letter.repeat(300), limit: 3000 })).cached > 0;
  expect([await cached('x'), await cached('y')]).toEqual([false, false]);
  for (const entry of entriesIn(cacheDir)) utimesSync(entry, 1, 1);
  expect([await cached('x'), await cached('z'), await cached('x'), await cached('y')]).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect((await describePrefixCache({ cacheDir })).size).toBeLessThanOrEqual(3000);
  writeFileSync(join(cacheDir, 'prefixes', 'notes.txt'), '');
  await clearPrefixCache({ cacheDir });
  expect(readdirSync(join(cacheDir, 'prefixes'))).toEqual(['notes.txt']);
});

test('a restored sequence gives the same logits, past a window, and other weights have another identity', async () => {
  const config = TINY_CONFIGS['qwen2 with windows'];
  const [one, other] = [await tinyDecoder(config), await tinyDecoder(config, 'int8')];
  await one.pass([{ sequence: 0, position: 0, tokens: someTokens(200, 160), rows: 0 }]);
  await one.restore(1, 200, await one.save(0));
  const next = (sequence) => one.pass([{ sequence, position: 200, tokens: [7, 8], rows: 2 }]);
  expect(await next(1)).toEqual(await next(0));
  expect(one.identity).not.toBe(other.identity);
});
