import { fileURLToPath } from 'node:url';
import { createHost, ENGINE, GENERATION_DEFAULTS, TOKENIZER } from '@tenon/core';
import { DEFAULT_MODEL, standard } from '@tenon/standard';
import { ENGINE_CHECKS, engineReply } from '@tenon/testing';
import { afterAll, expect, test } from 'vitest';

const workerPath = fileURLToPath(new URL('mortal-worker.mjs', import.meta.url));
// On a GPU in software this file takes too long for CI.
const device = process.env.DEVICE ?? 'cpu';
const host = createHost({ plugins: [standard(DEFAULT_MODEL, { workerPath, device })] });
afterAll(() => host.dispose());

const engine = await host.get(ENGINE);
const tokenizer = await host.get(TOKENIZER);
const { stopIds } = await host.get(GENERATION_DEFAULTS);
const reply = (promptIds) => engineReply(engine, { promptIds, stopIds, sampling: { temperature: 0 }, maxTokens: 4 });

test.each(ENGINE_CHECKS.map((check) => [check.name, check]))('the embedded engine %s', async (_, check) => {
  expect(await check.run({ engine, tokenizer, stopIds })).toBe('passed');
});

test('two conversations that take turns are each read once', async () => {
  const histories = ['A B C D E F G H I J', 'e f g h i j k l'].map((start) => tokenizer.encode(start));
  for (const history of histories) history.push(...(await reply(history)).ids);
  const [upper, lower] = [await reply(histories[0]), await reply(histories[1])];
  expect([upper.text, lower.text]).toEqual([' O P Q R', ' q r s t']);
  expect([upper, lower].map(({ usage }) => usage.promptTokens - usage.cachedTokens)).toEqual([1, 1]);
});

test('a worker that dies fails its request, and the next one is served', async () => {
  await expect(reply([1, 1, 1])).rejects.toMatchObject({
    code: 'engine_failed',
    message: expect.stringContaining('code 9'),
  });
  expect((await reply(tokenizer.encode('a b c d e f g'))).text).toBe(' h i j k');
});
