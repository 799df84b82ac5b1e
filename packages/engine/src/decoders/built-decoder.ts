import type { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Architecture, Rope } from '../architectures/architecture.ts';
import { describeArchitecture } from '../architectures/describe.ts';
import type { PassEntry } from '../forward.ts';
import { buildGraph, tablesOf } from '../graph/decoder-graph.ts';
import { LONG_TOKENS, NAMES, ropesOf, SEATS } from '../graph/interface.ts';
import type { OpenWeights } from '../weights/prepared.ts';
import { capacityFor } from './capacity.ts';
import type { Decoder, DecoderFacts } from './decoder.ts';
import { LayerCache } from './layer-cache.ts';
import { floatsOf, loadOnnxRuntime, type OnnxRuntime, sessionOptions } from './onnx-runtime.ts';
import { attentionMask, ropeTables } from './positions.ts';
import { inRuns } from './runs.ts';

interface Sequence {
  length: number;
  /** By layer, for those that have keys and values of their own. */
  layers: Map<number, LayerCache>;
}

/** Builds the graph of prepared weights, and loads it. Closing the decoder closes them. */
export async function openDecoder(weights: OpenWeights, threads: number): Promise<Decoder> {
  const runtime = await loadOnnxRuntime();
  const model = describeArchitecture(weights.config);
  const graph = buildGraph(model, weights);
  const session = await runtime.InferenceSession.create(graph, {
    ...sessionOptions(threads, { model_external_initializers_file_folder_path: weights.folder }),
    // The graph is written as it should run.
    graphOptimizationLevel: 'disabled',
  });
  // The runtime needs only the inputs of the branches that run, but its JavaScript wrapper insists on all that it
  // lists. Feeding the hundreds that belong to empty seats would cost a millisecond a pass.
  Object.defineProperty(session, 'inputNames', { value: [] });
  return new BuiltDecoder(runtime, session, model, weights);
}

/** Runs a graph from the builder, and owns the caches that it reads. */
class BuiltDecoder implements Decoder {
  readonly facts: DecoderFacts;
  readonly #Tensor: OnnxRuntime['Tensor'];
  readonly #session: InferenceSession;
  readonly #model: Architecture;
  readonly #weights: OpenWeights;
  readonly #ropes: Rope[];
  readonly #windows: Set<number | undefined>;
  readonly #sequences = new Map<number, Sequence>();

  constructor(runtime: OnnxRuntime, session: InferenceSession, model: Architecture, weights: OpenWeights) {
    this.#Tensor = runtime.Tensor;
    this.#session = session;
    this.#model = model;
    this.#weights = weights;
    this.#ropes = ropesOf(model);
    this.#windows = new Set(model.layers.map(({ window }) => window));
    const floats = model.layers
      .filter(({ borrowsFrom }) => borrowsFrom === undefined)
      .reduce((sum, layer) => sum + 2 * layer.keyValueHeads * layer.headSize, 0);
    const { vocabularySize, contextLength } = model;
    this.facts = { vocabularySize, contextLength, tokenBytes: floats * Float32Array.BYTES_PER_ELEMENT };
  }

  lengthOf(sequence: number): number {
    return this.#sequences.get(sequence)?.length ?? 0;
  }

  pass(entries: readonly PassEntry[]): Promise<Float32Array[]> {
    return inRuns(entries, SEATS, (pieces) => this.#run(pieces));
  }

  fork(from: number, to: number, length: number): void {
    const source = this.#sequence(from);
    for (const [layer, cache] of this.#resize(to, length).layers) {
      const original = source.layers.get(layer);
      if (original) cache.copy(original);
    }
  }

  release(sequence: number): void {
    for (const cache of this.#sequence(sequence).layers.values()) cache.resize(0);
    this.#sequences.delete(sequence);
  }

  async close(): Promise<void> {
    for (const sequence of this.#sequences.keys()) this.release(sequence);
    this.#weights.close();
    await this.#session.release();
  }

  async #run(entries: PassEntry[]): Promise<Float32Array[]> {
    const feeds: Record<string, Tensor> = {};
    this.#feedTokens(feeds, entries);
    for (let seat = 0; seat < SEATS; seat++) this.#feedSeat(feeds, seat, entries[seat]);
    const outputs = await this.#session.run(feeds);

    const logits = floatsOf(outputs, NAMES.logits);
    let token = 0;
    let offset = 0;
    return entries.map(({ sequence, position, tokens, rows }) => {
      for (const [layer, cache] of this.#resize(sequence, position + tokens.length).layers) {
        const keys = floatsOf(outputs, NAMES.newKeys(layer));
        cache.write(position, keys, floatsOf(outputs, NAMES.newValues(layer)), token, tokens.length);
      }
      token += tokens.length;
      const start = offset;
      offset += rows * this.facts.vocabularySize;
      return logits.subarray(start, offset);
    });
  }

  #feedTokens(feeds: Record<string, Tensor>, entries: PassEntry[]): void {
    const ids = entries.flatMap(({ tokens }) => tokens);
    const positions = entries.flatMap(({ position, tokens }) => tokens.map((_, index) => position + index));
    const wanted = entries.flatMap(({ tokens, rows }) => tokens.map((_, index) => index >= tokens.length - rows));
    const counts = Array.from({ length: SEATS }, (_, seat) => entries[seat]?.tokens.length ?? 0);

    feeds[NAMES.rows] = new this.#Tensor(Int32Array.from(wanted.flatMap((want, index) => (want ? [index] : []))));
    feeds[NAMES.counts] = new this.#Tensor('int64', counts);
    for (const { input, recipe, factor } of tablesOf(this.#model)) {
      feeds[input] = new this.#Tensor(this.#weights.lookUp(recipe, ids, factor), [1, ids.length, recipe.shape[1]]);
    }
    for (const [kind, rope] of this.#ropes.entries()) {
      const { cosines, sines } = ropeTables(rope, positions);
      feeds[NAMES.cosines(kind)] = new this.#Tensor(cosines, [ids.length, rope.frequencies.length]);
      feeds[NAMES.sines(kind)] = new this.#Tensor(sines, [ids.length, rope.frequencies.length]);
    }
  }

  #feedSeat(feeds: Record<string, Tensor>, seat: number, entry: PassEntry | undefined): void {
    if (seat > 0) feeds[NAMES.taken(seat)] = new this.#Tensor('bool', [entry !== undefined]);
    if (!entry) return;
    const { sequence, position, tokens } = entry;
    const capacity = capacityFor(position);
    const long = tokens.length >= LONG_TOKENS;
    feeds[NAMES.spans(seat)] = new this.#Tensor('int64', [capacity, tokens.length]);
    if (seat === 0) {
      feeds[NAMES.long] = new this.#Tensor('bool', [long]);
      feeds[NAMES.firstPosition] = new this.#Tensor('int64', [position]);
      feeds[NAMES.lastPosition] = new this.#Tensor('int32', [position + tokens.length - 1]);
      feeds[NAMES.totalLength] = new this.#Tensor('int32', [position + tokens.length]);
    }
    for (const window of long ? [] : this.#windows) {
      const mask = attentionMask(position, tokens.length, capacity, window);
      feeds[NAMES.mask(seat, window)] = new this.#Tensor(mask, [tokens.length, capacity + tokens.length]);
    }
    for (const [layer, { keys, values }] of this.#resize(sequence, position).layers) {
      feeds[NAMES.cachedKeys(seat, layer)] = new this.#Tensor(keys.data, keys.dimensions);
      feeds[NAMES.cachedValues(seat, layer)] = new this.#Tensor(values.data, values.dimensions);
    }
  }

  #resize(id: number, length: number): Sequence {
    const sequence = this.#sequence(id);
    for (const cache of sequence.layers.values()) cache.resize(capacityFor(length));
    sequence.length = length;
    return sequence;
  }

  #sequence(id: number): Sequence {
    const known = this.#sequences.get(id);
    if (known) return known;
    const sequence: Sequence = { length: 0, layers: new Map() };
    for (const [index, { borrowsFrom, keyValueHeads, headSize }] of this.#model.layers.entries()) {
      if (borrowsFrom === undefined) sequence.layers.set(index, new LayerCache(keyValueHeads, headSize));
    }
    this.#sequences.set(id, sequence);
    return sequence;
  }
}
