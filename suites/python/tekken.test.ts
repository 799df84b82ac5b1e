import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, GENERATION_DEFAULTS, TOKENIZER } from '@tenon/core';
import { expect, test } from 'vitest';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { texts } from './sample-texts.ts';

const folder = scratchFolder('tekken');
const file = join(folder, 'tekken.json');
const hostOf = () => createHost({ plugins: [checkpoint(folder)] });

test("a lone tekken.json gives mistral-common's ids, its markers and its stop token", async () => {
  const script = new URL('encode_tekken.py', import.meta.url);
  const { path, ids, calls } = await askPython<{ path: string; ids: number[][]; calls: number }>(script, texts);
  copyFileSync(path, file);
  const host = hostOf();
  const tokenizer = await host.get(TOKENIZER);
  for (const [index, text] of texts.entries()) {
    expect(await tokenizer.encodePrompt(tokenizer.shield(text)), text).toEqual(ids[index]);
  }
  expect(tokenizer.encode('[TOOL_CALLS]')).toEqual([calls]);
  expect((await host.get(GENERATION_DEFAULTS)).stopIds).toEqual([2]);
});

test('one with a part missing is refused by name', async () => {
  writeFileSync(file, '{"config": {}}');
  await expect(hostOf().get(TOKENIZER)).rejects.toThrow(/tekken\.json.*lacks its config/);
});
