import type { DeviceName } from '../devices/table.ts';
import type { Forward } from '../forward.ts';
import type { StateSpec, StateType } from '../state/state.ts';

/** Where a model runs. */
export interface Placement {
  device: DeviceName;
  /** The default is that of the weights' format. */
  stateType?: StateType | undefined;
}

/** What the caller's thread needs to know about a loaded model. */
export interface DecoderFacts {
  vocabularySize: number;
  contextLength: number;
  states: StateSpec[];
  identity?: string;
}

/** The worker's side of `Forward`. */
export interface Decoder
  extends Pick<Forward, 'pass' | 'fork' | 'snapshot' | 'release' | 'close'>,
    Partial<Pick<Forward, 'save' | 'restore'>> {
  readonly facts: DecoderFacts;
  /** How many tokens a sequence holds. */
  lengthOf(sequence: number): number;
}
