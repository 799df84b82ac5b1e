import type { EngineEvent, GenerateRequest, TokenDecoder, TokenLogprob } from '@tenon/core';
import type { Report } from './dialects/dialect.ts';
import { StopStrings } from './stop-strings.ts';

type Chunk = Extract<EngineEvent, { type: 'chunk' }>;
type Finish = Extract<EngineEvent, { type: 'finish' }>;

/**
 * One reply, put together from a server's reports. Text is decoded here from the ids, and stop tokens and stop strings
 * are looked for here, so that they mean the same on every server.
 */
export class RemoteReply {
  /** All the text given out so far. */
  text = '';
  /** How many tokens the server has generated. */
  tokens = 0;
  /** Why the reply ended, once it has. */
  ending: Pick<Finish, 'cause' | 'stoppedBy'> | undefined;
  /** Whether the server has ended it too. If not, the server is still generating. */
  endedByServer = false;
  readonly #request: GenerateRequest;
  readonly #decoder: TokenDecoder;
  readonly #stops: StopStrings;
  #cachedTokens = 0;
  #reportedTokens: number | undefined;

  constructor(request: GenerateRequest, decoder: TokenDecoder) {
    this.#request = request;
    this.#decoder = decoder;
    this.#stops = new StopStrings(request.stop ?? []);
  }

  /** Takes in one report, and returns what it adds to the reply. */
  take(report: Exclude<Report, { type: 'dropped' }>): Chunk | undefined {
    if (report.type === 'usage') {
      this.#cachedTokens = report.cachedTokens ?? this.#cachedTokens;
      this.#reportedTokens = report.completionTokens ?? this.#reportedTokens;
      return undefined;
    }
    if (report.type === 'end') this.endedByServer = true;
    if (this.ending) return undefined;

    switch (report.type) {
      case 'end':
        if (report.token !== undefined) this.tokens++;
        return this.#end(report.cause, report.token);
      case 'text':
        this.tokens += report.tokens;
        return this.#chunk(this.#decoder.end() + report.text, undefined, report.logprob);
      case 'token':
        this.tokens++;
        if (this.#request.stopIds.includes(report.id)) return this.#end('stop', report.id);
        return this.#chunk(this.#decoder.push(report.id), [report.id], report.logprob);
    }
  }

  /** The last event, or `undefined` if the reply has not ended. */
  finish(): Finish | undefined {
    if (!this.ending) return undefined;
    const cutHere = this.#stops.found !== undefined || !this.endedByServer;
    const usage = {
      promptTokens: this.#request.promptIds.length,
      cachedTokens: this.#cachedTokens,
      completionTokens: cutHere ? this.tokens : (this.#reportedTokens ?? this.tokens),
    };
    return { type: 'finish', ...this.ending, usage };
  }

  #chunk(piece: string, ids: number[] | undefined, logprob: TokenLogprob | undefined): Chunk {
    const text = this.#stops.push(piece);
    this.text += text;
    if (this.#stops.found !== undefined) this.ending = { cause: 'stop', stoppedBy: this.#stops.found };
    const logprobs = logprob && [{ ...logprob, top: logprob.top.slice(0, this.#request.logprobs) }];
    return { type: 'chunk', text, ids, logprobs };
  }

  #end(cause: Finish['cause'], token: number | undefined): Chunk | undefined {
    const text = this.#decoder.end();
    const rest = this.#stops.end() + text;
    this.text += rest;
    this.ending = token === undefined ? { cause } : { cause, stoppedBy: token };
    return rest ? { type: 'chunk', text: rest, ids: [] } : undefined;
  }
}
