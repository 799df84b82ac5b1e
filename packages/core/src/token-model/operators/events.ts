import type { ContentEvent } from '../../chat/reading.ts';
import type { ChatEvent } from '../../contracts/chat-events.ts';
import type { Chunk, EngineEvent, Usage } from '../../contracts/engine.ts';

type Accepted = Extract<EngineEvent, { type: 'accepted' }>;

/** The engine's finish or, with no `usage`, that of a stage which stopped the engine. */
export interface Finish {
  type: 'finish';
  cause: 'stop' | 'length';
  stoppedBy?: string | number | undefined;
  usage?: Usage;
}

/** What flows before the readers. */
export type TokenEvent = Accepted | (Chunk & { ids: number[] }) | Finish;

/** What flows after them. A `spent` follows all that was read from one chunk. */
export type ReadEvent =
  | Accepted
  | ContentEvent
  | Extract<ChatEvent, { type: 'raw' | 'logprobs' }>
  | { type: 'spent'; tokens: number; onThought: boolean }
  | Finish;
