import type { TokenLogprob } from '@tenon/core';
import type { ApiError } from '../http/errors.ts';
import type { ReplyWriter } from '../replies/exchange.ts';
import type { Part } from '../replies/parts.ts';
import { randomId, unixTime } from '../replies/stamps.ts';
import type { Warnings } from '../warnings.ts';
import { OutputItem, type ResponseEvent } from './output-item.ts';
import type { ItemContent, RecentItems } from './recent-items.ts';

export interface ResponseOptions {
  /** The fields that a response repeats from its request. */
  settings: object;
  warnings: Warnings;
  /** Present when the client asked for log probabilities. */
  describeLogprob: ((token: TokenLogprob) => object) | undefined;
  /** Where finished items are remembered, unless the client asked that nothing be stored. */
  recentItems: RecentItems | undefined;
}

/** Words a reply as a response: a list of items, of which at most the last is open. */
export class ResponseWriter implements ReplyWriter {
  readonly terminator = '';
  readonly #id = randomId('resp_', 16);
  readonly #created = unixTime();
  readonly #options: ResponseOptions;
  readonly #items: OutputItem[] = [];
  /** Of the tokens that no delta has accounted for yet. */
  readonly #tokens: TokenLogprob[] = [];
  #open: OutputItem | undefined;
  #finish: Extract<Part, { type: 'finish' }> | undefined;
  #sequence = 0;

  constructor(options: ResponseOptions) {
    this.#options = options;
  }

  open(): object[] {
    const response = this.whole();
    return this.#number([
      { type: 'response.created', response },
      { type: 'response.in_progress', response },
    ]);
  }

  write(part: Part): object[] {
    return this.#number(this.#eventsOf(part));
  }

  close(): object[] {
    const response = this.whole();
    return this.#number([{ type: `response.${response.status}`, response }]);
  }

  /** OpenAI's types put the error's fields in the event itself, and its clients look for them under `error`. */
  fail({ message, param, type, status, code: name }: ApiError): object[] {
    const code = name ?? (status < 500 ? 'invalid_prompt' : 'server_error');
    return this.#number([
      { type: 'error', code, message, param, error: { type, code, message, param } },
      { type: 'response.failed', response: { ...this.whole(), status: 'failed', error: { code, message } } },
    ]);
  }

  whole() {
    const { reason, usage } = this.#finish ?? {};
    const isCutOff = reason === 'length';
    return {
      id: this.#id,
      object: 'response',
      created_at: this.#created,
      status: isCutOff ? 'incomplete' : reason ? 'completed' : 'in_progress',
      error: null,
      incomplete_details: isCutOff ? { reason: 'max_output_tokens' } : null,
      output: this.#items.map((item) => item.describe()),
      usage: usage
        ? {
            input_tokens: usage.promptTokens,
            input_tokens_details: { cached_tokens: usage.cachedTokens, cache_write_tokens: 0 },
            output_tokens: usage.completionTokens,
            output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
            total_tokens: usage.promptTokens + usage.completionTokens,
          }
        : null,
      warnings: this.#options.warnings.list(),
      ...this.#options.settings,
    };
  }

  #eventsOf(part: Part): ResponseEvent[] {
    switch (part.type) {
      case 'text':
      case 'reasoning': {
        const type = part.type === 'text' ? 'message' : 'reasoning';
        const opening = this.#open?.content.type === type ? [] : this.#openItem({ type, text: '' });
        return [...opening, ...this.#append(part.text)];
      }
      case 'call-open':
        return [...this.#openItem({ type: 'call', ...part.call, text: '' }), ...this.#append(part.call.text)];
      case 'call-arguments':
        return this.#append(part.text);
      case 'call-close':
        this.#tokens.length = 0;
        return this.#closeItem(part.whole);
      case 'logprobs':
        this.#tokens.push(...part.tokens);
        return [];
      case 'finish':
        this.#finish = part;
        // Agent loops take a response with no item at all for one that is not over, and ask again.
        return [
          ...(this.#items.length === 0 ? this.#openItem({ type: 'message', text: '' }) : []),
          ...this.#closeItem(part.reason !== 'length'),
        ];
    }
  }

  #openItem(content: ItemContent): ResponseEvent[] {
    const closing = this.#closeItem(true);
    this.#open = new OutputItem(content, this.#items.length);
    this.#items.push(this.#open);
    return [...closing, ...this.#open.open()];
  }

  #append(text: string): ResponseEvent[] {
    if (!this.#open || text === '') return [];
    const tokens = this.#tokens.splice(0);
    const describe = this.#open.content.type === 'message' && this.#options.describeLogprob;
    return this.#open.append(text, describe ? tokens.map(describe) : []);
  }

  #closeItem(isWhole: boolean): ResponseEvent[] {
    const item = this.#open;
    if (!item) return [];
    this.#open = undefined;
    this.#options.recentItems?.set(item.id, item.content);
    return item.close(isWhole ? 'completed' : 'incomplete');
  }

  #number(events: ResponseEvent[]): object[] {
    for (const event of events) event.sequence_number = this.#sequence++;
    return events;
  }
}
