import {
  type Approver,
  type Message,
  messageOf,
  type Run,
  type Session,
  type SessionRunOptions,
  TenonError,
} from '@tenon/core';
import type { ConversationInfo, Item, Update } from './protocol.ts';
import { Transcript } from './transcript.ts';

const TITLE_LENGTH = 60;

/** Turns what a person typed into messages. It may answer the person itself, through `note`, and give none. */
export type ReadInput = (text: string, note: (text: string) => void, signal: AbortSignal) => Promise<Message[]>;

/** Some input starts no run. */
type Begin = (options: SessionRunOptions, signal: AbortSignal) => Promise<Run | undefined>;

export interface ConversationParts {
  key: string;
  session: Session;
  isStored: boolean;
  options: SessionRunOptions;
  approve: Approver;
  readInput: ReadInput | undefined;
  send(update: Update): void;
  /** Hears that the title or the status has changed. */
  changed(): void;
}

/** A session and its one run, which belong to no tab. */
export class Conversation {
  readonly #parts: ConversationParts;
  #transcript: Transcript;
  /** How many of the session's messages the transcript shows. */
  #shown = 0;
  #isPaused = false;
  #running: AbortController | undefined;

  constructor(parts: ConversationParts) {
    this.#parts = parts;
    this.#transcript = new Transcript({ messages: [], waiting: [] }, parts.send);
  }

  get items(): Item[] {
    return this.#transcript.items;
  }

  get info(): ConversationInfo {
    const { key, isStored, session } = this.#parts;
    const opening = this.items.find((item) => item.kind === 'user')?.text.slice(0, TITLE_LENGTH);
    const title = isStored ? session.name : (opening ?? 'New conversation');
    return { key, title, isStored, status: this.#running ? 'running' : this.#isPaused ? 'paused' : 'idle' };
  }

  /** Takes in what another process has added to the session. */
  async refresh(): Promise<void> {
    if (!this.#running) await this.#catchUp(() => !this.#running);
  }

  /** Resolves once the text is in the session, so that the page keeps it until then. */
  say(text: string): Promise<void> {
    const { session, readInput } = this.#parts;
    return this.#start(async (options, signal) => {
      await this.#catchUp(() => true);
      this.#transcript.add({ kind: 'user', text });
      this.#parts.changed();
      const messages = await readInput?.(text, (note) => this.#transcript.add({ kind: 'note', text: note }), signal);
      return messages?.length === 0 ? undefined : session.run(messages ?? text, options);
    });
  }

  resume(): Promise<void> {
    return this.#start(async (options) => this.#parts.session.resume({}, options));
  }

  stop(): void {
    this.#running?.abort();
  }

  async #catchUp(mayReplace: () => boolean): Promise<void> {
    const { session, send } = this.#parts;
    const { messages, status, waiting } = await session.read();
    if (!mayReplace()) return;
    this.#isPaused = status === 'paused';
    if (messages.length === this.#shown) return;
    this.#shown = messages.length;
    this.#transcript = new Transcript({ messages, waiting }, send);
    send({ type: 'items', items: this.items });
  }

  /** Settles at the run's first event. */
  #start(begin: Begin): Promise<void> {
    if (this.#running) throw new TenonError('busy', 'A run is under way in this conversation.');
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#parts.changed();
    return new Promise((started, refused) => void this.#follow(begin, signal, started, refused));
  }

  async #follow(begin: Begin, signal: AbortSignal, started: () => void, refused: (error: unknown) => void) {
    const { session, options, approve, changed } = this.#parts;
    let ran = false;
    try {
      const run = await begin({ ...options, approve, signal, inspect: true }, signal);
      await run?.forEach((event) => {
        ran = true;
        started();
        this.#transcript.show(event);
      });
      started();
    } catch (error) {
      const text = signal.aborted ? 'Stopped.' : messageOf(error);
      if (ran) this.#transcript.add({ kind: 'note', text, isError: !signal.aborted });
      else refused(error);
    }
    const record = ran ? await session.read().catch(() => undefined) : undefined;
    if (ran) this.#transcript.settle();
    this.#shown = record?.messages.length ?? this.#shown;
    this.#isPaused = record ? record.status === 'paused' : this.#isPaused;
    this.#running = undefined;
    changed();
  }
}
