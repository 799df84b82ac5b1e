import type { Observable } from 'rxjs';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { ToolRanker } from '../contracts/ranking.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import type { CallStore } from '../tools/call-store.ts';
import type { GateSession } from '../tools/session.ts';
import type { Nesting } from '../tools/sub-agents.ts';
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
  /** The journal of a sub-agent, whose calls are recorded and whose conversation is not. */
  nested(): RunJournal;
  /** Whether a person has been given this id to decide on. */
  wasAsked(id: string): boolean;
}

/** One run under way: what it has of the runtime, its options and its state. */
export interface Agent {
  model: ChatModel;
  /** The model's reply as a step of this run. */
  chat(request: ChatRequest): Observable<ChatEvent>;
  /** The same two for a sub-agent's own model. */
  using(model: ChatModel): Pick<Agent, 'model' | 'chat'>;
  /** The loop, by which it runs its sub-agents. */
  run(agent: Agent, settle?: () => Promise<ApprovalRequest[]>): Promise<RunResult>;
  toolbox: Pick<Toolbox, 'list' | 'shared' | 'validators'>;
  ranker: ToolRanker;
  options: RunOptions;
  state: RunState;
  journal?: RunJournal | undefined;
  /** Present in a sub-agent. */
  nesting?: Nesting | undefined;
  /** The ids of the run's calls, shared with its sub-agents. */
  callIds: Set<string>;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
