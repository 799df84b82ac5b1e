import type { RunJournal } from '../agent/agent.ts';
import type { RunResult } from '../agent/events.ts';
import type { RunState } from '../agent/state.ts';
import { messageOf, TenonError } from '../errors.ts';
import type { CallStore } from '../tools/call-store.ts';
import type { StartingCall } from '../tools/session.ts';
import type { SessionChange, SessionEntry, StepEntry } from './entries.ts';
import type { Standing } from './standing.ts';
import type { SessionWriter } from './store.ts';

/** Writes one run into its session. Steps and calls share one log, so neither can get ahead of the other. */
export class Journal implements RunJournal {
  readonly standing: Standing;
  readonly #writer: SessionWriter;
  readonly #starting = new Map<string, StartingCall>();
  /** How many of the run's messages are on record. */
  #saved = 0;
  /** Once a write has failed, this fails every later one. */
  #written: Promise<unknown> = Promise.resolve();

  constructor(writer: SessionWriter, standing: Standing) {
    this.#writer = writer;
    this.standing = standing;
  }

  readonly calls: CallStore = {
    read: async (_, key) => this.standing.run?.calls.get(key)?.record,
    start: (_, key, record = { status: 'started' }) =>
      this.#write(
        () => !this.standing.run?.calls.has(key) && { type: 'call', key, record, call: this.#starting.get(key) },
      ),
    finish: async (_, key, record) => void (await this.#write(() => ({ type: 'call', key, record }))),
  };

  readonly onStart = (key: string, call: StartingCall) => void this.#starting.set(key, call);

  readonly wasAsked = (id: string) => this.standing.askedIds.has(id);

  /** Takes a state's messages to be on record already. */
  follow(state: RunState): void {
    this.#saved = state.messages.length;
  }

  async save(state: RunState, result?: RunResult): Promise<void> {
    const { messages, ...run } = state;
    const added = messages.slice(this.#saved);
    this.follow(state);
    if (result?.status === 'paused') await this.step({ added, run, waiting: result.waiting });
    else if (result) await this.step({ added });
    else if (added.length > 0) await this.step({ added, run });
  }

  async rewrite(state: RunState): Promise<void> {
    const { messages: context, ...run } = state;
    this.follow(state);
    await this.step({ added: [], context, run });
  }

  nested(): RunJournal {
    // Once a sub-agent has gone on, its pause is no place to start from: its model might make its calls over again.
    const save = async (_: RunState, result?: RunResult) => {
      if (result?.status === 'paused') return;
      await this.#write(() => {
        const { run } = this.standing;
        return run?.waiting !== undefined && { type: 'step', added: [], run: run.progress };
      });
    };
    const { calls, onStart, wasAsked } = this;
    return { calls, onStart, wasAsked, save, rewrite: async () => {}, nested: () => this.nested() };
  }

  async step(step: Omit<StepEntry, 'type'>): Promise<void> {
    const copy: Omit<StepEntry, 'type'> = JSON.parse(JSON.stringify(step));
    await this.#write(() => ({ type: 'step', ...copy }));
  }

  /** Marks the run as failed or cancelled. If that cannot be written, the run counts as killed, which loses nothing. */
  async stop(): Promise<void> {
    await this.#write(() => this.standing.run !== undefined && { type: 'stop' }).catch(() => {});
  }

  /** A tool that outlives a cancelled run can write no more. */
  async close(): Promise<void> {
    const written = this.#written;
    this.#written = Promise.reject(new TenonError('aborted', 'The run has ended.'));
    await Promise.allSettled([written, this.#written]);
    await this.#writer.close();
  }

  /** `make` is called in its turn, and gives false if there is nothing to write. */
  #write(make: () => SessionChange | false): Promise<boolean> {
    const written = this.#written.then(async () => {
      const change = make();
      if (!change) return false;
      const whole = { format: 1, at: this.standing.length, time: new Date().toISOString(), ...change };
      const entry: SessionEntry = JSON.parse(JSON.stringify(whole));
      try {
        await this.#writer.append(entry);
      } catch (cause) {
        if (TenonError.isInstance(cause)) throw cause;
        throw new TenonError('write_failed', `Cannot write the session: ${messageOf(cause)}.`, { cause });
      }
      this.standing.apply(entry);
      return true;
    });
    this.#written = written;
    return written;
  }
}
