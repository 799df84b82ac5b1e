import type { ApiError } from '../http/errors.ts';
import type { ReplyWriter } from '../replies/exchange.ts';
import type { Part } from '../replies/parts.ts';
import { randomId } from '../replies/stamps.ts';
import { objectText } from '../requests/calls.ts';
import type { Warnings } from '../warnings.ts';

/** One block of a message's content. `text` is the thought, the words or the call's input. */
type Block = { text: string } & ({ type: 'text' | 'thinking' } | { type: 'tool_use'; id: string; name: string });

/** Clients drop a thought that has no signature, and this server checks none. */
const SIGNATURE = Buffer.from('unsigned').toString('base64');

const STOP_REASONS = { stop: 'end_turn', length: 'max_tokens', 'tool-calls': 'tool_use' };

/** Words a reply as one of Anthropic's messages: a list of blocks, of which at most the last is open. */
export class MessageWriter implements ReplyWriter {
  readonly terminator = '';
  readonly heartbeat = { type: 'ping' };
  readonly #id = randomId('msg_', 16);
  readonly #model: string;
  readonly #warnings: Warnings;
  readonly #blocks: Block[] = [];
  #open: Block | undefined;
  #promptTokens = 0;
  #finish: Extract<Part, { type: 'finish' }> | undefined;

  constructor(model: string, warnings: Warnings) {
    this.#model = model;
    this.#warnings = warnings;
  }

  open(promptTokens = 0): object[] {
    this.#promptTokens = promptTokens;
    return [{ type: 'message_start', message: { ...this.#envelope(), content: [] } }];
  }

  /** Calls come whole, since the exchange holds them. */
  write(part: Part): object[] {
    switch (part.type) {
      case 'text':
      case 'reasoning': {
        const type = part.type === 'text' ? 'text' : 'thinking';
        const opening = this.#open?.type === type ? [] : this.#openBlock({ type, text: '' });
        return [...opening, ...this.#append(part.text)];
      }
      case 'call-open': {
        const { id, name, text } = part.call;
        const opening = this.#openBlock({ type: 'tool_use', id, name, text: '' });
        return [...opening, ...this.#append(objectText(text)), ...this.#closeBlock()];
      }
      case 'finish':
        this.#finish = part;
        return this.#closeBlock();
      default:
        return [];
    }
  }

  close(): object[] {
    const { stop_reason, stop_sequence, stop_details, usage, warnings } = this.#envelope();
    return [
      { type: 'message_delta', delta: { stop_reason, stop_sequence, stop_details }, usage, warnings },
      { type: 'message_stop' },
    ];
  }

  fail(error: ApiError): object[] {
    return [error.anthropicBody];
  }

  /** A call's input is put in as text, since parsing it would round a long number. */
  whole(): string {
    const blocks = this.#blocks.map((block) =>
      block.type === 'tool_use'
        ? withMember({ type: block.type, id: block.id, name: block.name }, 'input', block.text)
        : JSON.stringify(describe(block, SIGNATURE)),
    );
    return withMember(this.#envelope(), 'content', `[${blocks.join(',')}]`);
  }

  #envelope() {
    const { reason, stoppedBy, usage } = this.#finish ?? {};
    const stopSequence = reason === 'stop' && typeof stoppedBy === 'string' ? stoppedBy : null;
    const cached = usage?.cachedTokens ?? 0;
    return {
      id: this.#id,
      type: 'message',
      role: 'assistant',
      model: this.#model,
      stop_reason: stopSequence === null ? (reason ? STOP_REASONS[reason] : null) : 'stop_sequence',
      stop_sequence: stopSequence,
      stop_details: null,
      // Anthropic counts the tokens from the cache apart from the rest.
      usage: {
        input_tokens: (usage?.promptTokens ?? this.#promptTokens) - cached,
        cache_creation_input_tokens: 0,
        cache_read_input_tokens: cached,
        output_tokens: usage?.completionTokens ?? 0,
        output_tokens_details: { thinking_tokens: usage?.reasoningTokens ?? 0 },
      },
      warnings: this.#warnings.list(),
    };
  }

  #openBlock(block: Block): object[] {
    const closing = this.#closeBlock();
    this.#open = block;
    this.#blocks.push(block);
    return [...closing, this.#event('start', { content_block: describe(block, '') })];
  }

  #append(text: string): object[] {
    if (!this.#open) return [];
    this.#open.text += text;
    const { type } = this.#open;
    const delta =
      type === 'tool_use' ? { type: 'input_json_delta', partial_json: text } : { type: `${type}_delta`, [type]: text };
    return [this.#event('delta', { delta })];
  }

  #closeBlock(): object[] {
    const type = this.#open?.type;
    this.#open = undefined;
    if (type !== 'thinking') return type ? [this.#event('stop')] : [];
    return [this.#event('delta', { delta: { type: 'signature_delta', signature: SIGNATURE } }), this.#event('stop')];
  }

  #event(step: 'start' | 'delta' | 'stop', fields: object = {}): object {
    return { type: `content_block_${step}`, index: this.#blocks.length - 1, ...fields };
  }
}

/** A block as it opens in a stream and, unless it is a call, as it stands in a message. */
function describe(block: Block, signature: string): object {
  if (block.type === 'tool_use') return { type: block.type, id: block.id, name: block.name, input: {} };
  return block.type === 'text'
    ? { type: 'text', text: block.text }
    : { type: 'thinking', thinking: block.text, signature };
}

/** The JSON text of an object that is not empty, with one more member that is JSON text already. */
function withMember(object: object, key: string, json: string): string {
  return `${JSON.stringify(object).slice(0, -1)},"${key}":${json}}`;
}
