// The embedder on the ONNX export of all-MiniLM-L6-v2, against sentence-transformers on the original weights.
import { createRuntime } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { standardEmbedder } from '@tenon/standard';
import { scriptedModel } from '@tenon/testing';
import { afterAll, expect, test } from 'vitest';
import { OFFICE_TOOLS, PARAPHRASES } from '../../support/office-tools.ts';
import { askPython } from '../../support/python.ts';

const TEXTS = [
  'The quick brown fox jumps over the lazy dog.',
  '',
  ' \t\r\n ',
  "Don't re-run get_weather(city='Zürich'); it costs $1,234.50 + 5% <tax>!",
  'Ça va très bien, naïve İstanbul Straße ǅ ﬁn',
  'ΟΔΥΣΣΕΥΣ οδυσσευς Привет, мир',
  '今天天气很好。a𠮷b 東京タワー 한국어 ภาษาไทย हिन्दी مرحبا',
  'emoji 👩‍👩‍👧 🇳🇴 zero\u200bwidth soft\u00adhyphen nul\0 \ufeff\ufffd no\u00a0break next\u0085line \u000b\u2028end',
  '“quotes” — dashes… ©®™ ½ x² €5 ∑',
  'a [SEP] b [MASK] [cls]',
  `${'x'.repeat(101)} ${'y'.repeat(100)}`,
  'one more sentence of several words, '.repeat(30),
  Array.from({ length: 5000 }, (_, index) => `item${index}`).join(' '),
];

const tools = OFFICE_TOOLS.map((tool) => ({ ...tool, execute: async () => ({ content: '' }) }));
const runtime = await createRuntime({ plugins: [scriptedModel(() => 'No.'), hermes(), standardEmbedder()], tools });
afterAll(() => runtime.dispose());

test('each vector is within 1e-5 of that of sentence-transformers, and only what is past 256 tokens is cut', async () => {
  const question = { model: 'sentence-transformers/all-MiniLM-L6-v2', texts: TEXTS };
  const expected = await askPython<number[][]>(new URL('embed_texts.py', import.meta.url), question);
  const { vectors = [], truncated } = (await runtime.embedder?.embed(TEXTS)) ?? {};
  const gaps = expected.map((vector, row) =>
    Math.max(...vector.map((value, index) => Math.abs(value - Number(vectors[row]?.[index])))),
  );
  expect(TEXTS.filter((_, row) => !(Number(gaps[row]) < 1e-5))).toEqual([]);
  expect([runtime.embedder?.dimensions, truncated]).toEqual([384, [TEXTS.length - 1]]);
});

test("hybrid ranking offers the right tool for requests that avoid the tool's words", async () => {
  const missed = [];
  for (const [request, name] of PARAPHRASES) {
    for await (const event of runtime.run(request)) {
      if (event.type === 'tools-offered' && !event.names.includes(name)) missed.push(request);
    }
  }
  expect(missed.length, missed.join('; ')).toBeLessThanOrEqual(1);
});
