import { ROW, type Transitions, UNKNOWN_ENTRY } from './transitions.ts';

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
  shortcuts: Shortcuts | undefined = undefined;
  /** Its place in the table of transitions, once it has one. */
  entry = UNKNOWN_ENTRY;
  /** Works out a transition, where {@link step} remembers it. */
  readonly move: (byte: number) => State | null;
  readonly #transitions: Transitions;
  #next: State | null = null;

  constructor(transitions: Transitions, accepts: boolean, move: (byte: number) => State | null) {
    this.accepts = accepts;
    this.move = move;
    this.#transitions = transitions;
  }

  step(byte: number): State | null {
    if (this.only >= 0) {
      if (byte !== this.only) return null;
      this.#next ??= this.move(byte);
      return this.#next;
    }
    if (this.base) return this.move(byte);
    const transitions = this.#transitions;
    const entry = transitions.entryOf(this);
    return transitions.stateOf(transitions.table[(entry & ROW) + byte] || transitions.fill(entry, byte));
  }
}

/** What a state can tell of the tokens that it reads, which spares a walk over the whole vocabulary. */
export interface Shortcuts {
  /** If the plain tokens that it reads are just those up to some number of characters, that number. */
  plainLength(): number | undefined;
  /** Another state that reads the same tokens of up to `reach` bytes, and stands for many like this one. */
  twin(reach: number): State | undefined;
  /** Another state that reads all the same texts and a few more, and that this one soon runs into. */
  wider(): State | undefined;
}

/** A state in which a terminal has ended. */
export function finalState(transitions: Transitions): State {
  const state = new State(transitions, true, () => null);
  state.final = true;
  return state;
}

/** The state that reads exactly `bytes`, from `offset` on, and is then in `end`. Each character stands for one byte. */
export function exactly(transitions: Transitions, bytes: string, end: State, admitsSpecial = false, offset = 0): State {
  if (offset === bytes.length) return end;
  transitions.budget.retain(200);
  const only = bytes.charCodeAt(offset);
  const state = new State(transitions, false, (byte) =>
    byte === only ? exactly(transitions, bytes, end, admitsSpecial, offset + 1) : null,
  );
  state.only = only;
  state.admitsSpecial = admitsSpecial;
  return state;
}

/** `base` without the given ways to its end. There must be another way on from every start of one. */
export function except(transitions: Transitions, base: State, barred: readonly string[]): State {
  if (barred.length === 0) return base;
  const state = new State(transitions, false, (byte) => {
    const next = base.step(byte);
    const rests = barred.filter((word) => word.charCodeAt(0) === byte).map((word) => word.slice(1));
    return next && !rests.includes('') ? except(transitions, next, rests) : null;
  });
  state.base = base;
  state.barred = barred;
  return state;
}

/** UTF-8, as a string with one character for each byte. */
export const bytesOf = (text: string): string => (/^[ -~]*$/.test(text) ? text : Buffer.from(text).toString('latin1'));
