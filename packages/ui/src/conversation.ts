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
export type ReadInput = (
  text: string,
  note: (text: string) => void,
  signal: AbortSignal,
) => Promise<Message[] | undefined>;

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
    this.#transcript = new Transcript([], parts.send);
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

  say(text: string): void {
    const { session, readInput } = this.#parts;
    this.#start(async (options, signal) => {
      await this.#catchUp(() => true);
      this.#transcript.add({ kind: 'user', text });
      this.#parts.changed();
      const messages = await readInput?.(text, (note) => this.#transcript.add({ kind: 'note', text: note }), signal);
      return messages?.length === 0 ? undefined : { run: session.run(messages ?? text, options) };
    });
  }

  resume(): void {
    this.#start(async (options) => ({ run: this.#parts.session.resume({}, options) }));
  }

  stop(): void {
    this.#running?.abort();
  }

  async #catchUp(mayReplace: () => boolean): Promise<void> {
    const { session, send } = this.#parts;
    const { messages, status } = await session.read();
    if (!mayReplace()) return;
    this.#isPaused = status === 'paused';
    if (messages.length === this.#shown) return;
    this.#shown = messages.length;
    this.#transcript = new Transcript(messages, send);
    send({ type: 'items', items: this.items });
  }

  #start(begin: (options: SessionRunOptions, signal: AbortSignal) => Promise<{ run: Run } | undefined>): void {
    if (this.#running) throw new TenonError('busy', 'A run is under way in this conversation.');
    const { session, options, approve, changed } = this.#parts;
    this.#running = new AbortController();
    const { signal } = this.#running;
    changed();
    const follow = async () => {
      let ran = false;
      try {
        const begun = await begin({ ...options, approve, signal, inspect: true }, signal);
        await begun?.run.forEach((event) => {
          ran = true;
          this.#transcript.show(event);
        });
      } catch (error) {
        this.#transcript.add({
          kind: 'note',
          text: signal.aborted ? 'Stopped.' : messageOf(error),
          isError: !signal.aborted,
        });
      }
      this.#transcript.settle();
      const record = ran ? await session.read().catch(() => undefined) : undefined;
      this.#shown = record?.messages.length ?? this.#shown;
      this.#isPaused = record ? record.status === 'paused' : this.#isPaused;
      this.#running = undefined;
      changed();
    };
    void follow();
  }
}
