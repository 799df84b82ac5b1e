// Compares token ids and decoded text with Python's tokenizers, for each layout of BPE and for a real checkpoint.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, TOKENIZER } from '@tenon/core';
import fc from 'fast-check';
import { test } from 'vitest';
import { outsideTool } from '../../support/needs.ts';
import { askPython } from '../../support/python.ts';
import { scratchFolder } from '../../support/scratch.ts';

const MARKERS = '<s> <|end|> <mask> <tool_call> <think> <|im_end|> <|end_of_text|> <|endoftext|> end <| <0x41>'.split(
  ' ',
);
const WORDS =
  "the The THE it's IT'S we'Ll 1234567 3.14 ٣٤ naïve nai\u0308ve İß ﬁ 東京タワー 한국어 привет हिन्दी 👩‍👩‍👧 __proto__ ...".split(
    ' ',
  );
const SPACES = [' ', ' ', '  ', '    ', '\n', '\r\n', '\n\n', '\t', '\u00a0', '\u0085', '\u3000', '\uFEFF', '\0', '▁'];
const unit = fc.oneof(
  ...[MARKERS, WORDS, WORDS, SPACES, SPACES].map((list) => fc.constantFrom(...list)),
  fc.string({ maxLength: 4 }),
  // Characters that Unicode assigned long ago, since the two sides know different versions of it.
  fc.integer({ min: 0xa0, max: 0x52f }).map((code) => String.fromCodePoint(code)),
);
const prose = await readFile(new URL('../../LICENSE', import.meta.url), 'utf8');
const texts = [
  ...prose.split('\n\n'),
  ...fc.sample(fc.string({ unit, maxLength: 40, size: 'max' }), { seed: 1, numRuns: 3000 }),
  ...['a', ' ', '1', '東', '=-'].map((text) => text.repeat(2001)),
];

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
