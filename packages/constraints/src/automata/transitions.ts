import type { Budget } from '../limits.ts';
import type { State } from './state.ts';

/** An entry of the table is one of these, or else the target's row with the flags below in its lowest bits. */
export const UNKNOWN_ENTRY = 0;
export const DEAD_ENTRY = 1;
export const ACCEPTS = 2;
export const FIRED = 4;
export const ROW = ~255;

/** The transitions found so far, 256 to a state. One flat table is quick to walk, and costs the garbage collector nothing. */
export class Transitions {
  readonly budget: Budget;
  table = new Int32Array(256 * 256);
  readonly #states: (State | null)[] = [null];

  constructor(budget: Budget) {
    this.budget = budget;
  }

  stateOf(entry: number): State | null {
    return this.#states[entry >> 8] ?? null;
  }

  entryOf(state: State | null): number {
    if (!state) return DEAD_ENTRY;
    if (state.entry === UNKNOWN_ENTRY) {
      this.budget.retain(1400);
      const row = this.#states.length * 256;
      if (row === this.table.length) {
        const larger = new Int32Array(row * 2);
        larger.set(this.table);
        this.table = larger;
      }
      this.#states.push(state);
      state.entry = row | (state.accepts ? ACCEPTS : 0) | (state.fired === undefined ? 0 : FIRED);
    }
    return state.entry;
  }

  /** Finds the transition from the state of an entry, and records it. It may replace `table`. */
  fill(entry: number, byte: number): number {
    const next = this.entryOf(this.stateOf(entry)?.move(byte) ?? null);
    this.table[(entry & ROW) + byte] = next;
    return next;
  }
}
