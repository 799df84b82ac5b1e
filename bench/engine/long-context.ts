import type { PrepareOptions } from '@tenon/engine';
import { withForward } from '../../support/forward.ts';
import { someTokens } from '../../support/logits.ts';
import { timePass } from './passes.ts';

const [SAMPLE, REPEATS] = [64, 500];

/**
 * Prints the time of passes and the memory at 32,000 tokens. Reading so many would take long, so the cache is a short
 * one's repeated, which costs the same to attend to. That needs a model whose every layer keeps every token.
 */
export async function measureLongContext(model: string, options: PrepareOptions): Promise<void> {
  const context = SAMPLE * REPEATS;
  await withForward(model, options, async (forward) => {
    await forward.pass([{ sequence: 0, position: 0, tokens: someTokens(SAMPLE, forward.vocabularySize), rows: 1 }]);
    const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
    const before = megabytes(process.memoryUsage.rss());
    const parts = (await forward.save(0)).map((part) => Buffer.alloc(part.length * REPEATS, part));
    await forward.restore(0, context, parts);
    console.log(`At ${context} tokens: ${megabytes(forward.cacheBytes(context))} of cache, beside ${before} resident`);
    for (const size of [1, 8, 64]) {
      console.log(`  ${size} tokens: ${(await timePass(forward, context, size, 1)).toFixed(0)} ms`);
    }
  });
}
