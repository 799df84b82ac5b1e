import type { Budget } from '../limits.ts';

const TABLE_BYTES = 2200;

/** A state of a deterministic automaton over bytes, whose transitions are found when first taken. It always has a way on. */
export class State {
  /** Whether its terminal may end here. */
  readonly accepts: boolean;
  /** Whether no byte can follow. */
  final = false;
  /** The one byte that can follow, or -1 if that is not known. */
  only = -1;
  /** Whether the bytes of a special token may be read here. */
  admitsSpecial = false;
  /** The marker that starts here, and that must be its own token if the vocabulary has one. */
  marker: string | undefined = undefined;
  /** The bytes of the trigger that has just fired, one character each. */
  fired: string | undefined = undefined;
  /** This state is `base`, less the ways to the end that `barred` spells. */
  base: State | undefined = undefined;
  barred: readonly string[] | undefined = undefined;
  /** Tells what is known of the tokens that it reads, which spares a walk over the vocabulary. */
  shortcut: ((longestToken: number) => Shortcut | undefined) | undefined = undefined;
  readonly #move: (byte: number) => State | null;
  readonly #budget: Budget;
  #table: (State | null | undefined)[] | undefined = undefined;
  #next: State | null = null;

  constructor(budget: Budget, accepts: boolean, move: (byte: number) => State | null) {
    this.accepts = accepts;
    this.#move = move;
    this.#budget = budget;
  }

  step(byte: number): State | null {
    const known = this.#table?.[byte];
    return known === undefined ? this.#find(byte) : known;
  }

  #find(byte: number): State | null {
    if (this.only >= 0) {
      if (byte !== this.only) return null;
      this.#next ??= this.#move(byte);
      return this.#next;
    }
    if (this.final) return null;
    if (this.base) return this.#move(byte);
    if (!this.#table) {
      this.#budget.retain(TABLE_BYTES);
      this.#table = new Array(256);
    }
    const next = this.#move(byte);
    this.#table[byte] = next;
    return next;
  }
}

/** A state reads the same tokens as `twin`; or, of the plain tokens, those with at most `plainLength` characters. */
export type Shortcut = { twin: State } | { plainLength: number };

/** A state in which a terminal has ended. */
export function finalState(budget: Budget): State {
  const state = new State(budget, true, () => null);
  state.final = true;
  return state;
}

/** The state that reads exactly `bytes`, from `offset` on, and is then in `end`. Each character stands for one byte. */
export function exactly(budget: Budget, bytes: string, end: State, admitsSpecial = false, offset = 0): State {
  if (offset === bytes.length) return end;
  budget.retain(200);
  const state = new State(budget, false, () => exactly(budget, bytes, end, admitsSpecial, offset + 1));
  state.only = bytes.charCodeAt(offset);
  state.admitsSpecial = admitsSpecial;
  return state;
}

/** `base` without the given ways to its end. There must be another way on from every start of one. */
export function except(budget: Budget, base: State, barred: readonly string[]): State {
  if (barred.length === 0) return base;
  const state = new State(budget, false, (byte) => {
    const next = base.step(byte);
    const rests = barred.filter((word) => word.charCodeAt(0) === byte).map((word) => word.slice(1));
    return next && !rests.includes('') ? except(budget, next, rests) : null;
  });
  state.base = base;
  state.barred = barred;
  return state;
}

/** UTF-8, as a string with one character for each byte. */
export const bytesOf = (text: string): string => (/^[ -~]*$/.test(text) ? text : Buffer.from(text).toString('latin1'));
