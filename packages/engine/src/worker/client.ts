import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf, TenonError } from '@tenon/core';
import type { Answer, Call, Calls } from './protocol.ts';

/** A small nursery is collected often, and with it the outputs of past runs, whose size it does not count. */
const NURSERY_MB = 4;

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The caller's end of a worker thread. It keeps the process alive only while a call is unanswered. */
export class WorkerClient {
  readonly #worker: Worker;
  readonly #exited: Promise<void>;
  readonly #waiting: Waiter[] = [];
  #failure: TenonError | undefined;

  constructor(path: string | undefined) {
    // Native code reads the environment of the process; a worker could change only its own copy.
    process.env.ORT_DISABLE_TELEMETRY = '1';
    this.#worker = new Worker(path ? resolve(path) : createRequire(import.meta.url).resolve('#worker'), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: NURSERY_MB },
    });
    this.#worker.on('message', (answer: Answer) => {
      const waiter = this.#waiting.shift();
      if (this.#waiting.length === 0 && !this.#failure) this.#worker.unref();
      if (answer.type === 'result') waiter?.resolve(answer.value);
      else waiter?.reject(new TenonError(answer.code, answer.message, { remedy: answer.remedy }));
    });
    this.#worker.on('error', (cause) => this.#fail(messageOf(cause), cause));
    this.#exited = new Promise((done) =>
      this.#worker.on('exit', (code) => done(this.#fail(`it exited with code ${code}`))),
    );
  }

  call<Name extends keyof Calls>(name: Name, ...parameters: Parameters<Calls[Name]>): ReturnType<Calls[Name]> {
    const answer = new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#worker.postMessage({ name, parameters } satisfies Call<Name>);
      this.#waiting.push({ resolve, reject });
      this.#worker.ref();
    });
    return answer as ReturnType<Calls[Name]>;
  }

  /** Lets the calls that were made finish. Stopping a thread inside ONNX Runtime could crash the process. */
  async close(): Promise<void> {
    const closed = this.call('close');
    this.#failure ??= new TenonError('engine_failed', "The engine's worker has been closed.");
    await Promise.allSettled([closed, this.#exited]);
  }

  #fail(reason: string, cause?: unknown): void {
    this.#failure ??= new TenonError('engine_failed', `The engine's worker died: ${reason}.`, { cause });
    for (const waiter of this.#waiting.splice(0)) waiter.reject(this.#failure);
  }
}
