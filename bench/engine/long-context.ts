import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { PrepareOptions } from '@tenon/engine';
import type { Forward } from '../../packages/engine/src/forward.ts';
import { withForward } from '../../support/forward.ts';
import { someTokens } from '../../support/logits.ts';
import { medianTime } from './passes.ts';

const [SAMPLE, PROMPT, CONTEXT] = [64, 256, 32_000];

const mebibytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/**
 * Prints the time of passes and the memory at 32,000 tokens. Reading so many would take long, so the cache is a short
 * one's repeated, which costs the same to attend to. That needs a model whose every layer keeps every token.
 */
export async function measureLongContext(model: string, options: PrepareOptions, rounds: number): Promise<void> {
  await withForward(model, options, async (forward) => {
    await fillCache(forward);
    dropGarbage();
    const time = async (size: number, rows: number) => {
      const entry = { sequence: 0, position: CONTEXT, tokens: someTokens(size, forward.vocabularySize), rows };
      console.log(`  ${size} tokens: ${(await medianTime(rounds, () => forward.pass([entry]))).toFixed(0)} ms`);
    };
    console.log(`At ${CONTEXT} tokens of context`);
    for (const size of [1, 8]) await time(size, size);

    // The process's own peak is that of filling the cache, so memory is sampled during the pass that needs the most.
    let most = 0;
    const watch = setInterval(() => {
      most = Math.max(most, process.memoryUsage.rss());
    }, 10);
    await time(PROMPT, 1).finally(() => clearInterval(watch));
    console.log(
      `  ${mebibytes(most)} MiB resident, of which the cache takes ${mebibytes(forward.cacheBytes(CONTEXT))}`,
    );
  });
}

async function fillCache(forward: Forward): Promise<void> {
  await forward.pass([{ sequence: 0, position: 0, tokens: someTokens(SAMPLE, forward.vocabularySize), rows: 1 }]);
  const parts = (await forward.save(0)).map((part) => Buffer.alloc((part.length * CONTEXT) / SAMPLE, part));
  await forward.restore(0, CONTEXT, parts);
}

/** The benchmark's own copy of the cache must not count as the engine's memory. */
function dropGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}
