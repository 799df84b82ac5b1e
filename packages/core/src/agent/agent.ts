import type { Observable } from 'rxjs';
import type { ChatEvent } from '../chat/events.ts';
import type { ChatRequest } from '../chat/request.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import type { RunEvent } from './events.ts';
import type { RunOptions } from './options.ts';
import type { RunState } from './state.ts';

/** One run under way: what it has of the runtime, its options and its state. */
export interface Agent {
  chat(request: ChatRequest): Observable<ChatEvent>;
  promptIds(request: ChatRequest): Promise<number[]>;
  contextLength: number;
  toolbox: Toolbox;
  options: RunOptions;
  state: RunState;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
