/** A time limit that can stand still and start again. Once stopped, its signal never aborts. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #parent: AbortSignal;
  readonly #limitMs: number;
  readonly #reason: string;
  readonly #follow = () => this.#controller.abort(this.#parent.reason);
  #leftMs: number;
  #running: { timer: NodeJS.Timeout; since: number } | undefined;

  /** Aborts with `parent`, or with an error whose message is `reason` when the time is up. */
  constructor(limitMs: number, reason: string, parent: AbortSignal) {
    this.#limitMs = limitMs;
    this.#leftMs = limitMs;
    this.#reason = reason;
    this.#parent = parent;
    if (parent.aborted) this.#follow();
    parent.addEventListener('abort', this.#follow);
    this.resume();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Gives the whole time again. */
  renew(): void {
    const wasRunning = this.#running !== undefined;
    this.pause();
    this.#leftMs = this.#limitMs;
    if (wasRunning) this.resume();
  }

  pause(): void {
    if (!this.#running) return;
    clearTimeout(this.#running.timer);
    this.#leftMs -= performance.now() - this.#running.since;
    this.#running = undefined;
  }

  resume(): void {
    this.#running ??= {
      timer: setTimeout(() => this.#controller.abort(new Error(this.#reason)), Math.max(0, this.#leftMs)),
      since: performance.now(),
    };
  }

  stop(): void {
    this.pause();
    this.#parent.removeEventListener('abort', this.#follow);
  }
}

/** Runs `work` under a time limit, and gives up on it even if it does not heed the signal. */
export async function within<T>(
  limitMs: number,
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new Deadline(limitMs, `it did not answer within ${seconds(limitMs)}`, parent);
  try {
    return await untilAborted(work(deadline.signal), deadline.signal);
  } finally {
    deadline.stop();
  }
}

/** Settles as `work` does, or rejects with the signal's reason if that comes first. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}
