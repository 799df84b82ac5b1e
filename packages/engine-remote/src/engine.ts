import {
  type Engine,
  type EngineEvent,
  type EngineFeature,
  type GenerateRequest,
  type Grammar,
  type Host,
  messageOf,
  TenonError,
  type Tokenizer,
} from '@tenon/core';
import type { Connection } from './connection.ts';
import { fullSampling } from './dialects/dialect.ts';
import type { ExportedGrammar } from './grammars.ts';
import type { Settings } from './options.ts';
import { RemoteReply } from './reply.ts';
import { createBackOff } from './retry.ts';

const HEALTH_TIMEOUT_MS = 10_000;

/** A server, and what is known of the model on it. */
export interface Remote {
  host: Host;
  settings: Settings;
  connection: Connection;
  tokenizer: Tokenizer;
  model: string;
  contextLength: number;
}

export class RemoteEngine implements Engine {
  readonly contextLength: number;
  readonly unsupported: readonly EngineFeature[];
  readonly #remote: Remote;
  readonly #exportGrammar: ((grammar: Grammar) => ExportedGrammar) | undefined;
  /** A request waits until the server's first event for it, and runs from then on. */
  readonly #load = { running: 0, waiting: 0 };

  constructor(remote: Remote, exportGrammar?: (grammar: Grammar) => ExportedGrammar) {
    this.contextLength = remote.contextLength;
    this.unsupported = [...remote.settings.dialect.unsupported, ...(exportGrammar ? [] : (['grammar'] as const))];
    this.#remote = remote;
    this.#exportGrammar = exportGrammar;
  }

  async *generate(request: GenerateRequest, signal: AbortSignal): AsyncGenerator<EngineEvent> {
    const { host, settings, connection, tokenizer, model } = this.#remote;
    const { dialect } = settings;
    const grammar = request.grammar && this.#export(request.grammar);
    const sampling = fullSampling(request.sampling);
    const warnings = [...(grammar?.warnings ?? []), ...(dialect.warnings?.(sampling) ?? [])];
    const { promptIds, maxTokens, stopIds, logprobs } = request;
    const body = dialect.completionBody({
      model,
      promptIds,
      maxTokens,
      stopIds,
      logprobs,
      sampling,
      gbnf: grammar?.gbnf,
    });
    const backOff = createBackOff(settings.retries, host.logger, signal);
    const reply = new RemoteReply(request, tokenizer.createDecoder());

    let state: 'waiting' | 'running' = 'waiting';
    this.#load.waiting++;
    try {
      for (;;) {
        try {
          host.signal.throwIfAborted();
          const read = dialect.createReader();
          for await (const event of connection.events({ path: dialect.completionPath, body, signal })) {
            // Not at the headers, because vLLM can still refuse the request in its first event.
            if (state === 'waiting') {
              state = 'running';
              this.#load.waiting--;
              this.#load.running++;
              yield { type: 'accepted', warnings };
            }
            for (const report of read(event)) {
              if (report.type === 'dropped')
                throw this.#failure(`gave up the reply (${JSON.stringify(report.reason)}).`);
              const chunk = reply.take(report);
              if (chunk) yield chunk;
            }
            if (reply.ending && !reply.endedByServer) break;
          }
          const finish = reply.finish();
          if (!finish)
            throw new TenonError('engine_unavailable', `${connection.label} ended the stream before the reply.`);
          const whole = finish.cause === 'stop' && typeof finish.stoppedBy !== 'string';
          if (whole && grammar && !grammar.allows(reply.text)) {
            throw this.#failure('sent a reply that breaks its grammar.', dialect.grammarRemedy);
          }
          signal.throwIfAborted();
          yield finish;
          return;
        } catch (error) {
          host.signal.throwIfAborted();
          if (reply.tokens > 0 || reply.ending) throw error;
          await backOff(error);
        }
      }
    } finally {
      this.#load[state]--;
    }
  }

  load(): { running: number; waiting: number } {
    return { ...this.#load };
  }

  async checkHealth(): Promise<void> {
    const { host, settings, connection } = this.#remote;
    const timeoutMs = Math.min(settings.stallTimeoutMs, HEALTH_TIMEOUT_MS);
    try {
      await connection.json({ path: settings.dialect.healthPath, signal: host.signal, timeoutMs });
    } catch (cause) {
      throw new TenonError('engine_unavailable', messageOf(cause), { cause });
    }
  }

  #export(grammar: Grammar): ExportedGrammar {
    if (this.#exportGrammar) return this.#exportGrammar(grammar);
    throw new TenonError('unsupported', 'Nothing can write a grammar for the remote engine.', {
      remedy: 'Add the constraints() plugin.',
    });
  }

  #failure(what: string, remedy?: string): TenonError {
    return new TenonError('engine_failed', `${this.#remote.connection.label} ${what}`, { remedy });
  }
}
