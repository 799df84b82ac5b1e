import { openDecoder } from '../../decoders/built-decoder.ts';
import { createRandom } from '../../sampling/random.ts';
import { decodeFloat32 } from '../../sources/floats.ts';
import type { Manifest } from '../manifest.ts';
import { weightsIn } from '../prepared.ts';
import { keyOf } from '../recipe.ts';

/**
 * Many short sequences, because of their first tokens: a few features of a first token are thousands of times as large
 * as any other's, and every later token attends to it.
 */
const SEQUENCES = 8;
const LENGTH = 24;

/** A file of weights that has no manifest yet. */
export interface Draft extends Pick<Manifest, 'config' | 'weights' | 'places'> {
  path: string;
}

/**
 * Runs a model, and gives the sum of the squares of each feature of each balanced input, by the balance's key. Which
 * features are large hardly depends on the text, so the tokens are random, and no language or tokenizer is favoured.
 */
export async function calibrate(draft: Draft, threads: number): Promise<Map<string, Float32Array>> {
  const sums = new Map<string, Float32Array>();
  const weights = await weightsIn(draft.path, draft, (recipe, input, ports) => {
    const { graph } = ports;
    const squares = graph.node('ReduceSum', [graph.node('Mul', [input, input]), graph.integers(1)], { keepdims: 0 });
    ports.output(squares, 'float32', (bytes) => {
      const before = sums.get(keyOf(recipe));
      sums.set(
        keyOf(recipe),
        decodeFloat32(bytes).map((sum, feature) => sum + (before?.[feature] ?? 0)),
      );
    });
  });
  const decoder = await openDecoder(weights, threads);
  try {
    const { vocabularySize, contextLength } = decoder.facts;
    const random = createRandom(1);
    // Common tokens have low ids, after any that are reserved.
    const token = () => Math.floor((vocabularySize * (1 + 7 * random())) / 64);
    const entries = Array.from({ length: SEQUENCES }, (_, sequence) => {
      const tokens = Array.from({ length: Math.min(LENGTH, contextLength) }, token);
      const start = draft.config.bos_token_id;
      if (sequence % 2 && typeof start === 'number' && start >= 0 && start < vocabularySize)
        tokens[0] = Math.floor(start);
      return { sequence, position: 0, tokens, rows: Math.ceil(tokens.length / 4) };
    });
    await decoder.pass(entries);
  } finally {
    await decoder.close();
  }
  return sums;
}
