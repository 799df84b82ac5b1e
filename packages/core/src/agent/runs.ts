import { randomUUID } from 'node:crypto';
import { filter, lastValueFrom, type MonoTypeOperatorFunction, map, type Observable } from 'rxjs';
import { overlay, withDefaults } from '../chat/settings.ts';
import type { ChatSettings } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import { type EventStream, observe, shareEvents } from '../event-stream.ts';
import type { Infer, Schema } from '../schema/typed-schema.ts';
import type { ApprovalOptions, Decision } from '../tools/approval.ts';
import { fileStore } from '../tools/call-store.ts';
import type { Agent } from './agent.ts';
import { checkedRunOptions } from './check-run.ts';
import type { RunEvent, RunResult } from './events.ts';
import { runAgent } from './loop.ts';
import type { RunOptions } from './options.ts';
import { type RunState, readRunState } from './state.ts';

/** A run's events, and its result. */
export type Run<Answer = unknown> = EventStream<RunEvent<Answer>, RunResult<Answer>>;

/** The ways to start a run. */
export interface Runs {
  /** Replies and tool calls, until the model is done. */
  run<const S extends Schema = Schema>(input: string | readonly Message[], options?: RunOptions<S>): Run<Infer<S>>;
  /** Goes on with a paused run, given decisions by call id. A waiting call with no decision is asked about again. */
  resume<const S extends Schema = Schema>(
    state: RunState,
    decisions: Readonly<Record<string, Decision>>,
    options?: RunOptions<S>,
  ): Run<Infer<S>>;
}

/** What runs have of their runtime. */
export interface RunHost {
  /** The model and the tools, for one run. */
  abilities(runId: string): Omit<Agent, 'options' | 'state' | 'signal' | 'emit'>;
  /** What a run's own options are laid over. */
  options: ApprovalOptions & Pick<RunOptions, 'toolSelection'> & { defaults?: ChatSettings | undefined };
  /** Ends every run. */
  signal: AbortSignal;
  operator(runId: string): MonoTypeOperatorFunction<RunEvent>;
}

export function createRuns(host: RunHost): Runs {
  function start<Answer>(owner: string, state: RunState, decisions: Record<string, Decision>, given: RunOptions) {
    const events = observe<RunEvent>([given.signal, host.signal], async (emit, signal) => {
      const options = overRuntime(checkedRunOptions(owner, given), host.options);
      state.messages = withSystem(state.messages, options.system);
      const agent = { ...host.abilities(state.runId), options, state, signal, emit };
      emit({ type: 'done', result: await runAgent(agent, decisions) });
    });
    return shareEvents(events.pipe(host.operator(state.runId)), foldRun, isDone) as Run<Answer>;
  }

  return {
    run: (input, given = {}) => start('run()', newRun(input), {}, given),
    resume: (state, decisions, given = {}) =>
      start('resume()', readRunState(state), decisions, { ...given, store: given.store ?? fileStore() }),
  };
}

function overRuntime(given: RunOptions, runtime: RunHost['options']): RunOptions {
  const { approve, approvalTimeoutMs, hookTimeoutMs, toolSelection, defaults, rules = [] } = runtime;
  return {
    ...overlay({ approve, approvalTimeoutMs, hookTimeoutMs, toolSelection }, withDefaults(given, defaults)),
    rules: [...(given.rules ?? []), ...rules],
  };
}

function newRun(input: string | readonly Message[]): RunState {
  return {
    format: 2,
    runId: randomUUID(),
    steps: 0,
    messages: typeof input === 'string' ? [{ role: 'user', content: input }] : [...input],
    pending: [],
    usage: { promptTokens: 0, cachedTokens: 0, completionTokens: 0, reasoningTokens: 0 },
    retries: 0,
    failedCalls: [],
    gate: { approvedTools: [], uncertainCalls: [] },
  };
}

/** Puts `system` first, in place of an earlier run's. A conversation with no reply in it has had no run. */
function withSystem(messages: Message[], system: string | undefined): Message[] {
  const [first] = messages;
  if (system === undefined || (first?.role === 'system' && first.content === system)) return messages;
  const hasEarlier = first?.role === 'system' && messages.some((message) => message?.role === 'assistant');
  return messages.toSpliced(0, hasEarlier ? 1 : 0, { role: 'system', content: system });
}

const isDone = (event: RunEvent) => event.type === 'done';

const foldRun = (events: Observable<RunEvent>) =>
  lastValueFrom(
    events.pipe(
      filter(isDone),
      map(({ result }) => result),
    ),
  );
