import { messageOf, TenonError } from '@tenon/core';
import type { PassCost } from '../drafting/pass-cost.ts';
import type { Forward } from '../forward.ts';
import type { PrefixStore } from '../prefixes/prefix-store.ts';
import { Batch } from './batch.ts';
import type { Generation } from './generation.ts';
import type { KvBudget } from './kv-pool.ts';

/** What a scheduler works within. */
export interface SchedulerSettings {
  maxSequences: number;
  maxWaiting: number;
  budget: KvBudget;
  /** Absent when nothing is to be drafted. */
  cost: PassCost | undefined;
  /** Absent when no state is kept on disk. */
  store?: PrefixStore | undefined;
}

interface Session {
  forward: Forward;
  batch: Batch;
}

/** Queues requests, runs passes for as long as there are any, and replaces a worker that has died. */
export class Scheduler {
  readonly #settings: SchedulerSettings;
  readonly #reopen: () => Promise<Forward>;
  #session: Session | undefined;
  #opening: Promise<Session> | undefined;
  #waiting: Generation[] = [];
  #working = false;
  #closed = false;

  constructor(forward: Forward, reopen: () => Promise<Forward>, settings: SchedulerSettings) {
    this.#settings = settings;
    this.#reopen = reopen;
    this.#start(forward);
  }

  load(): { running: number; waiting: number } {
    const count = (generations: Generation[]) => generations.filter((generation) => !generation.done).length;
    return { running: count(this.#session?.batch.generations ?? []), waiting: count(this.#waiting) };
  }

  /** Throws if another request cannot be taken now. */
  checkRoom(): void {
    if (this.#closed) throw disposed();
    const { running, waiting } = this.load();
    if (running + waiting < this.#settings.maxSequences + this.#settings.maxWaiting) return;
    throw new TenonError('busy', `The engine is full, with ${running} requests running and ${waiting} waiting.`, {
      remedy: 'Try again shortly, or raise maxWaiting.',
    });
  }

  submit(generation: Generation): void {
    this.#waiting.push(generation);
    if (!this.#working) void this.#work();
  }

  /** Resolves once there is a worker, and starts one if the last has died. */
  async checkHealth(): Promise<void> {
    if (this.#closed) throw new TenonError('engine_unavailable', 'The engine has been disposed.');
    await this.#connect();
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const generation of this.#waiting.splice(0)) generation.fail(disposed());
    await this.#opening?.catch(() => {});
    await this.#endSession(disposed());
    await this.#settings.store?.settled();
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#waiting.length > 0 || this.#session?.batch.generations.length) {
      try {
        const { batch } = this.#session ?? (await this.#connect());
        this.#waiting.unshift(...batch.preempt());
        this.#admit(batch);
        await batch.step();
      } catch (error) {
        if (this.#session) await this.#endSession(error).catch(() => {});
        else for (const generation of this.#waiting.splice(0)) generation.fail(error);
      }
    }
    this.#working = false;
  }

  /** In order of arrival. One that waits for memory keeps its place, so that small requests cannot starve it. */
  #admit(batch: Batch): void {
    let full = false;
    this.#waiting = this.#waiting.filter((generation) => {
      if (generation.done) return false;
      full ||= batch.generations.length >= this.#settings.maxSequences;
      if (full || batch.willCache(generation)) return true;
      full = !batch.admit(generation);
      return full;
    });
  }

  async #connect(): Promise<Session> {
    if (this.#session) return this.#session;
    this.#opening ??= this.#reopen()
      .then((forward) => this.#start(forward))
      .catch((cause: unknown) => {
        throw new TenonError('engine_unavailable', `The model could not be loaded again: ${messageOf(cause)}`, {
          cause,
        });
      })
      .finally(() => {
        this.#opening = undefined;
      });
    return this.#opening;
  }

  #start(forward: Forward): Session {
    const { budget, cost, store } = this.#settings;
    this.#session = { forward, batch: new Batch(forward, budget, cost, store) };
    return this.#session;
  }

  async #endSession(error: unknown): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    for (const generation of session?.batch.generations ?? []) generation.fail(error);
    await session?.forward.close();
  }
}

function disposed(): TenonError {
  return new TenonError('disposed', 'The engine has been disposed.');
}
