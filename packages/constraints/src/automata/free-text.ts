import { type Fence, fenceAfter, NO_FENCE } from '@tenon/core/internal';
import { memo } from '../memo.ts';
import { State } from './state.ts';
import type { Transitions } from './transitions.ts';

/** Equal for equal states. */
export const keyOf = ({ opener, indented, place, marks }: Fence) => `${opener} ${indented} ${place} ${marks}`;

/** A match of a trigger that has begun, with the bytes that it has read. */
interface Attempt {
  state: State;
  bytes: string;
}

/**
 * The automaton of free text. If a trigger `mustFire`, it ends in a state that holds the trigger's match; if not, it may
 * end anywhere, and refuses the byte that would fire one. Either way it refuses the byte that would end a barred start.
 */
export function freeText(
  transitions: Transitions,
  trigger: State | null,
  barredStart: State | null,
  fences: boolean,
  mustFire: boolean,
): State {
  const states = new Map<State | null, Map<string, State>>();
  const statesWith = (barred: State | null) => memo(states, barred, () => new Map<string, State>());

  const fired = (bytes: string) =>
    memo(statesWith(null), `fired ${bytes}`, () =>
      Object.assign(new State(transitions, false, () => null), { fired: bytes }),
    );

  // The oldest attempt's bytes hold those of all the others.
  const stateOf = (fence: Fence, attempts: readonly Attempt[], barred: State | null): State =>
    memo(statesWith(barred), `${keyOf(fence)} ${attempts[0]?.bytes ?? ''}`, () => {
      const state = new State(transitions, !mustFire, (byte) => move(fence, attempts, barred, byte));
      state.admitsSpecial = true;
      return state;
    });

  function move(fence: Fence, attempts: readonly Attempt[], barred: State | null, byte: number): State | null {
    transitions.budget.spend(1 + attempts.length);
    const stillBarred = barred?.step(byte) ?? null;
    if (stillBarred?.accepts) return null;
    const alive: Attempt[] = [];
    for (const attempt of trigger && !fence.opener ? [...attempts, { state: trigger, bytes: '' }] : []) {
      const state = attempt.state.step(byte);
      if (!state || alive.some((older) => older.state === state)) continue;
      const bytes = attempt.bytes + String.fromCharCode(byte);
      if (state.accepts) return mustFire ? fired(bytes) : null;
      alive.push({ state, bytes });
    }
    const next = fences ? fenceAfter(fence, String.fromCharCode(byte)) : fence;
    return stateOf(next, next.opener ? [] : alive, stillBarred);
  }

  return stateOf(NO_FENCE, [], barredStart);
}
