import type { Message, RunEvent, SessionRecord, ToolCall } from '@tenon/core';
import type { CallItem, Item, StepPlace, Update } from './protocol.ts';

type Unnumbered = Item extends infer Each ? (Each extends Item ? Omit<Each, 'id'> : never) : never;
type Reply = Extract<Item, { kind: 'reply' }>;

const GAVE_UP = {
  'step-limit': 'The run reached its limit of steps.',
  'retry-limit': 'The run was stopped, since the model kept giving replies that could not be used.',
  repeating: 'The run was stopped, since the model kept repeating a call that failed or was denied.',
  length: 'The reply was cut off by the limit on tokens.',
};

/** A conversation as the page shows it. Each change is also told to `send`. */
export class Transcript {
  readonly items: Item[] = [];
  readonly #send: (update: Update) => void;
  readonly #calls = new Map<string, Item & CallItem>();
  /** The reply under way, of the run and of each sub-agent. */
  readonly #replies = new Map<number | undefined, Reply>();

  constructor({ messages, waiting }: Pick<SessionRecord, 'messages' | 'waiting'>, send: (update: Update) => void) {
    this.#send = () => {};
    for (const message of messages) this.#recall(message);
    for (const { id, callId = id } of waiting) this.#update(callId, { status: 'waiting' });
    this.#send = send;
  }

  add<Each extends Unnumbered>(fields: Each): Each & { id: number } {
    const item = { ...fields, id: this.items.length };
    this.items.push(item);
    this.#send({ type: 'item', item });
    return item;
  }

  show(event: RunEvent, parent?: number): void {
    switch (event.type) {
      case 'step': {
        const place: StepPlace = { runId: event.runId, step: event.step };
        const reply = {
          kind: 'reply',
          text: '',
          reasoning: '',
          parent,
          ...(parent === undefined && { place }),
        } as const;
        this.#replies.set(parent, this.add(reply));
        break;
      }
      case 'text':
      case 'reasoning':
        this.#extend(this.#replies.get(parent), event.type, event.text);
        break;
      case 'call-start':
        this.#change({ id: event.id, name: event.name, arguments: '' }, parent, {});
        break;
      case 'call-delta':
        this.#extend(this.#calls.get(event.id), 'arguments', event.text);
        break;
      case 'call':
        this.#change(event.call, parent, { arguments: event.call.arguments, status: 'waiting' });
        break;
      case 'invalid-call':
        this.#update(event.id, { status: 'invalid', result: event.problem });
        break;
      case 'decision': {
        const { callId: id, name, arguments: args, decision, by, rule, reason, editedArguments } = event.record;
        this.#change({ id, name, arguments: args }, parent, {
          decision: { decision, by, rule, reason, editedArguments },
        });
        break;
      }
      case 'tool-start':
        this.#update(event.id, { status: 'running' });
        break;
      case 'tool-progress':
        this.#update(event.id, { progress: { progress: event.progress, total: event.total, message: event.message } });
        break;
      case 'tool-result':
        this.#change(event.call, parent, { status: event.status, result: event.content });
        break;
      case 'sub-agent':
        this.show(event.event, this.#calls.get(event.id)?.id);
        break;
      case 'warning':
        this.add({ kind: 'note', text: event.warning.message, parent });
        break;
      case 'compaction':
        this.add({ kind: 'note', text: `${event.messages} older messages were summarised.`, parent });
        break;
      case 'done': {
        const { status } = event.result;
        if (status !== 'done' && status !== 'paused')
          this.add({ kind: 'note', text: GAVE_UP[status], isError: true, parent });
      }
    }
  }

  /** Marks the calls that a run has left open. */
  settle(): void {
    for (const [id, { status }] of this.#calls) {
      if (status === 'running') this.#update(id, { status: 'unknown' });
      if (status === 'writing' || status === 'waiting') this.#update(id, { status: 'withdrawn' });
    }
  }

  #recall(message: Message): void {
    if (message.role === 'user') this.add({ kind: 'user', text: message.content });
    // A stored result does not say how its call ended, so it is shown as the model read it.
    if (message.role === 'tool') this.#update(message.toolCallId, { status: 'ok', result: message.content });
    if (message.role !== 'assistant') return;
    this.add({ kind: 'reply', text: message.content, reasoning: message.reasoning ?? '' });
    for (const call of message.toolCalls ?? []) this.#change(call, undefined, { status: 'unknown' });
  }

  #extend(item: Item | undefined, field: 'text' | 'reasoning' | 'arguments', text: string): void {
    if (!item) return;
    Reflect.set(item, field, Reflect.get(item, field) + text);
    this.#send({ type: 'more', id: item.id, field, text });
  }

  #change({ id, name, arguments: args }: ToolCall, parent: number | undefined, fields: Partial<CallItem>): void {
    if (this.#calls.has(id)) this.#update(id, fields);
    else this.#calls.set(id, this.add({ kind: 'call', name, arguments: args, status: 'writing', parent, ...fields }));
  }

  #update(id: string | undefined, fields: Partial<CallItem>): void {
    const call = this.#calls.get(id ?? '');
    if (call) this.#send({ type: 'item', item: Object.assign(call, fields) });
  }
}
