import { randomUUID } from 'node:crypto';
import { type Runtime, type SessionRunOptions, type SessionStore, TenonError } from '@tenon/core';
import { Conversation, type ReadInput } from './conversation.ts';
import type { Feed } from './feed.ts';
import type { ConversationInfo } from './protocol.ts';
import type { Questions } from './questions.ts';

const STORED = 'stored:';

/** How the page's runs go. */
export interface Talking {
  runtime: Runtime;
  /** For every run. The page answers the approvals. */
  runOptions?: SessionRunOptions | undefined;
  /** Keeps the conversations that are given a name. Without it, none outlasts the process. */
  store?: SessionStore | undefined;
  /** The stored conversation to open first. The default is a new one, in memory. */
  session?: string | undefined;
  readInput?: ReadInput | undefined;
}

/** The conversations that are open, and those that could be. */
export class Conversations {
  readonly #open = new Map<string, Conversation>();
  readonly #talking: Talking;
  readonly #feed: Feed;
  readonly #questions: Questions;
  #stored: string[] = [];

  constructor(talking: Talking, feed: Feed, questions: Questions) {
    this.#talking = talking;
    this.#feed = feed;
    this.#questions = questions;
    this.create(talking.session);
  }

  /** The latest that was opened comes first. */
  list(): ConversationInfo[] {
    const closed = this.#stored.filter((name) => !this.#open.has(STORED + name));
    return [
      ...[...this.#open.values()].reverse().map(({ info }) => info),
      ...closed.map((title) => ({ key: STORED + title, title, isStored: true, status: 'idle' as const })),
    ];
  }

  async refresh(): Promise<void> {
    this.#stored = ((await this.#talking.store?.list()) ?? []).map(({ name }) => name);
  }

  /** With a name, the conversation is stored, and may be one that exists. */
  create(name: string | undefined): string {
    const { runtime, store, runOptions: options = {}, readInput } = this.#talking;
    if (name !== undefined && !store) throw new TenonError('unsupported', 'This page has no store for sessions.');
    const key = name === undefined ? randomUUID() : STORED + name;
    if (this.#open.has(key)) return key;
    const conversation = new Conversation({
      key,
      session: runtime.session(name === undefined ? {} : { name, store }),
      isStored: name !== undefined,
      options,
      readInput,
      approve: (request, signal) => this.#questions.approve(key, request, signal, runtime),
      send: (update) => this.#feed.send(update, key),
      changed: () => this.#feed.changed(),
    });
    this.#open.set(key, conversation);
    this.#feed.changed();
    return key;
  }

  get(key: string): Conversation {
    const found = this.#open.get(key.startsWith(STORED) ? this.create(key.slice(STORED.length)) : key);
    if (!found) throw new TenonError('invalid_request', 'There is no such conversation.');
    return found;
  }

  stopAll(): void {
    for (const conversation of this.#open.values()) conversation.stop();
  }
}
