import { createHash } from 'node:crypto';
import { describeArchitecture } from '../architectures/describe.ts';
import type { Device, Session } from '../devices/device.ts';
import { DEVICES } from '../devices/table.ts';
import type { PassEntry } from '../forward.ts';
import { buildGraph, headOf, tablesOf } from '../graph/decoder-graph.ts';
import type { Run } from '../graph/ports.ts';
import { decodeFloat32 } from '../sources/floats.ts';
import { Sequences } from '../state/sequences.ts';
import type { OpenWeights } from '../weights/prepared.ts';
import type { Decoder, Placement } from './decoder.ts';
import { inRuns } from './runs.ts';
import { sharpen } from './sharpen.ts';

/** Builds the graph of prepared weights, and loads it. Closing the decoder closes them. */
export async function openDecoder(
  weights: OpenWeights,
  threads: number,
  { device: name = 'cpu', stateType = weights.stateType, profile }: Partial<Placement> & { profile?: string } = {},
): Promise<Decoder> {
  const device: Device = DEVICES[name];
  const model = describeArchitecture(weights.config);
  const { vocabularySize, contextLength, hiddenSize } = model;
  const { graph, ports, logits, final } = buildGraph(model, weights, device, stateType);
  const encoded = graph.encode();
  const identity = createHash('sha256').update(weights.identity).update(encoded).digest('hex');
  const session = await device.open(encoded, { threads, folder: weights.folder, states: ports.states, profile });
  const sequences = new Sequences(ports.states, session);
  for (const { input, recipe, factor } of tablesOf(model)) {
    ports.input(input, 'float32', (run) => {
      const ids = run.flatMap(({ tokens }) => tokens);
      return { data: weights.lookUp(recipe, ids, factor), dimensions: [1, ids.length, recipe.shape[1]] };
    });
  }
  const head = headOf(model);
  const exact = {
    rowsOf: (ids: readonly number[]) => weights.lookUp(head.recipe, ids, head.factor),
    cap: model.logitCap,
  };
  const feedsOf = (run: Run): Parameters<Session['run']>[0] =>
    Array.from(ports.inputs, ([name, { type, feed }]) => [name, type, feed(run)]);

  async function runOnce(pieces: PassEntry[]): Promise<Float32Array[]> {
    const run = pieces.map((piece) => ({
      ...piece,
      states: sequences.extend(piece.sequence, piece.position, piece.tokens.length),
    }));
    const outputs = await session.run(feedsOf(run));
    for (const [name, take] of ports.outputs) take(outputs.get(name) ?? new Uint8Array(0), run);

    const floatsOf = (name: string) => decodeFloat32(outputs.get(name) ?? new Uint8Array(0));
    const [all, hidden] = [floatsOf(logits), floatsOf(final)];
    const rowsOf = (rows: Float32Array, width: number, first: number, count = 1) =>
      rows.subarray(first * width, (first + count) * width);
    for (let row = 0; weights.sharpens(head.recipe) && row < hidden.length / hiddenSize; row++) {
      sharpen(rowsOf(all, vocabularySize, row), rowsOf(hidden, hiddenSize, row), exact);
    }
    let end = 0;
    return pieces.map(({ rows }) => {
      end += rows;
      return rowsOf(all, vocabularySize, end - rows, rows);
    });
  }

  return {
    facts: { vocabularySize, contextLength, states: ports.states, identity },
    lengthOf: (sequence) => sequences.lengthOf(sequence),
    pass: (entries) => inRuns(entries, { ...device.limits, mostTokens: session.mostTokens }, runOnce),
    fork: (from, to, length, snapshot) => sequences.fork(from, to, length, snapshot),
    snapshot: (sequence, snapshot) => sequences.snapshot(sequence, snapshot),
    save: (sequence) => sequences.save(sequence),
    restore: async (sequence, length, parts) => sequences.restore(sequence, length, parts),
    release: (id) => sequences.release(id),
    async close() {
      sequences.releaseAll();
      weights.close();
      await session.close();
    },
  };
}
