import { randomUUID } from 'node:crypto';
import type { RunOptions } from '../agent/options.ts';
import { type Launcher, newRun, type Run } from '../agent/runs.ts';
import { checkMembers, checkOptions } from '../check-options.ts';
import type { Message } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import type { Infer, Schema } from '../schema/typed-schema.ts';
import type { Decision } from '../tools/approval.ts';
import { withinTime } from '../tools/within-time.ts';
import { type Begin, beginAgain, beginTurn } from './begin.ts';
import { afterCancelled, hold } from './hold.ts';
import { Journal } from './journal.ts';
import { memorySessions } from './memory-sessions.ts';
import { readSession, type SessionRecord } from './read-session.ts';
import { Standing } from './standing.ts';
import { checkSessionName, type SessionStore } from './store.ts';
import { closeRun } from './unfinished-run.ts';

/** Which conversation, and where it is kept. */
export interface SessionOptions {
  /** Any line of text of up to 80 bytes. The default is a new random one. */
  name?: string | undefined;
  /** The default keeps it in memory: as long as the runtime if it has a name, and otherwise as long as the object. */
  store?: SessionStore | undefined;
}

/** A session records its own calls, so its runs take no `store`. */
export type SessionRunOptions<S extends Schema = Schema> = Omit<RunOptions<S>, 'store'>;

/** A conversation that goes on across runs. It has one run at a time, and another fails with `busy`. */
export interface Session {
  readonly name: string;
  /** Adds to the conversation, and runs. Calls that an earlier run left open are answered, and never run. */
  run<const S extends Schema = Schema>(
    input: string | readonly Message[],
    options?: SessionRunOptions<S>,
  ): Run<Infer<S>>;
  /** Goes on with a run that is paused, given decisions by the ids in `waiting`, or with one that is unfinished. */
  resume<const S extends Schema = Schema>(
    decisions?: Readonly<Record<string, Decision>>,
    options?: SessionRunOptions<S>,
  ): Run<Infer<S>>;
  read(): Promise<SessionRecord>;
  /** Makes the model forget the conversation. The record keeps it. */
  clear(): Promise<void>;
  /** Deletes the record. Gives false if there was none. */
  remove(): Promise<boolean>;
}

const STORE = { read: 'function', open: 'function', list: 'function', remove: 'function' } as const;

/** Makes a runtime's `session`. */
export function createSessions(launch: Launcher): (options?: SessionOptions) => Session {
  const named = memorySessions();
  return (options = {}) => {
    checkOptions('session()', options, { name: 'string', store: 'object' });
    const { name = randomUUID(), store = options.name === undefined ? memorySessions() : named } = options;
    checkSessionName(name);
    checkMembers('store', store, STORE);
    const missing = Object.keys(STORE).find((method) => !Reflect.get(store, method));
    if (missing) {
      const remedy = 'Give it fileSessions(), memorySessions() or a SessionStore of your own.';
      throw new TenonError('invalid_config', `The session's store has no method "${missing}".`, { remedy });
    }
    return openSession(launch, store, name);
  };
}

function openSession(launch: Launcher, store: SessionStore, name: string): Session {
  let standing = new Standing();

  const writing = <T>(signal: AbortSignal, work: (journal: Journal) => Promise<T>) =>
    hold(store, name, signal, async (writer) => {
      let journal: Journal | undefined;
      try {
        standing = await standing.caughtUp(store, name);
        journal = new Journal(writer, standing);
        return await work(journal);
      } finally {
        await (journal ?? writer).close();
      }
    });

  function start<Answer>(run: Parameters<Launcher>[0], begin: Begin, decisions: Record<string, Decision> = {}) {
    return launch<Answer>(run, (launched) => {
      const { options, signal, drive } = launched;
      if (options.store) {
        const remedy = 'A session records its own calls.';
        throw new TenonError('invalid_request', `${run.owner} has no option "store".`, { remedy, param: 'store' });
      }
      return writing(signal, async (journal) => {
        signal.throwIfAborted();
        const state = await begin(journal, launched);
        journal.follow(state);
        return withinTime(() => drive(state, decisions, journal), undefined, signal).catch(async (error: unknown) => {
          // A pause outlives decisions that were refused.
          if (!journal.standing.run?.waiting) await journal.stop();
          throw error;
        });
      });
    });
  }

  return {
    name,
    run(input, given = {}) {
      const state = { ...newRun(input), session: name };
      return start({ owner: 'session.run()', runId: state.runId, given }, (...rest) => beginTurn(state, ...rest));
    },
    resume(decisions = {}, given = {}) {
      let found: string | undefined;
      const runId = async () => {
        found = (await standing.caughtUp(store, name)).run?.progress.runId;
        return found ?? randomUUID();
      };
      const begin: Begin = (journal, launched) => {
        const { run } = journal.standing;
        if (run && run.progress.runId === found && (run.waiting || Object.keys(decisions ?? {}).length === 0)) {
          return beginAgain(run, journal, launched);
        }
        throw new TenonError('invalid_state', `The session ${JSON.stringify(name)} is not paused.`);
      };
      return start({ owner: 'session.resume()', runId, given }, begin, decisions);
    },
    read: () => afterCancelled(store, name).then(() => readSession(store, name)),
    clear: () =>
      writing(new AbortController().signal, async (journal) => {
        const { context, run } = journal.standing;
        if (context.length > 0) await journal.step({ added: run ? closeRun(context, run).added : [], context: [] });
      }),
    remove: () => afterCancelled(store, name).then(() => store.remove(name)),
  };
}
