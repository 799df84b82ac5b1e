import type { Observable } from 'rxjs';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { ToolRanker } from '../contracts/ranking.ts';
import type { CallStore } from '../tools/call-store.ts';
import type { GateSession } from '../tools/session.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import type { RunEvent, RunResult } from './events.ts';
import type { RunOptions } from './options.ts';
import type { RunState } from './state.ts';

/** Where a run is written down as it goes. */
export interface RunJournal extends Pick<GateSession, 'onStart'> {
  calls: CallStore;
  /** `result` is given at the end. */
  save(state: RunState, result?: RunResult): Promise<void>;
  /** For messages that have been put in the place of those that were saved. */
  rewrite(state: RunState): Promise<void>;
  /** Whether a person has been given this id to decide on. */
  wasAsked(id: string): boolean;
}

/** One run under way: what it has of the runtime, its options and its state. */
export interface Agent {
  model: ChatModel;
  /** The model's reply as a step of this run. */
  chat(request: ChatRequest): Observable<ChatEvent>;
  toolbox: Toolbox;
  ranker: ToolRanker;
  options: RunOptions;
  state: RunState;
  journal?: RunJournal | undefined;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
