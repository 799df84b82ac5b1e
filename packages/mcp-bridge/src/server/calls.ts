import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { type JsonObject, messageOf, type ToolContext, type ToolProgress } from '@tenon/core';
import type { ServerSettings } from '../config/settings.ts';
import type { Elicitation, McpOptions } from '../options.ts';
import type { Method } from './channel.ts';
import type { Connection } from './connection.ts';
import { Deadline, seconds, untilAborted } from './deadline.ts';

/** A run keeps every event, so beyond the first updates of a call only a few a second are passed on. */
const FREE_UPDATES = 100;
const UPDATE_INTERVAL_MS = 100;

/** The calls that one server is working on, and its questions to the person, during which their clocks stand still. */
export class Calls {
  readonly #settings: ServerSettings;
  readonly #onElicit: McpOptions['onElicit'];
  readonly #warn: (code: string, problem: string) => void;
  readonly #clocks = new Set<Deadline>();
  readonly #questions = new Set<AbortController>();

  constructor(
    settings: ServerSettings,
    onElicit: McpOptions['onElicit'],
    warn: (code: string, problem: string) => void,
  ) {
    this.#settings = settings;
    this.#onElicit = onElicit;
    this.#warn = warn;
  }

  /** Sends a request once. Gives `late` when its time ran out, and rejects on any other failure. */
  async send(
    connection: Connection,
    method: Method,
    params: JsonObject,
    context: Pick<ToolContext, 'signal' | 'progress'>,
  ): Promise<{ answer: unknown } | { late: string }> {
    const { timeoutMs, maxCallMs } = this.#settings;
    const whole = new Deadline(maxCallMs, `it did not finish within ${seconds(maxCallMs)}`, context.signal);
    const quiet = new Deadline(timeoutMs, `it did not answer within ${seconds(timeoutMs)}`, whole.signal);
    const report = thinned((update) => context.progress(update));
    let furthest = -Infinity;
    const onprogress = ({ progress, total, message }: ToolProgress) => {
      if (progress > furthest) quiet.renew();
      furthest = Math.max(furthest, progress);
      report({ progress, total, message: message?.slice(0, 1000) });
    };
    this.#clocks.add(whole).add(quiet);
    this.#setClocks();
    try {
      const answer = connection.channel(method, params, { signal: quiet.signal, onprogress });
      return { answer: await untilAborted(answer, connection.lost) };
    } catch (error) {
      if (quiet.signal.aborted && !context.signal.aborted) return { late: messageOf(quiet.signal.reason) };
      throw error;
    } finally {
      for (const clock of [whole, quiet]) {
        clock.stop();
        this.#clocks.delete(clock);
      }
      // The protocol does not say which call a question belongs to, so questions last as long as any call does.
      if (this.#clocks.size === 0) for (const question of this.#questions) question.abort();
    }
  }

  /** Puts a server's question to the person. Never rejects. */
  async elicit(params: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult> {
    if (!this.#onElicit) return { action: 'cancel' };
    const asker = { server: this.#settings.key, message: params.message };
    const request: Elicitation =
      params.mode === 'url'
        ? { ...asker, mode: 'url', url: params.url }
        : { ...asker, mode: 'form', schema: params.requestedSchema };
    const question = new AbortController();
    const withdrawn = AbortSignal.any([signal, question.signal]);
    this.#questions.add(question);
    this.#setClocks();
    try {
      const answer = await untilAborted(Promise.resolve(this.#onElicit(request, withdrawn)), withdrawn);
      if (answer.action !== 'accept' || request.mode === 'url') return { action: answer.action };
      return { action: 'accept', content: { ...answer.content } };
    } catch (error) {
      if (!withdrawn.aborted)
        this.#warn('mcp_elicitation_failed', `got no answer to its question: ${messageOf(error)}`);
      return { action: 'cancel' };
    } finally {
      this.#questions.delete(question);
      this.#setClocks();
    }
  }

  #setClocks(): void {
    for (const clock of this.#clocks) {
      if (this.#questions.size > 0) clock.pause();
      else clock.resume();
    }
  }
}

function thinned(report: (update: ToolProgress) => void): (update: ToolProgress) => void {
  let count = 0;
  let last = 0;
  return (update) => {
    if (++count > FREE_UPDATES && performance.now() - last < UPDATE_INTERVAL_MS) return;
    last = performance.now();
    report(update);
  };
}
