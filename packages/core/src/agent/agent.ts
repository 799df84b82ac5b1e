import type { Observable } from 'rxjs';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { ToolRanker } from '../contracts/ranking.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import type { RunEvent } from './events.ts';
import type { RunOptions } from './options.ts';
import type { RunState } from './state.ts';

/** One run under way: what it has of the runtime, its options and its state. */
export interface Agent {
  model: ChatModel;
  /** The model's reply as a step of this run. */
  chat(request: ChatRequest): Observable<ChatEvent>;
  toolbox: Toolbox;
  ranker: ToolRanker;
  options: RunOptions;
  state: RunState;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
