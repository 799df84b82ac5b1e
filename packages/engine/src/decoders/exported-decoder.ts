import { messageOf, TenonError } from '@tenon/core';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { floatsOf, loadOnnxRuntime, type OnnxRuntime } from '../devices/onnx-runtime.ts';
import type { PassEntry } from '../forward.ts';
import { openExportSession } from '../sources/onnx/open-session.ts';
import type { Decoder, DecoderFacts } from './decoder.ts';
import { type CacheInput, cacheInputsOf, firstTokens, tokenFeeds, unusableExport } from './export-inputs.ts';
import { inRuns } from './runs.ts';

const LIMITS = { seats: 1, longTokens: Infinity, scores: 2 ** 21 };

/** A decoder that another tool has exported. */
export interface ExportSource {
  kind: 'export';
  path: string;
  contextLength: number;
  /** For a graph that leaves it open. */
  headSize: number | undefined;
}

/** A sequence's cache, by input. A run replaces the tensors and never changes them, so forks share them. */
interface Past {
  length: number;
  tensors: ReadonlyMap<string, Tensor>;
}

/** Loads an export, and runs one token through it to learn its sizes. */
export async function openExport(source: ExportSource, threads: number): Promise<Decoder> {
  const runtime = await loadOnnxRuntime();
  const session = await openExportSession(runtime, source.path, threads);
  try {
    const decoder = new ExportedDecoder(runtime, session, source);
    await decoder.measure();
    return decoder;
  } catch (error) {
    await session.release();
    throw TenonError.isInstance(error) ? error : unusableExport(source.path, messageOf(error).trim());
  }
}

/** Runs a graph that takes the whole cache and returns it longer, for one sequence at a time. */
class ExportedDecoder implements Decoder {
  readonly facts: DecoderFacts;
  readonly #runtime: OnnxRuntime;
  readonly #session: InferenceSession;
  readonly #inputs: CacheInput[];
  readonly #empty: Past;
  readonly #sequences = new Map<number, Past>();

  constructor(runtime: OnnxRuntime, session: InferenceSession, source: ExportSource) {
    this.#runtime = runtime;
    this.#session = session;
    this.#inputs = cacheInputsOf(runtime, session, source.path, source.headSize);
    this.#empty = { length: 0, tensors: new Map(this.#inputs.map(({ name, empty }) => [name, empty])) };
    const states = this.#inputs.map(({ spec }) => spec);
    this.facts = { vocabularySize: 0, contextLength: source.contextLength, states };
  }

  async measure(): Promise<void> {
    this.facts.vocabularySize = (await this.#run({ sequence: 0, position: 0, tokens: [0, 0], rows: 2 })).length / 2;
    this.release(0);
  }

  lengthOf(sequence: number): number {
    return this.#past(sequence).length;
  }

  pass(entries: readonly PassEntry[]): Promise<Float32Array[]> {
    return inRuns(entries, LIMITS, (pieces) => Promise.all(pieces.map((piece) => this.#run(piece))));
  }

  fork(from: number, to: number, length: number): void {
    this.#sequences.set(to, { ...this.#past(from), length });
  }

  /** An export's cache can go back anywhere, so a snapshot is empty. */
  snapshot(): void {}

  release(sequence: number): void {
    this.#sequences.delete(sequence);
  }

  close(): Promise<void> {
    return this.#session.release();
  }

  async #run(entry: PassEntry): Promise<Float32Array> {
    const { sequence, position, tokens, rows } = entry;
    const feeds = tokenFeeds(this.#runtime, this.#session, entry);
    for (const [name, tensor] of this.#past(sequence).tensors)
      feeds[name] = firstTokens(this.#runtime, tensor, position);
    const wanted = [...this.#inputs.map(({ output }) => output), ...(rows > 0 ? ['logits'] : [])];
    const outputs = await this.#session.run(feeds, wanted);

    const tensors = new Map(this.#inputs.map(({ name, output, empty }) => [name, outputs[output] ?? empty]));
    this.#sequences.set(sequence, { length: position + tokens.length, tensors });
    if (rows === 0) return new Float32Array(0);
    const logits = floatsOf(outputs, 'logits');
    const size = rows * (outputs.logits?.dims.at(-1) ?? 0);
    if (logits.length < size) throw new Error('it gives logits for the last token only');
    return logits.slice(-size);
  }

  #past(sequence: number): Past {
    return this.#sequences.get(sequence) ?? this.#empty;
  }
}
