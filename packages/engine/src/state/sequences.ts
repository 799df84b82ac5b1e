import { forgets } from './layout.ts';
import type { Memory, State, StateSpec } from './state.ts';
import { kindOf } from './table.ts';

/** The state of every sequence of one model, and the snapshots, by their numbers. */
export class Sequences {
  readonly #specs: readonly StateSpec[];
  readonly #memory: Memory;
  readonly #sequences = new Map<number, { length: number; states: State[] }>();
  readonly #snapshots = new Map<number, (State | undefined)[]>();

  constructor(specs: readonly StateSpec[], memory: Memory) {
    this.#specs = specs;
    this.#memory = memory;
  }

  lengthOf(sequence: number): number {
    return this.#sequences.get(sequence)?.length ?? 0;
  }

  /** Takes a sequence back to `position`, and returns its states, to which the caller adds `count` tokens. */
  extend(sequence: number, position: number, count: number): readonly State[] {
    const states = this.#statesOf(sequence);
    for (const state of states) state.trim(position);
    this.#sequences.set(sequence, { length: position + count, states });
    return states;
  }

  fork(from: number, to: number, length: number, snapshot?: number): void {
    const kept = snapshot === undefined ? [] : (this.#snapshots.get(snapshot) ?? []);
    const states = this.#statesOf(from).map((state, index) => {
      if (from !== to || kept[index]) return (kept[index] ?? state).fork(length);
      state.trim(length);
      return state;
    });
    for (const old of this.#sequences.get(to)?.states ?? []) if (!states.includes(old)) old.release();
    this.#sequences.set(to, { length, states });
  }

  snapshot(sequence: number, snapshot: number): void {
    const states = this.#statesOf(sequence);
    const copies = this.#specs.map((spec, index) =>
      forgets(spec) ? states[index]?.fork(this.lengthOf(sequence)) : undefined,
    );
    this.#snapshots.set(snapshot, copies);
  }

  save(sequence: number): Promise<Uint8Array[]> {
    return Promise.all(this.#statesOf(sequence).map((state) => state.save(this.lengthOf(sequence))));
  }

  restore(sequence: number, length: number, parts: readonly Uint8Array[]): void {
    const states = this.#statesOf(sequence);
    for (const [index, state] of states.entries()) state.restore(length, parts[index] ?? new Uint8Array(0));
    this.#sequences.set(sequence, { length, states });
  }

  /** Frees a sequence or a snapshot. */
  release(id: number): void {
    for (const state of this.#sequences.get(id)?.states ?? this.#snapshots.get(id) ?? []) state?.release();
    this.#sequences.delete(id);
    this.#snapshots.delete(id);
  }

  releaseAll(): void {
    for (const id of [...this.#sequences.keys(), ...this.#snapshots.keys()]) this.release(id);
  }

  #statesOf(sequence: number): State[] {
    return this.#sequences.get(sequence)?.states ?? this.#specs.map((spec) => kindOf(spec).create(spec, this.#memory));
  }
}
