import type { ChatEvent, ChatRequest } from '@tenon/core';
import type { Service } from '../service.ts';
import type { Exchange } from './exchange.ts';

/** An event of one of the replies to a request. */
export interface ChoiceEvent {
  choice: number;
  event: ChatEvent;
}

/** Keeps one write small when a slow client has let events pile up. */
const MAX_BATCH = 256;

/**
 * The replies to one request, generated side by side. The model never waits for the client: its events are kept as
 * they are, which the context length bounds, and become text only as fast as the client takes it.
 */
export class Generation {
  readonly #queue: ChoiceEvent[] = [];
  readonly #stops: ((reason: 'abort' | 'error') => void)[] = [];
  #unstarted: number;
  #unfinished: number;
  #promptTokens: number | undefined;
  #failure: { error: unknown } | undefined;
  #wake = () => {};

  constructor({ runtime, metrics }: Service, { request, choices, warnings }: Exchange, signal: AbortSignal) {
    signal.throwIfAborted();
    this.#unstarted = choices;
    this.#unfinished = choices;
    for (let choice = 0; choice < choices && !this.#failure; choice++) {
      const meter = metrics.meter();
      const subscription = runtime.chat(requestFor(choice, request)).subscribe({
        next: (event) => {
          meter.see(event);
          if (event.type === 'warning') warnings.add(event.warning.code, event.warning.message);
          else this.#take(choice, event);
        },
        error: (error: unknown) => this.#fail(error, 'error'),
        complete: () => {
          this.#unfinished--;
          this.#wake();
        },
      });
      this.#stops.push((reason) => {
        meter.stop(reason);
        subscription.unsubscribe();
      });
    }
    signal.addEventListener('abort', () => this.#fail(signal.reason, 'abort'));
  }

  /** Resolves to the length of the prompt, if known, once every reply has been accepted. Rejects if one is refused. */
  async started(): Promise<number | undefined> {
    while (this.#unstarted > 0 && this.#unfinished > 0) await this.#change();
    return this.#promptTokens;
  }

  /** The events so far, then each time that there are more. A failure is thrown after the events before it. */
  async *batches(): AsyncGenerator<ChoiceEvent[]> {
    while (this.#queue.length > 0 || this.#unfinished > 0) {
      if (this.#queue.length > 0) yield this.#queue.splice(0, MAX_BATCH);
      else await this.#change();
    }
  }

  #change(): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure.error);
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  #take(choice: number, event: ChatEvent): void {
    if (event.type === 'start') {
      this.#unstarted--;
      this.#promptTokens = event.promptTokens;
    }
    this.#queue.push({ choice, event });
    this.#wake();
  }

  #fail(error: unknown, reason: 'abort' | 'error'): void {
    this.#failure ??= { error };
    for (const stop of this.#stops.splice(0)) stop(reason);
    this.#wake();
  }
}

/** With one seed, every reply would be the same. */
function requestFor(choice: number, request: ChatRequest): ChatRequest {
  const seed = request.sampling?.seed;
  return seed === undefined ? request : { ...request, sampling: { ...request.sampling, seed: seed + choice } };
}
