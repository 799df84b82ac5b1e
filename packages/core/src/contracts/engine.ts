import type { Warning } from '../errors.ts';
import type { Grammar } from './grammar.ts';

/** How the next token is chosen. An absent setting has no effect. */
export interface Sampling {
  /** 0 is greedy. With none, a runtime takes the checkpoint's if that asks to sample and otherwise 0; an engine takes 1. */
  temperature?: number | undefined;
  /** 0 or -1 keeps every token. */
  topK?: number | undefined;
  topP?: number | undefined;
  minP?: number | undefined;
  /** Scales the logits of tokens in the prompt or the reply. 1 has no effect. */
  repetitionPenalty?: number | undefined;
  /** Subtracted once from the logit of each token in the reply. */
  presencePenalty?: number | undefined;
  /** Subtracted from a token's logit for each time that it is in the reply. */
  frequencyPenalty?: number | undefined;
  /** Added to logits, by token id. */
  logitBias?: Readonly<Record<number, number>> | undefined;
  seed?: number | undefined;
}

/** One reply to generate. The caller has checked the settings' ranges, and that the prompt and reply fit the context. */
export interface GenerateRequest {
  promptIds: readonly number[];
  sampling: Sampling;
  maxTokens: number;
  /** Tokens that end the reply. They count as generated, but are in no chunk. */
  stopIds: readonly number[];
  /** Texts that end the reply, and are left out of it. */
  stop?: readonly string[] | undefined;
  grammar?: Grammar | undefined;
  /** Texts that the reply is likely to hold, such as the skeleton of each tool's call. They affect only speed. */
  hints?: readonly string[] | undefined;
  /** How many leading ids are the system message and the tools, and no part of the conversation. It affects only speed. */
  sharedPrefix?: number | undefined;
  /** Asks for each token's log probability, and for so many of the likeliest alternatives. */
  logprobs?: number | undefined;
}

/** A token with its log probability under the model, before any mask, penalty or temperature. */
export interface TokenLogprob {
  id: number;
  logprob: number;
  top: { id: number; logprob: number }[];
}

/** Token counts of one reply, or of a whole run. */
export interface Usage {
  promptTokens: number;
  /** How many of the prompt's tokens came from the prefix cache. */
  cachedTokens: number;
  completionTokens: number;
}

/** A piece of a reply: whole characters, with markers spelled out. The text may be empty. */
export interface Chunk {
  type: 'chunk';
  text: string;
  ids?: number[] | undefined;
  logprobs?: TokenLogprob[] | undefined;
}

/** How many requests are being generated, and how many wait their turn. */
export interface Load {
  running: number;
  waiting: number;
}

/** What an engine emits: `accepted`, any number of `chunk`s, then `finish`. A refusal is thrown before `accepted`. */
export type EngineEvent =
  | { type: 'accepted'; warnings: readonly Warning[] }
  | Chunk
  /** `stoppedBy` is the stop string or stop token; it is absent when the grammar or the length ended the reply. */
  | { type: 'finish'; cause: 'stop' | 'length'; stoppedBy?: string | number | undefined; usage: Usage };

/** A part of a request that not every engine can honour. */
export type EngineFeature = 'grammar' | 'logprobs' | keyof Sampling;

/** Runs a model. It is ready for requests once its plugin's factory has resolved. */
export interface Engine {
  /** The most tokens that a prompt and its reply can hold together. */
  readonly contextLength: number;
  /** What it cannot do, so that a request for it is refused up front. */
  readonly unsupported: readonly EngineFeature[];
  /**
   * It takes any schema, and warns of what it cannot enforce. Arguments are then held to their schemas unless a request
   * says otherwise, since that can get no request refused.
   */
  readonly takesAnySchema?: boolean | undefined;
  /** Aborting throws the signal's reason from the iterator. That, or leaving the loop, stops the work. */
  generate(request: GenerateRequest, signal: AbortSignal): AsyncIterable<EngineEvent>;
  load(): Load;
  /** Rejects with `engine_unavailable` while requests cannot be served. */
  checkHealth(): Promise<void>;
}
