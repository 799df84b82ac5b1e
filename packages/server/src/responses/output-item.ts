import { randomId } from '../replies/stamps.ts';
import type { ItemContent } from './recent-items.ts';

/** An event of a stream, less its sequence number. */
export type ResponseEvent = { type: string } & Record<string, unknown>;

const ID_PREFIXES = { message: 'msg_', reasoning: 'rs_', function_call: 'fc_' };

/** One item of a response's output, from the event that adds it to the one that says it is done. */
export class OutputItem {
  readonly id: string;
  readonly content: ItemContent;
  readonly #index: number;
  readonly #logprobs: object[] = [];
  #status = 'in_progress';

  constructor(content: ItemContent, index: number) {
    this.id = randomId(ID_PREFIXES[content.type], 16);
    this.content = content;
    this.#index = index;
  }

  open(): ResponseEvent[] {
    const added = this.#itemEvent('response.output_item.added', []);
    if (this.content.type === 'function_call') return [added];
    return [added, this.#partEvent('response.content_part.added', { part: this.#part() })];
  }

  /** Only a message keeps log probabilities. */
  append(delta: string, logprobs: object[] = []): ResponseEvent {
    this.content.text += delta;
    for (const logprob of logprobs) this.#logprobs.push(logprob);
    switch (this.content.type) {
      case 'message':
        return this.#partEvent('response.output_text.delta', { delta, logprobs });
      case 'reasoning':
        return this.#partEvent('response.reasoning_text.delta', { delta });
      case 'function_call':
        return this.#event('response.function_call_arguments.delta', { delta });
    }
  }

  close(status: 'completed' | 'incomplete'): ResponseEvent[] {
    this.#status = status;
    const { content } = this;
    const { text } = content;
    if (content.type === 'function_call') {
      const argumentsDone = this.#event('response.function_call_arguments.done', {
        name: content.name,
        arguments: text,
      });
      return [...(status === 'completed' ? [argumentsDone] : []), this.#itemEvent('response.output_item.done', [])];
    }
    const part = this.#part();
    return [
      content.type === 'message'
        ? this.#partEvent('response.output_text.done', { text, logprobs: this.#logprobs })
        : this.#partEvent('response.reasoning_text.done', { text }),
      this.#partEvent('response.content_part.done', { part }),
      this.#itemEvent('response.output_item.done', [part]),
    ];
  }

  /** The item as it stands in a response. */
  describe(parts = [this.#part()]): object {
    const { id, content } = this;
    const head = { id, type: content.type, status: this.#status };
    switch (content.type) {
      case 'message':
        return { ...head, role: 'assistant', content: parts };
      case 'reasoning':
        return { ...head, summary: [], content: parts };
      case 'function_call':
        return { ...head, call_id: content.call_id, name: content.name, arguments: content.text };
    }
  }

  #part(): object {
    const { type, text } = this.content;
    return type === 'message'
      ? { type: 'output_text', text, annotations: [], logprobs: [...this.#logprobs] }
      : { type: 'reasoning_text', text };
  }

  #itemEvent(type: string, parts: object[]): ResponseEvent {
    return { type, output_index: this.#index, item: this.describe(parts) };
  }

  #partEvent(type: string, fields: object): ResponseEvent {
    return this.#event(type, { content_index: 0, ...fields });
  }

  #event(type: string, fields: object): ResponseEvent {
    return { type, item_id: this.id, output_index: this.#index, ...fields };
  }
}
