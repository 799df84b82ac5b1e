import type { TensorData } from '../graph/ports.ts';
import { sizeOf } from '../sources/rows.ts';
import type { State, StateKind } from './state.ts';

/** The most tokens that can be taken back, which is the longest draft. */
const MAX_REVOCABLE = 32;
const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/** Tensors of a fixed size, into which each token is folded. */
export interface RecurrentSpec {
  kind: 'recurrent';
  shapes: number[][];
  /** How many numbers a token brings. */
  width: number;
}

export const recurrent: StateKind<RecurrentSpec> = {
  bytes: ({ shapes, width }) => FLOAT * shapes.reduce((sum, shape) => sum + sizeOf(shape), MAX_REVOCABLE * width),
  earliest: (_, length, revocable) => length - Math.min(revocable, MAX_REVOCABLE),
  create: (spec) => new RecurrentState(spec),
};

/**
 * A token that has been folded in cannot be taken out. So tokens that may be taken back wait beside the tensors, and a
 * later run folds in those that have stayed. No array is ever written to, so copies share them.
 */
export class RecurrentState implements State {
  readonly #spec: RecurrentSpec;
  /** None until they are first needed. */
  #tensors: readonly Float32Array[] = [];
  /** How many tokens the tensors hold. */
  #folded = 0;
  #waiting: Float32Array = new Float32Array(0);

  constructor(spec: RecurrentSpec) {
    this.#spec = spec;
  }

  tensor(index: number): TensorData {
    const dimensions = this.#spec.shapes[index] ?? [];
    return { data: this.#tensors[index] ?? new Float32Array(sizeOf(dimensions)), dimensions };
  }

  /** `[1, tokens, width]` */
  get waiting(): TensorData {
    return { data: this.#waiting, dimensions: [1, this.waitingCount, this.#spec.width] };
  }

  get waitingCount(): number {
    return this.#waiting.length / this.#spec.width;
  }

  /** Of the waiting tokens and `count` new ones, how many a run folds in and how many are left waiting. */
  plan(count: number, revocable: number): [folded: number, left: number] {
    const all = this.waitingCount + count;
    const left = Math.min(revocable, MAX_REVOCABLE, all);
    return [all - left, left];
  }

  /** Takes the result of a run that folded in `count` tokens. */
  advance(count: number, tensors: readonly Float32Array[], waiting: Float32Array): void {
    this.#folded += count;
    this.#tensors = tensors;
    this.#waiting = waiting;
  }

  trim(length: number): void {
    const kept = length - this.#folded;
    if (length === 0) this.release();
    else if (kept >= 0 && kept <= this.waitingCount) this.#waiting = this.#waiting.subarray(0, kept * this.#spec.width);
    else throw new Error(`a state that has folded in ${this.#folded} tokens cannot go on from ${length}`);
  }

  fork(length: number): RecurrentState {
    const copy = new RecurrentState(this.#spec);
    copy.advance(this.#folded, this.#tensors, this.#waiting);
    copy.trim(length);
    return copy;
  }

  async save(length: number): Promise<Uint8Array> {
    const copy = this.fork(length);
    const parts = [...this.#spec.shapes.map((_, index) => copy.tensor(index)), copy.waiting];
    return Buffer.concat(parts.map(({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength)));
  }

  restore(length: number, bytes: Uint8Array): void {
    const sizes = this.#spec.shapes.map(sizeOf);
    const count = (bytes.length / FLOAT - sizes.reduce((sum, size) => sum + size)) / this.#spec.width;
    if (!Number.isInteger(count) || count < 0 || count > length) throw new Error('a saved state has the wrong size');
    let rest = new Float32Array(new Uint8Array(bytes).buffer);
    this.#tensors = sizes.map((size) => {
      const tensor = rest.subarray(0, size);
      rest = rest.subarray(size);
      return tensor;
    });
    this.#folded = length - count;
    this.#waiting = rest;
  }

  release(): void {
    this.#tensors = [];
    this.#folded = 0;
    this.#waiting = new Float32Array(0);
  }
}
