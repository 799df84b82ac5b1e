import { growing } from './growing.ts';
import { recurrent } from './recurrent.ts';
import type { StateKind, StateSpec } from './state.ts';
import { window } from './window.ts';

const KINDS: { [Each in StateSpec as Each['kind']]: StateKind<Each> } = { growing, window, recurrent };

export function kindOf(spec: StateSpec): StateKind<StateSpec> {
  return KINDS[spec.kind];
}
