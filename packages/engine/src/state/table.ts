import { growing } from './growing.ts';
import type { StateKind, StateSpec } from './state.ts';
import { window } from './window.ts';

const KINDS: { [Each in StateSpec as Each['kind']]: StateKind<Each> } = { growing, window };

export function kindOf(spec: StateSpec): StateKind<StateSpec> {
  return KINDS[spec.kind];
}
