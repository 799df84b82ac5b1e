import { randomId } from '../replies/stamps.ts';
import { type ClientCall, objectText } from '../requests/calls.ts';
import type { ItemContent } from './recent-items.ts';

/** An event of a stream, less its sequence number. */
export type ResponseEvent = { type: string } & Record<string, unknown>;

const ID_PREFIXES = { message: 'msg_', reasoning: 'rs_', function: 'fc_', custom: 'ctc_', search: 'tsc_' };

/** The events that carry a call's text. A search for tools has none. */
const CALL_EVENTS = { function: 'response.function_call_arguments', custom: 'response.custom_tool_call_input' };

/** One item of a response's output, from the event that adds it to the one that says it is done. */
export class OutputItem {
  readonly id: string;
  readonly content: ItemContent;
  readonly #index: number;
  readonly #logprobs: object[] = [];
  #status = 'in_progress';

  constructor(content: ItemContent, index: number) {
    this.id = randomId(ID_PREFIXES[content.type === 'call' ? content.kind : content.type], 16);
    this.content = content;
    this.#index = index;
  }

  open(): ResponseEvent[] {
    const added = this.#itemEvent('response.output_item.added', []);
    if (this.content.type === 'call') return [added];
    return [added, this.#partEvent('response.content_part.added', { part: this.#part() })];
  }

  /** Only a message keeps log probabilities. */
  append(delta: string, logprobs: object[] = []): ResponseEvent[] {
    this.content.text += delta;
    for (const logprob of logprobs) this.#logprobs.push(logprob);
    switch (this.content.type) {
      case 'message':
        return [this.#partEvent('response.output_text.delta', { delta, logprobs })];
      case 'reasoning':
        return [this.#partEvent('response.reasoning_text.delta', { delta })];
      case 'call':
        return this.#callEvents(this.content, 'delta', { delta });
    }
  }

  close(status: 'completed' | 'incomplete'): ResponseEvent[] {
    this.#status = status;
    const { content } = this;
    const { text } = content;
    if (content.type === 'call') {
      const fields = content.kind === 'custom' ? { input: text } : { name: content.name, arguments: text };
      const textDone = status === 'completed' ? this.#callEvents(content, 'done', fields) : [];
      return [...textDone, this.#itemEvent('response.output_item.done', [])];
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
      case 'call':
        return { ...head, ...describeCall(content) };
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

  #callEvents({ kind }: ClientCall, step: 'delta' | 'done', fields: object): ResponseEvent[] {
    return kind === 'search' ? [] : [this.#event(`${CALL_EVENTS[kind]}.${step}`, fields)];
  }

  #partEvent(type: string, fields: object): ResponseEvent {
    return this.#event(type, { content_index: 0, ...fields });
  }

  #event(type: string, fields: object): ResponseEvent {
    return { type, item_id: this.id, output_index: this.#index, ...fields };
  }
}

function describeCall({ kind, id: call_id, name, namespace, text }: ClientCall): object {
  switch (kind) {
    case 'function':
      return { type: 'function_call', call_id, name, namespace, arguments: text };
    case 'custom':
      return { type: 'custom_tool_call', call_id, name, namespace, input: text };
    case 'search':
      return {
        type: 'tool_search_call',
        call_id,
        execution: 'client',
        arguments: JSON.parse(objectText(text || '{}')),
      };
  }
}
