import type { ReplyUsage, TokenLogprob, ToolChoice } from '@tenon/core';
import type { ApiError } from '../http/errors.ts';
import type { ReplyWriter } from '../replies/exchange.ts';
import type { Part } from '../replies/parts.ts';
import { randomId, unixTime } from '../replies/stamps.ts';
import type { ClientCall } from '../requests/calls.ts';
import type { Warnings } from '../warnings.ts';

export interface CompletionOptions {
  model: string;
  choices: number;
  toolChoice: ToolChoice;
  /** Which chunks of a stream carry usage. */
  usage: 'none' | 'last' | 'continuous';
  warnings: Warnings;
  /** Present when the client asked for log probabilities. */
  describeLogprob: ((token: TokenLogprob) => object) | undefined;
}

/** One choice so far. */
interface Choice {
  index: number;
  content: string;
  reasoning: string;
  calls: ClientCall[];
  tokens: TokenLogprob[];
  /** How many of `tokens` have gone out in a chunk. */
  tokensSent: number;
  finish?: Extract<Part, { type: 'finish' }>;
}

/** Words a reply as a chat completion, in the shapes that vLLM gives it. */
export class CompletionWriter implements ReplyWriter {
  readonly terminator = 'data: [DONE]\n\n';
  readonly #id = randomId('chatcmpl-', 8);
  readonly #created = unixTime();
  readonly #options: CompletionOptions;
  readonly #choices: Choice[];
  #promptTokens = 0;

  constructor(options: CompletionOptions) {
    this.#options = options;
    this.#choices = Array.from({ length: options.choices }, (_, index) => ({
      index,
      content: '',
      reasoning: '',
      calls: [],
      tokens: [],
      tokensSent: 0,
    }));
  }

  open(promptTokens = 0): object[] {
    this.#promptTokens = promptTokens;
    return this.#choices.map((choice) => this.#chunk(choice, { role: 'assistant', content: '' }));
  }

  write(part: Part, index: number): object[] {
    const choice = this.#choices[index];
    if (part.type === 'finish') this.#promptTokens = part.usage.promptTokens;
    const delta = choice && add(choice, part);
    return delta ? [this.#chunk(choice, delta)] : [];
  }

  close(): object[] {
    if (this.#options.usage === 'none') return [];
    return [this.#envelope('chat.completion.chunk', [], this.#usage(this.#choices))];
  }

  fail(error: ApiError): object[] {
    return [error.body];
  }

  whole(): object {
    const choices = this.#choices.map((choice) => ({
      index: choice.index,
      message: {
        role: 'assistant',
        content: choice.content || this.#emptyContent(choice),
        refusal: null,
        reasoning: choice.reasoning || null,
        reasoning_content: choice.reasoning || undefined,
        tool_calls: choice.calls.length > 0 ? choice.calls.map(describeCall) : undefined,
      },
      logprobs: this.#logprobs(choice.tokens),
      finish_reason: this.#finishReason(choice),
      stop_reason: choice.finish?.stoppedBy ?? null,
    }));
    return this.#envelope('chat.completion', choices, this.#usage(this.#choices), true);
  }

  /** Log probabilities ride on the next chunk, since a token need not make a chunk of its own. */
  #chunk(choice: Choice, delta: object): object {
    const unsent = choice.tokens.slice(choice.tokensSent);
    choice.tokensSent = choice.tokens.length;
    const { index, finish } = choice;
    const entry = {
      index,
      delta,
      logprobs: unsent.length > 0 ? this.#logprobs(unsent) : null,
      finish_reason: this.#finishReason(choice),
      stop_reason: finish && (finish.stoppedBy ?? null),
    };
    const usage = this.#options.usage === 'continuous' ? this.#usage([choice]) : undefined;
    return this.#envelope('chat.completion.chunk', [entry], usage, finish !== undefined);
  }

  #envelope(object: string, choices: object[], usage: object | undefined, withWarnings = false): object {
    const warnings = withWarnings ? this.#options.warnings.list() : undefined;
    return { id: this.#id, object, created: this.#created, model: this.#options.model, choices, usage, warnings };
  }

  #logprobs(tokens: readonly TokenLogprob[]): object | null {
    const { describeLogprob } = this.#options;
    return describeLogprob ? { content: tokens.map(describeLogprob) } : null;
  }

  /** Both OpenAI and vLLM end a call that was asked for by name with `stop`. */
  #finishReason({ finish }: Choice): string | null {
    if (finish?.reason !== 'tool-calls') return finish?.reason ?? null;
    return typeof this.#options.toolChoice === 'object' ? 'stop' : 'tool_calls';
  }

  #emptyContent({ calls, reasoning }: Choice): '' | null {
    if (calls.length > 0) return this.#options.toolChoice === 'auto' ? null : '';
    return reasoning ? null : '';
  }

  /** The choices share one prompt, which counts once. */
  #usage(choices: readonly Choice[]): object {
    const counts = choices.map(
      ({ finish, tokens }): Partial<ReplyUsage> => finish?.usage ?? { completionTokens: tokens.length },
    );
    const sum = (key: keyof ReplyUsage) => counts.reduce((total, usage) => total + (usage[key] ?? 0), 0);
    return {
      prompt_tokens: this.#promptTokens,
      completion_tokens: sum('completionTokens'),
      total_tokens: this.#promptTokens + sum('completionTokens'),
      prompt_tokens_details: { cached_tokens: counts[0]?.cachedTokens ?? 0 },
      completion_tokens_details: { reasoning_tokens: sum('reasoningTokens') },
    };
  }
}

function describeCall({ kind, id, name, text }: ClientCall): object {
  return kind === 'custom'
    ? { id, type: 'custom', custom: { name, input: text } }
    : { id, type: 'function', function: { name, arguments: text } };
}

/** Adds a part to its choice, and returns the delta that says so, if there is one. */
function add(choice: Choice, part: Part): object | undefined {
  switch (part.type) {
    case 'text':
      choice.content += part.text;
      return { content: part.text };
    case 'reasoning':
      choice.reasoning += part.text;
      return { reasoning: part.text, reasoning_content: part.text };
    case 'call-open':
      return { tool_calls: [{ index: choice.calls.push({ ...part.call }) - 1, ...describeCall(part.call) }] };
    case 'call-arguments': {
      const call = choice.calls.at(-1);
      if (call) call.text += part.text;
      return { tool_calls: [{ index: choice.calls.length - 1, function: { arguments: part.text } }] };
    }
    case 'logprobs':
      choice.tokens.push(...part.tokens);
      return undefined;
    case 'finish':
      choice.finish = part;
      return {};
    default:
      return undefined;
  }
}
