import { randomUUID } from 'node:crypto';
import { concatMap, defer, filter, lastValueFrom, type MonoTypeOperatorFunction, map, type Observable } from 'rxjs';
import { overlay, withDefaults } from '../chat/settings.ts';
import type { ChatSettings } from '../contracts/chat-request.ts';
import type { Message } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { type EventStream, observe, shareEvents } from '../event-stream.ts';
import type { Infer, Schema } from '../schema/typed-schema.ts';
import type { ApprovalOptions, Decision } from '../tools/approval.ts';
import { fileStore } from '../tools/call-store.ts';
import type { Agent, RunJournal } from './agent.ts';
import { checkedRunOptions } from './check-run.ts';
import type { RunEvent, RunResult } from './events.ts';
import { runAgent } from './loop.ts';
import type { RunOptions } from './options.ts';
import { settleWaitingCalls } from './settle-calls.ts';
import { allPending, newInnerState, type RunState, readRunState } from './state.ts';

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
  abilities(runId: string): Pick<Agent, 'model' | 'chat' | 'using' | 'toolbox' | 'ranker'>;
  /** What a run's own options are laid over. */
  options: ApprovalOptions & Pick<RunOptions, 'toolSelection'> & { defaults?: ChatSettings | undefined };
  /** Ends every run. */
  signal: AbortSignal;
  operator(runId: string): MonoTypeOperatorFunction<RunEvent>;
}

/** What is set up for one run. `drive` takes a state to the run's end. */
export interface Launched {
  options: RunOptions;
  signal: AbortSignal;
  emit(event: RunEvent): void;
  drive(state: RunState, decisions: Record<string, Decision>, journal?: RunJournal): Promise<RunResult>;
}

/** Makes the stream of a run. An id that has to be looked up is given as a function. */
export type Launcher = <Answer>(
  run: { owner: string; runId: string | (() => Promise<string>); given: RunOptions },
  work: (launched: Launched) => Promise<RunResult>,
) => Run<Answer>;

export function createLauncher(host: RunHost): Launcher {
  return <Answer>(...[{ owner, runId, given }, work]: Parameters<Launcher>) => {
    const eventsOf = (id: string) =>
      observe<RunEvent>([given.signal, host.signal], async (emit, signal) => {
        const options = overRuntime(checkedRunOptions(owner, given), host.options);
        const drive: Launched['drive'] = (state, decisions, journal) => {
          const own = { options: journal ? { ...options, store: journal.calls } : options, state, journal };
          const callIds = new Set(allPending(state).map(({ call }) => call.id));
          const agent: Agent = { ...host.abilities(id), ...own, callIds, run: runAgent, signal, emit };
          return runAgent(agent, state.pending.length > 0 ? () => settleWaitingCalls(agent, decisions) : undefined);
        };
        emit({ type: 'done', result: await work({ options, signal, emit, drive }) });
      }).pipe(host.operator(id));
    const events = typeof runId === 'string' ? eventsOf(runId) : defer(runId).pipe(concatMap(eventsOf));
    return shareEvents(events, foldRun, isDone) as Run<Answer>;
  };
}

export function createRuns(launch: Launcher): Runs {
  function start<Answer>(owner: string, state: RunState, decisions: Record<string, Decision>, given: RunOptions) {
    return launch<Answer>({ owner, runId: state.runId, given }, ({ options, drive }) => {
      // A conversation with no reply in it has had no run.
      const hasRun = state.messages.some((message) => message?.role === 'assistant');
      return drive({ ...state, messages: withSystem(state.messages, options.system, hasRun) }, decisions);
    });
  }

  return {
    run: (input, given = {}) => start('run()', newRun(input), {}, given),
    resume(saved, decisions, given = {}) {
      const state = readRunState(saved);
      if (state.session !== undefined) {
        throw new TenonError('invalid_state', `This run belongs to the session ${JSON.stringify(state.session)}.`, {
          remedy: "Use that session's resume(), which knows what has run since.",
        });
      }
      return start('resume()', state, decisions, { ...given, store: given.store ?? fileStore() });
    },
  };
}

function overRuntime(given: RunOptions, runtime: RunHost['options']): RunOptions {
  const { approve, approvalTimeoutMs, hookTimeoutMs, toolSelection, defaults, rules = [] } = runtime;
  return {
    ...overlay({ approve, approvalTimeoutMs, hookTimeoutMs, toolSelection }, withDefaults(given, defaults)),
    rules: [...(given.rules ?? []), ...rules],
  };
}

export function newRun(input: string | readonly Message[]): RunState {
  return { format: 2, runId: randomUUID(), ...newInnerState(input), gate: { approvedTools: [], uncertainCalls: [] } };
}

/** Puts `system` first, in place of an earlier run's if the conversation `hasRun`. */
export function withSystem(messages: Message[], system: string | undefined, hasRun: boolean): Message[] {
  const [first] = messages;
  if (system === undefined || (first?.role === 'system' && first.content === system)) return messages;
  return messages.toSpliced(0, hasRun && first?.role === 'system' ? 1 : 0, { role: 'system', content: system });
}

const isDone = (event: RunEvent) => event.type === 'done';

const foldRun = (events: Observable<RunEvent>) =>
  lastValueFrom(
    events.pipe(
      filter(isDone),
      map(({ result }) => result),
    ),
  );
