import {
  type EngineEvent,
  type GenerateRequest,
  type Matcher,
  TenonError,
  type TokenDecoder,
  type Tokenizer,
  type TokenLogprob,
} from '@tenon/core';
import { Drafter } from '../drafting/drafter.ts';
import { type PassCost, TYPICAL_COST } from '../drafting/pass-cost.ts';
import { logprobOf } from '../sampling/logprobs.ts';
import { Sampler } from '../sampling/sampler.ts';
import { TokenFilter } from '../sampling/token-filter.ts';
import { StopStrings } from './stop-strings.ts';

/** Where a reply goes. Nothing follows a `finish` event or a failure. */
export interface ReplySink {
  emit(event: EngineEvent): void;
  fail(error: unknown): void;
}

/** One reply in the making: it turns rows of logits into tokens and events, and knows nothing of other replies. */
export class Generation {
  /** The prompt, then the reply so far. */
  readonly tokens: number[];
  readonly promptLength: number;
  /** The length that `tokens` can reach. */
  readonly maxLength: number;
  /** How much of the prompt came from the prefix cache, once that is known. */
  cachedTokens: number | undefined;
  readonly #request: GenerateRequest;
  readonly #tokenizer: Tokenizer;
  readonly #sink: ReplySink;
  readonly #stopIds: ReadonlySet<number>;
  readonly #sampler: Sampler;
  readonly #filter: TokenFilter | undefined;
  readonly #decoder: TokenDecoder;
  readonly #stopStrings: StopStrings;
  #drafter: Drafter | undefined;
  #sharedPrefix: number | undefined;
  #done = false;

  constructor(request: GenerateRequest, tokenizer: Tokenizer, matcher: Matcher | undefined, sink: ReplySink) {
    this.tokens = [...request.promptIds];
    this.promptLength = request.promptIds.length;
    this.maxLength = this.promptLength + request.maxTokens;
    this.#request = request;
    this.#tokenizer = tokenizer;
    this.#sink = sink;
    this.#stopIds = new Set(request.stopIds);
    this.#sampler = new Sampler(request.sampling, request.promptIds);
    this.#filter = matcher && new TokenFilter(matcher, this.#stopIds);
    this.#decoder = tokenizer.createDecoder();
    this.#stopStrings = new StopStrings(request.stop ?? []);
  }

  get done(): boolean {
    return this.#done;
  }

  /** How many of the prompt's first tokens are instructions and tools. The request works it out only when asked. */
  get sharedPrefix(): number {
    this.#sharedPrefix ??= Math.min(this.#request.sharedPrefix ?? 0, this.promptLength - 1);
    return this.#sharedPrefix;
  }

  /** Writes what needs no logits: tokens that the grammar leaves no choice about, and the end of the reply. */
  writeForced(): void {
    while (!this.#done) {
      if (this.#filter?.ended) this.#finish('stop');
      else if (this.tokens.length >= this.maxLength) this.#finish('length');
      else {
        const id = this.#request.logprobs === undefined ? this.#filter?.onlyToken() : undefined;
        if (id === undefined) return;
        this.#write(id);
      }
    }
  }

  /** Guesses at the next tokens, as many as are worth their place in a pass that `sharers` replies share. */
  draft(cost: PassCost, sharers: number): number[] {
    this.#drafter ??= new Drafter(this.#tokenizer, this.#request.promptIds, this.#request.hints ?? []);
    // A pass's shape shows in the last bits of its logits, so a seeded reply must not depend on a timing.
    const assumed = this.#request.sampling.seed === undefined ? cost : TYPICAL_COST;
    const guess = this.#drafter.draft(this.tokens, this.#filter?.forcedText ?? '', assumed, sharers);
    const stop = guess.findIndex((id) => this.#stopIds.has(id));
    const draft = guess.slice(0, Math.min(stop < 0 ? Infinity : stop, this.maxLength - this.tokens.length - 1));
    return this.#filter?.allowedStart(draft) ?? draft;
  }

  /** Does what can be done while the pass runs. */
  prepare(): void {
    if (this.#sampler.needsMask) this.#filter?.mask();
  }

  /**
   * Takes one row of logits for the next token and one for each token of the draft, and returns how many of those
   * were right. Every token is chosen just as it would be with no draft; a right guess only makes the next row valid.
   */
  advance(logits: Float32Array, draft: readonly number[]): number {
    const width = logits.length / (draft.length + 1);
    const known = Math.min(width, this.#tokenizer.vocabulary.size);
    const start = this.tokens.length;
    let right = 0;
    while (!this.#done) {
      const row = this.tokens.length - start;
      if (row > right) break;
      this.#choose(logits.subarray(row * width, row * width + known));
      this.writeForced();
      while (right < draft.length && this.tokens[start + right] === draft[right]) right++;
    }
    return right;
  }

  /** Ends the reply with an error, unless it has ended. */
  fail(error: unknown): void {
    if (this.#done) return;
    this.#done = true;
    this.#sink.fail(error);
  }

  /** Ends the reply in silence, as nobody is listening. */
  abandon(): void {
    this.#done = true;
  }

  #choose(logits: Float32Array): void {
    const { logprobs } = this.#request;
    const id = this.#sampler.choose(logprobs === undefined ? logits : logits.slice(), this.#filter);
    if (id !== undefined) this.#write(id, logprobs === undefined ? undefined : logprobOf(logits, id, logprobs));
    else if (!this.#filter || this.#filter.mask().some(Boolean)) {
      throw new TenonError('engine_failed', 'The model gave logits that are not numbers.', {
        remedy: 'Its weights may be damaged: remove the model and pull it again.',
      });
    } else if (this.#filter.mayStop) this.#finish('stop');
    else throw this.#deadEnd();
  }

  #write(id: number, logprob?: TokenLogprob): void {
    if (this.#stopIds.has(id)) {
      this.tokens.push(id);
      this.#finish('stop', id);
      return;
    }
    if (this.#filter?.accept(id) === false) throw this.#deadEnd();
    this.tokens.push(id);
    this.#sampler.record(id);
    const { text, stoppedBy } = this.#stopStrings.push(this.#decoder.push(id));
    this.#sink.emit({ type: 'chunk', text, ids: [id], ...(logprob && { logprobs: [logprob] }) });
    if (stoppedBy !== undefined) this.#finish('stop', stoppedBy);
  }

  #finish(cause: 'stop' | 'length', stoppedBy?: string | number): void {
    const text = typeof stoppedBy === 'string' ? '' : this.#stopStrings.held + this.#decoder.end();
    if (text !== '') this.#sink.emit({ type: 'chunk', text, ids: [] });
    this.#done = true;
    const usage = {
      promptTokens: this.promptLength,
      cachedTokens: this.cachedTokens ?? 0,
      completionTokens: this.tokens.length - this.promptLength,
    };
    this.#sink.emit({ type: 'finish', cause, ...(stoppedBy !== undefined && { stoppedBy }), usage });
  }

  #deadEnd(): TenonError {
    const written = this.tokens.length - this.promptLength;
    return new TenonError('grammar_dead_end', `After ${written} tokens, no token of this model fits the grammar.`, {
      remedy: 'Check that the grammar or schema can be satisfied, and that it needs no stop token in its middle.',
    });
  }
}
