import type { EngineFeature, GenerateRequest, Sampling, TokenLogprob, Warning } from '@tenon/core';

/** A request for a completion. Stop strings are not in it: Tenon looks for them, the same way for every server. */
export interface Completion extends Pick<GenerateRequest, 'promptIds' | 'maxTokens' | 'stopIds' | 'logprobs'> {
  model: string;
  sampling: FullSampling;
  gbnf: string | undefined;
}

/** Every setting, because a server puts its own default in place of one that is absent. A `topK` of 0 is off. */
export type FullSampling = { [Key in Exclude<keyof Sampling, 'seed'>]-?: NonNullable<Sampling[Key]> } & {
  seed: number | undefined;
};

export function fullSampling(sampling: Sampling): FullSampling {
  return {
    temperature: sampling.temperature ?? 1,
    topK: Math.max(sampling.topK ?? 0, 0),
    topP: sampling.topP ?? 1,
    minP: sampling.minP ?? 0,
    repetitionPenalty: sampling.repetitionPenalty ?? 1,
    presencePenalty: sampling.presencePenalty ?? 0,
    frequencyPenalty: sampling.frequencyPenalty ?? 0,
    logitBias: sampling.logitBias ?? {},
    seed: sampling.seed,
  };
}

/** One thing that a server's stream says. */
export type Report =
  | { type: 'token'; id: number; logprob?: TokenLogprob | undefined }
  /** So many tokens whose ids the server did not send. */
  | { type: 'text'; text: string; tokens: number; logprob?: TokenLogprob | undefined }
  /** With `token`, the reply ended on that token, which no other report holds. */
  | { type: 'end'; cause: 'stop' | 'length'; token?: number | undefined }
  /** The server gave the reply up. */
  | { type: 'dropped'; reason: string }
  | { type: 'usage'; cachedTokens: number | undefined; completionTokens?: number | undefined };

/** Reads a path of the server, or gives `undefined` if there is none. */
type Get = (path: string) => Promise<unknown>;

/** All that differs between servers. Paths are relative to the server's root. */
export interface Dialect {
  /** The server's name in messages. */
  readonly name: string;
  readonly unsupported: readonly EngineFeature[];
  /** What differs on this very server, by how it was started or by the router in front of it. */
  adapt?(get: Get): Promise<Partial<Dialect>>;
  readonly healthPath: string;
  readonly completionPath: string;
  completionBody(completion: Completion): object;
  /** Settings that the server honours only roughly. */
  warnings?(sampling: FullSampling): Warning[];
  /** Reads the events of one stream, in order. */
  createReader(): (event: unknown) => Report[];
  /** The body for `/detokenize`, and the field of the answer that holds the text. */
  readonly detokenize: { body(model: string, ids: number[]): object; field: string };
  /** The most tokens of a prompt and its reply, from the model's entry in `/v1/models` or from another path. */
  contextLength(card: unknown, get: Get): Promise<number | undefined>;
  /** How to start the server so that it enforces grammars. */
  readonly grammarRemedy: string;
}
