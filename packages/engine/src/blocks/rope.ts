import { createHash } from 'node:crypto';
import type { Rope } from '../architectures/architecture.ts';
import type { Value } from '../graph/graph-builder.ts';
import { positionsOf, type Rows } from '../graph/ports.ts';
import type { Scope } from './block.ts';

/** Turns the start of each head of `[1, rows, heads × head size]` by its token's position. */
export function rotate({ graph, ports }: Scope, value: Value, heads: number, rope: Rope, rows: Rows): Value {
  const key = createHash('sha256').update(JSON.stringify(rope)).digest('hex').slice(0, 16);
  const tables = [Math.cos, Math.sin].map((wave) =>
    ports.input(`${wave.name}.${rows}.${key}`, 'float32', (run) => tableOf(wave, rope, positionsOf(run, rows))),
  );
  // The tables have a row for each row of the value, so the operator counts positions from 0.
  return graph.node('com.microsoft.RotaryEmbedding', [value, graph.integers(0), ...tables], {
    num_heads: heads,
    rotary_embedding_dim: 2 * rope.frequencies.length,
  });
}

/** Angles are rounded to float32, as they were when the model was trained. The operator refuses a table with no rows. */
function tableOf(wave: (angle: number) => number, { frequencies, gain }: Rope, positions: readonly number[]) {
  const height = Math.max(positions.length, 1);
  const data = new Float32Array(height * frequencies.length);
  let index = 0;
  for (const position of positions) {
    for (const frequency of frequencies) data[index++] = wave(Math.fround(position * Math.fround(frequency))) * gain;
  }
  return { data, dimensions: [height, frequencies.length] };
}
