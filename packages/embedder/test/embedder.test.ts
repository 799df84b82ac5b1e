import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, EMBEDDER } from '@tenon/core';
import { hybridRanking, onnxEmbedder } from '@tenon/embedder';
import { expect, test } from 'vitest';
import { OFFICE_TOOLS } from '../../../support/office-tools.ts';
import { collect, providing, scripted } from '../../core/test/support.ts';
import { scratch } from '../../mcp-bridge/test/helpers.ts';
import { recipeOf } from '../src/recipe.ts';

const CONFIG = { 'config.json': { max_position_embeddings: 512 } };

test("pooling and the limit come from a model's own files, and are never guessed", async () => {
  const recipe = (more, given = {}) => {
    const files = { ...CONFIG, ...more };
    return recipeOf(
      { id: 'model', list: async () => [], json: async (name) => files[name], path: async () => '' },
      given,
    );
  };
  const pooled = (modes) => ({ '1_Pooling/config.json': modes, 'sentence_bert_config.json': { max_seq_length: 128 } });
  expect(await recipe(pooled({ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }))).toEqual({
    pooling: 'cls',
    maxTokens: 128,
  });
  expect(await recipe({}, { pooling: 'mean' })).toEqual({ pooling: 'mean', maxTokens: 512 });
  await expect(recipe({})).rejects.toThrow('does not say how its tokens are pooled');
  await expect(recipe(pooled({ pooling_mode_max_tokens: true }))).rejects.toThrow('pools by max_tokens');
  await expect(recipe({}, { pooling: 'mean', maxTokens: 513 })).rejects.toThrow('from 3 to 512');
});

test('a model with a step that the embedder lacks is refused, and so is a wrong option', async () => {
  const folder = scratch();
  const files = { ...CONFIG, 'modules.json': [{ type: 'sentence_transformers.models.Dense' }] };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
  await expect(createHost({ plugins: [onnxEmbedder(checkpoint(folder))] }).get(EMBEDDER)).rejects.toThrow(
    'models.Dense',
  );
  expect(() => onnxEmbedder(checkpoint(folder), { poolng: 'cls' })).toThrow('Did you mean "pooling"?');
  expect(() => onnxEmbedder('an/id')).toThrow('takes a plugin first');
});

test('hybrid ranking finds by meaning and by words, and embeds each tool once', async () => {
  const embedded = [];
  // Vectors of any length: only their direction may count.
  const vectorOf = (text) => Float32Array.from(/umbrella|weather/.test(text) ? [9, 0] : [0, 0.1]);
  const embed = async (texts) => ({
    vectors: texts.map((text) => embedded.push(text) && vectorOf(text)),
    tokens: 0,
    truncated: [],
  });
  const plugins = [providing(EMBEDDER, { id: 'two', dimensions: 2, embed }), hybridRanking()];
  const { runtime } = await scripted(() => 'No.', {
    plugins,
    tools: OFFICE_TOOLS.map((tool) => ({ ...tool, execute() {} })),
  });
  const offered = async (request) =>
    (await collect(runtime.run(request))).find(({ type }) => type === 'tools-offered').names;
  expect(await offered('Do I need an umbrella?')).toEqual(['get_weather', 'search_tools']);
  expect(await offered('Refund me')).toEqual(['refund_order', 'search_tools']);
  expect(embedded).toHaveLength(OFFICE_TOOLS.length + 2);
  await expect(scripted([], { plugins: [hybridRanking()] })).rejects.toThrow('standardEmbedder()');
});
