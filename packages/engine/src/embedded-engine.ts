import { EventEmitter, on } from 'node:events';
import {
  type ConstraintCompiler,
  type Engine,
  type EngineEvent,
  type EngineFeature,
  type GenerateRequest,
  TenonError,
  type Tokenizer,
} from '@tenon/core';
import { measurePassCost } from './drafting/pass-cost.ts';
import type { Forward } from './forward.ts';
import { type Limits, resolveLimits, type SchedulingOptions } from './options.ts';
import type { PrefixStore } from './prefixes/prefix-store.ts';
import { Generation } from './scheduling/generation.ts';
import { Scheduler } from './scheduling/scheduler.ts';

/** What an embedded engine is made of. */
export interface EngineParts {
  /** Called at the start, and again whenever the worker has died. */
  open(): Promise<Forward>;
  tokenizer: Tokenizer;
  compiler?: ConstraintCompiler | undefined;
  store?: PrefixStore | undefined;
}

/** An `Engine` over any {@link Forward}. */
export class EmbeddedEngine implements Engine {
  readonly contextLength: number;
  readonly unsupported: readonly EngineFeature[];
  readonly takesAnySchema = true;
  readonly #parts: EngineParts;
  readonly #scheduler: Scheduler;
  readonly #vocabularySize: number;

  static async start(parts: EngineParts, options: SchedulingOptions = {}): Promise<EmbeddedEngine> {
    const forward = await parts.open();
    try {
      const limits = resolveLimits(forward, options);
      const cost = options.drafts === false ? undefined : await measurePassCost(forward);
      return new EmbeddedEngine(
        parts,
        forward,
        limits,
        new Scheduler(forward, parts.open, { ...limits, cost, store: parts.store }),
      );
    } catch (error) {
      await forward.close();
      throw error;
    }
  }

  private constructor(parts: EngineParts, forward: Forward, limits: Limits, scheduler: Scheduler) {
    this.contextLength = limits.contextLength;
    this.unsupported = parts.compiler ? [] : ['grammar'];
    this.#parts = parts;
    this.#scheduler = scheduler;
    this.#vocabularySize = forward.vocabularySize;
  }

  async *generate(request: GenerateRequest, signal: AbortSignal): AsyncGenerator<EngineEvent> {
    signal.throwIfAborted();
    this.#scheduler.checkRoom();
    this.#check(request);
    const { tokenizer, compiler } = this.#parts;
    const grammar = request.grammar && compiler?.compile(request.grammar, tokenizer.vocabulary);

    const emitter = new EventEmitter();
    const events = on(emitter, 'event') as AsyncIterableIterator<[EngineEvent]>;
    const generation = new Generation(request, tokenizer, grammar?.createMatcher(), {
      emit: (event) => emitter.emit('event', event),
      fail: (error) => emitter.emit('error', error),
    });
    const abort = () => generation.fail(signal.reason);
    signal.addEventListener('abort', abort);
    try {
      generation.writeForced();
      this.#scheduler.submit(generation);
      yield { type: 'accepted', warnings: grammar?.warnings ?? [] };
      for await (const [event] of events) {
        signal.throwIfAborted();
        yield event;
        if (event.type === 'finish') return;
      }
      signal.throwIfAborted();
    } finally {
      signal.removeEventListener('abort', abort);
      generation.abandon();
    }
  }

  load(): { running: number; waiting: number } {
    return this.#scheduler.load();
  }

  checkHealth(): Promise<void> {
    return this.#scheduler.checkHealth();
  }

  /** Fails every request with `disposed`, and ends the worker. */
  close(): Promise<void> {
    return this.#scheduler.close();
  }

  /** Refuses what would fail a pass that others share, or wait for ever for room. */
  #check({ promptIds, maxTokens, grammar }: GenerateRequest): void {
    if (grammar && !this.#parts.compiler) {
      throw new TenonError('unsupported', 'No plugin can enforce a grammar.', { remedy: 'Add constraints().' });
    }
    if (promptIds.length === 0) throw new TenonError('invalid_request', 'The prompt is empty.');
    const unknown = promptIds.find((id) => !Number.isInteger(id) || id < 0 || id >= this.#vocabularySize);
    if (unknown !== undefined) {
      throw new TenonError('invalid_request', `The prompt holds the token ${unknown}, which the model does not have.`);
    }
    if (promptIds.length + maxTokens > this.contextLength) {
      throw new TenonError(
        'context_overflow',
        `A prompt of ${promptIds.length} tokens and a reply of ${maxTokens} do not fit the context of ${this.contextLength}.`,
        { remedy: 'Shorten the prompt or lower maxTokens.' },
      );
    }
  }
}
