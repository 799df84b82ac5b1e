import { EMBEDDER } from '@tenon/core';
import { expect, test } from 'vitest';
import { providing } from '../../core/test/support.ts';
import { serve } from './serve.ts';

/** Its vectors are views of one buffer, as a model's may be. */
const lengths = {
  id: 'lengths',
  dimensions: 2,
  async embed(texts) {
    const all = Float32Array.from(texts.flatMap(({ length }) => [length, 0.5]));
    const truncated = texts.flatMap(({ length }, place) => (length > 5 ? place : []));
    return { vectors: texts.map((_, place) => all.subarray(place * 2, place * 2 + 2)), tokens: 7, truncated };
  },
};
const serving = () => serve('', { runtime: { plugins: [providing(EMBEDDER, lengths)] } });

test("OpenAI's client gets the same vectors as base64, its default, and as numbers", async () => {
  const { client } = await serving();
  for (const more of [{}, { encoding_format: 'float', dimensions: 2 }]) {
    expect(await client.embeddings.create({ model: 'lengths', input: ['a', 'abc'], ...more })).toEqual({
      object: 'list',
      model: 'lengths',
      data: [1, 3].map((length, index) => ({ object: 'embedding', index, embedding: [length, 0.5] })),
      usage: { prompt_tokens: 7, total_tokens: 7 },
    });
  }
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(['scripted', 'lengths']);
});

test('a text that is cut gets a warning', async () => {
  const response = await (await serving()).post('/v1/embeddings', { input: 'a long text' });
  expect((await response.json()).warnings).toEqual([
    { code: 'input_truncated', message: expect.stringContaining('input[0]') },
  ]);
});

test.each([
  [{ input: [[1, 2]] }, 400, 'Send texts'],
  [{ input: [] }, 400, 'empty'],
  [{}, 400, 'Invalid `input`'],
  [{ input: ['a', null] }, 400, 'Invalid `input[1]`'],
  [{ input: Array(2049).fill('') }, 400, 'the limit is 2048'],
  [{ input: 'a', dimensions: 1 }, 400, 'have 2 dimensions'],
  [{ input: 'a', model: 'scripted' }, 404, 'embeds with lengths'],
])('bad body %# is refused', async (body, status, message) => {
  const response = await (await serving()).post('/v1/embeddings', body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(message)]);
});

test('a server with no embedder says how to get one', async () => {
  const response = await (await serve('')).post('/v1/embeddings', { input: 'a' });
  expect([response.status, await response.text()]).toEqual([404, expect.stringContaining('--embedding-model')]);
});
