// Compares token ids and decoded text with Python's tokenizers, for each layout of BPE and for a real checkpoint.
import assert from 'node:assert/strict';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, TOKENIZER } from '@tenon/core';
import { test } from 'vitest';
import { outsideTool } from '../../support/needs.ts';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { texts } from './sample-texts.ts';

const scratch = scratchFolder('tokenizers');
const answers = await askPython<{ name: string; folder: string; ids: number[][]; decoded: string[] }[]>(
  new URL('encode_texts.py', import.meta.url),
  {
    folders: [outsideTool('granite')],
    scratch,
    texts,
  },
);
for (const { name, folder, ids, decoded } of answers) {
  const tokenizer = await createHost({ plugins: [checkpoint(folder)] }).get(TOKENIZER);
  test(`${name}: ${texts.length} texts encode alike`, async () => {
    for (const [index, text] of texts.entries()) {
      assert.deepEqual({ text, ids: tokenizer.encode(text) }, { text, ids: ids[index] });
      assert.deepEqual({ text, ids: await tokenizer.encodePrompt(text) }, { text, ids: ids[index] });
    }
  });
  test(`${name}: they decode alike, a token at a time`, () => {
    for (const [index, expected] of decoded.entries()) {
      const decoder = tokenizer.createDecoder();
      const text = (ids[index] ?? []).map((id) => decoder.push(id)).join('') + decoder.end();
      // Where Tenon spells a marker as it was declared, Python gives it the prefix space that its normalizer adds.
      const plain = (value: string) => value.replace(/ +<think>/g, '<think>');
      assert.equal(plain(text), plain(expected));
    }
  });
}
